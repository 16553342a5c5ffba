//! The state diagram as inline SVG. dagre lays it out.

use super::escape;
use crate::{graph, words};
use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, Point};
use explicit_fsm_lowering::model::{Edge, Machine};
use unicode_width::UnicodeWidthStr;

/// The time that the layout takes grows with the square of each of these.
const MOST_AWAIT_POINTS: usize = 500;
const MOST_STATES_PASSED: usize = 5000;
/// With more edges to `Done` than this, each early return gets a small `Done` of its own.
const MOST_SHARED_EXITS: usize = 3;
/// Edge labels are wrapped at this many characters, to keep the diagram narrow.
const LABEL_COLUMNS: usize = 20;

/// The size of a character in the fonts that `page.css` sets, in the units of the diagram.
const NAME: Size = Size { width: 9.7, height: 20.0 };
const SMALL: Size = Size { width: 7.9, height: 16.0 };

#[derive(Clone, Copy)]
struct Size {
    width: f64,
    height: f64,
}

/// A box, and the state that it stands for.
struct Node {
    state: usize,
    caption: Vec<String>,
}

/// An edge, with the number of the box that it leads to.
struct Arrow<'a> {
    edge: &'a Edge,
    to: usize,
    label: Vec<String>,
}

pub fn svg(machine: &Machine) -> Result<String, String> {
    if machine.states.iter().filter(|state| state.awaits.is_some()).count() > MOST_AWAIT_POINTS {
        return Err(format!(
            "it is over the limit of {MOST_AWAIT_POINTS} await points; `cargo fsm graph` has none"
        ));
    }
    let (nodes, arrows) = parts(machine);
    let direct = arrows.iter().filter(|arrow| arrow.to == arrow.edge.to);
    let passed: usize = direct.map(|arrow| arrow.edge.from.abs_diff(arrow.to)).sum();
    if passed > MOST_STATES_PASSED {
        return Err(format!(
            "its edges pass {passed} states in all, over the limit of {MOST_STATES_PASSED}; \
             `cargo fsm graph` has no limit"
        ));
    }

    let mut graph =
        Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for (index, node) in nodes.iter().enumerate() {
        let caption = measure(&node.caption);
        let name = machine.states[node.state].name.width() as f64 * NAME.width;
        let (width, height) = (name.max(caption.width) + 28.0, NAME.height + caption.height + 12.0);
        graph.set_node(index.to_string(), Some(NodeLabel { width, height, ..Default::default() }));
    }
    for (index, arrow) in arrows.iter().enumerate() {
        let Size { width, height } = measure(&arrow.label);
        // A heavy edge stays straight, so the path through the function reads downwards.
        let weight = if arrow.to == arrow.edge.from + 1 { 8 } else { 1 };
        let label =
            EdgeLabel { width, height, weight, labelpos: LabelPos::Center, ..Default::default() };
        let (from, to) = (arrow.edge.from.to_string(), arrow.to.to_string());
        graph.set_edge(from, to, Some(label), Some(&index.to_string()));
    }
    let options =
        LayoutOptions { nodesep: 24.0, edgesep: 16.0, ranksep: 60.0, ..Default::default() };
    dagre::layout(&mut graph, Some(options));

    let mut canvas = Canvas::default();
    for (index, arrow) in arrows.iter().enumerate() {
        let (from, to) = (arrow.edge.from.to_string(), arrow.to.to_string());
        let placed = graph.edge(&from, &to, Some(&index.to_string())).zip(graph.node(&from));
        let (route, origin) = placed.ok_or("the layout lost an edge")?;
        canvas.arrow(arrow, route, origin);
    }
    for (index, node) in nodes.iter().enumerate() {
        let place = graph.node(&index.to_string()).ok_or("the layout lost a state")?;
        canvas.node(node, &machine.states[node.state].name, place);
    }
    Ok(canvas.finish())
}

