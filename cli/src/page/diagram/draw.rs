//! Writes a diagram that has been laid out.
//!
//! What stands for an end of the function is an `exit`, and names in `data-from` the states that
//! lead to it.

use super::layout::{Layout, Route, Run};
use super::plan::{Arrow, LOOP, Label, MARK, NAME, Node, Plan, SMALL, Size};
use crate::page::{escape, list};

const MARGIN: f64 = 12.0;
/// The length of the tip of an arrow.
const TIP: f64 = 9.0;
const PANIC: &str = "panic";

pub fn svg(plan: &Plan<'_>, layout: &Layout) -> String {
    let mut canvas = Canvas::default();
    for (arrow, route) in plan.arrows.iter().zip(&layout.routes) {
        canvas.arrow(arrow, plan.nodes[arrow.to].state, route);
    }
    for (node, &centre) in plan.nodes.iter().zip(&layout.nodes) {
        canvas.node(node, centre);
        if node.state < plan.done {
            canvas.marks(node, centre, plan.done);
        }
        node.again.iter().for_each(|label| canvas.again(node, centre, label));
    }
    canvas.finish()
}

/// Markup, and the points that must be in view.
#[derive(Default)]
struct Canvas {
    svg: String,
    points: Vec<(f64, f64)>,
}

impl Canvas {
    fn node(&mut self, node: &Node<'_>, (x, y): (f64, f64)) {
        let (state, size) = (node.state, node.size());
        self.svg += &match list(&node.exit_of).as_str() {
            "" => format!(r#"<g class="node" data-state="{state}">"#),
            from => format!(r#"<g class="node exit" data-state="{state}" data-from="{from}">"#),
        };
        self.rectangle((x, y), size);
        let (x, top) =
            (if node.may_fail { x - MARK / 2.0 } else { x }, y - size.height / 2.0 + 6.0);
        let (middle, name) = (top + NAME.height / 2.0, escape(node.name));
        self.svg += &format!(r#"<text class="name" x="{x:.0}" y="{middle:.0}">{name}</text>"#);
        self.lines(x, top + NAME.height, &node.caption);
        self.svg += "</g>";
    }

    /// The ways out that have no arrow: `?`, and a panic, which shows only when it is lit.
    fn marks(&mut self, node: &Node<'_>, (x, y): (f64, f64), done: usize) {
        let Size { width, height } = node.size();
        let mut mark = |class: &str, state: usize, text: &str, centre, width| {
            let from = node.state;
            self.svg +=
                &format!(r#"<g class="exit {class}" data-state="{state}" data-from="{from}">"#);
            self.rectangle(centre, Size { width, height: 20.0 });
            self.lines(centre.0, centre.1 - SMALL.height / 2.0, &[text.to_owned()]);
            self.svg += "</g>";
        };
        if node.may_fail {
            mark("try", done, "?", (x + width / 2.0 - 17.0, y), 20.0);
        }
        let width = (PANIC.len() + 1) as f64 * SMALL.width;
        mark("panic", done + 1, PANIC, (x, y + height / 2.0 + 6.0), width);
    }

    fn arrow(&mut self, arrow: &Arrow, to: usize, Route { runs, label }: &Route) {
        let mut stretches: Vec<_> =
            runs.iter().map(|&Run { x, top, bottom }| (x, top, bottom)).collect();
        self.points.extend(stretches.iter().map(|&(x, y, _)| (x, y)));
        let onwards = if arrow.goes_back() { -1.0 } else { 1.0 };
        if arrow.goes_back() {
            stretches =
                stretches.into_iter().rev().map(|(x, top, bottom)| (x, bottom, top)).collect();
        }
        // The line stops where the tip begins, and ends straight, to point the tip at the box.
        if let Some((_, enters, leaves)) = stretches.last_mut() {
            *leaves -= onwards * TIP;
            if (*leaves - *enters) * onwards < 2.0 {
                *enters = *leaves - 2.0 * onwards;
            }
        }
        let (x, enters, leaves) = stretches[0];
        let mut steps = format!("M{x:.0} {enters:.0}V{leaves:.0}");
        for pair in stretches.windows(2) {
            let ((from, _, start), (x, enters, leaves)) = (pair[0], pair[1]);
            let half = (start + enters) / 2.0;
            if (x - from).abs() >= 0.5 {
                steps +=
                    &format!("V{start:.0}C{from:.0} {half:.0} {x:.0} {half:.0} {x:.0} {enters:.0}");
            }
            steps += &format!("V{leaves:.0}");
        }
        self.edge((arrow.from, to), &steps, label.map(|centre| (centre, &arrow.label)));
    }

    /// An arrow from a box to itself, on its right.
    fn again(&mut self, node: &Node<'_>, (x, y): (f64, f64), label: &Label) {
        let side = x + node.size().width / 2.0;
        let (bend, below) = (side + LOOP - 14.0, y + 11.0);
        let steps = format!("M{side:.0} {below:.0}H{bend:.0}a11 11 0 0 0 0 -22H{:.0}", side + TIP);
        self.points.push((side + LOOP, y));
        let centre = (side + LOOP + label.size().width / 2.0, y);
        self.edge(
            (node.state, node.state),
            &steps,
            (!label.0.is_empty()).then_some((centre, label)),
        );
    }

    fn edge(
        &mut self,
        (from, to): (usize, usize),
        steps: &str,
        label: Option<((f64, f64), &Label)>,
    ) {
        let class = if to < from { "edge back" } else { "edge" };
        self.svg += &format!(
            r#"<g class="{class}" data-edge="{from}-{to}"><path class="halo" d="{steps}"/><path class="line" d="{steps}"/>"#
        );
        if let Some(((x, y), label)) = label {
            self.rectangle((x, y), label.size());
            self.lines(x, y - label.0.len() as f64 * SMALL.height / 2.0, &label.0);
        }
        self.svg += "</g>";
    }

    /// A rectangle around a centre.
    fn rectangle(&mut self, (x, y): (f64, f64), Size { width, height }: Size) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.svg += &format!(
            r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="7"/>"#
        );
        self.points.extend([(x, y), (x + width, y + height)]);
    }

    fn lines(&mut self, x: f64, top: f64, lines: &[String]) {
        for (index, line) in lines.iter().enumerate() {
            let y = top + (index as f64 + 0.5) * SMALL.height;
            self.svg += &format!(r#"<text x="{x:.0}" y="{y:.0}">{}</text>"#, escape(line));
        }
    }

    fn finish(self) -> String {
        let span = |of: fn(&(f64, f64)) -> f64| {
            let least = self.points.iter().map(of).fold(f64::INFINITY, f64::min);
            let most = self.points.iter().map(of).fold(least, f64::max);
            (least - MARGIN, most - least + 2.0 * MARGIN)
        };
        let ((x, width), (y, height)) = (span(|point| point.0), span(|point| point.1));
        let tips = ["tip", "lit-tip"].map(|id| {
            format!(
                r#"<marker id="{id}" viewBox="0 0 9 10" refY="5" markerWidth="{TIP}" markerHeight="10" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L9 5L0 10z"/></marker>"#
            )
        });
        format!(
            r#"<svg role="img" aria-label="The state diagram" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" style="--width:{width:.0};--height:{height:.0}">{}{}</svg>"#,
            tips.concat(),
            self.svg
        )
    }
}