fn parts(machine: &Machine) -> (Vec<Node>, Vec<Arrow<'_>>) {
    let states = graph::drawn(machine).iter().enumerate();
    let mut nodes: Vec<_> =
        states.map(|(state, about)| Node { state, caption: words::caption(about) }).collect();
    let done = nodes.len() - 1;
    let exits: Vec<_> = machine.edges.iter().filter(|edge| edge.to == done).collect();
    let last_exit = exits.iter().map(|edge| edge.from).max();
    let arrows = machine.edges.iter().map(|edge| {
        let mut to = edge.to;
        if to == done && exits.len() > MOST_SHARED_EXITS && Some(edge.from) != last_exit {
            to = nodes.len();
            nodes.push(Node { state: done, caption: Vec::new() });
        }
        Arrow { edge, to, label: words::conditions(edge).iter().flat_map(|c| wrap(c)).collect() }
    });
    let arrows = arrows.collect();
    (nodes, arrows)
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < LABEL_COLUMNS => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn measure(lines: &[String]) -> Size {
    let columns = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    Size { width: columns as f64 * SMALL.width, height: lines.len() as f64 * SMALL.height }
}

/// Markup, and the points that must be in view.
#[derive(Default)]
struct Canvas {
    svg: String,
    points: Vec<Point>,
}

impl Canvas {
    fn node(&mut self, node: &Node, name: &str, place: &NodeLabel) {
        let (x, y) = (place.x.unwrap_or_default(), place.y.unwrap_or_default());
        self.svg += &format!(r#"<g class="node" data-state="{}">"#, node.state);
        self.rectangle(x, y, Size { width: place.width, height: place.height });
        let top = y - place.height / 2.0 + 6.0;
        let middle = top + NAME.height / 2.0;
        self.svg +=
            &format!(r#"<text class="name" x="{x:.0}" y="{middle:.0}">{}</text>"#, escape(name));
        self.lines(x, top + NAME.height, &node.caption);
        self.svg += "</g>";
    }

    fn arrow(&mut self, arrow: &Arrow<'_>, route: &EdgeLabel, origin: &NodeLabel) {
        let Edge { from, to, .. } = arrow.edge;
        self.svg += &format!(r#"<g class="edge" data-edge="{from}-{to}">"#);
        match (origin.x, origin.y, route.x) {
            // dagre leaves room for an edge from a state to itself, but does not join it to the box.
            (Some(x), Some(y), Some(label)) if from == to => {
                let (side, reach) = (x + origin.width / 2.0, route.height / 2.0 + 20.0);
                let far = label.max(side + 36.0);
                let corners = [(side, -10.0), (far, -reach), (far, reach), (side, 10.0)];
                self.path(&corners.map(|(x, down)| Point::new(x, y + down)));
            }
            _ => self.path(&route.points),
        }
        if let (Some(x), Some(y), false) = (route.x, route.y, arrow.label.is_empty()) {
            let size = measure(&arrow.label);
            self.rectangle(x, y, size);
            self.lines(x, y - size.height / 2.0, &arrow.label);
        }
        self.svg += "</g>";
    }

    /// A curve from the first point to the last, which rounds the corners at the others.
    fn path(&mut self, points: &[Point]) {
        let [first, .., last] = points else { return };
        let mut steps = format!("M{:.0} {:.0}", first.x, first.y);
        for three in points.windows(3) {
            let half = |other: &Point| ((three[1].x + other.x) / 2.0, (three[1].y + other.y) / 2.0);
            let ((ax, ay), Point { x, y }, (bx, by)) =
                (half(&three[0]), &three[1], half(&three[2]));
            steps += &format!("L{ax:.0} {ay:.0}Q{x:.0} {y:.0} {bx:.0} {by:.0}");
        }
        self.svg += &format!(r#"<path d="{steps}L{:.0} {:.0}"/>"#, last.x, last.y);
        self.points.extend_from_slice(points);
    }

    /// A rectangle around a centre.
    fn rectangle(&mut self, x: f64, y: f64, Size { width, height }: Size) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.svg += &format!(
            r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="7"/>"#
        );
        self.points.extend([Point::new(x, y), Point::new(x + width, y + height)]);
    }

    fn lines(&mut self, x: f64, top: f64, lines: &[String]) {
        for (index, line) in lines.iter().enumerate() {
            let y = top + (index as f64 + 0.5) * SMALL.height;
            self.svg += &format!(r#"<text x="{x:.0}" y="{y:.0}">{}</text>"#, escape(line));
        }
    }

    fn finish(self) -> String {
        let span = |of: fn(&Point) -> f64| {
            let least = self.points.iter().map(of).fold(f64::INFINITY, f64::min);
            (least - 8.0, self.points.iter().map(of).fold(least, f64::max) - least + 16.0)
        };
        let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
        format!(
            r#"<svg role="img" aria-label="The state diagram" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" style="--width:{width:.0}"><marker id="tip" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="11" markerHeight="11" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>{}</svg>"#,
            self.svg
        )
    }
}
