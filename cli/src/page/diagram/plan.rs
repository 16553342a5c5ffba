//! The boxes and arrows of a diagram, and their sizes.

use crate::words;
use explicit_fsm_lowering::model::{Edge, Machine};
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// An exit that lies more states than this before the end gets a `Done` of its own.
const FARTHEST_SHARED_EXIT: usize = 3;
/// Labels are wrapped at this many characters, to keep the diagram narrow.
const LABEL_COLUMNS: usize = 24;

/// The size of a character in the fonts that `page.css` sets, in the units of the diagram.
pub const NAME: Size = Size { width: 9.7, height: 20.0 };
pub const SMALL: Size = Size { width: 7.9, height: 16.0 };
/// The room that a `?` takes in its box, that a loop takes beside it, and that an arrow takes on it.
pub const MARK: f64 = 26.0;
pub const LOOP: f64 = 30.0;
pub const PORT: f64 = 18.0;

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

pub struct Plan<'a> {
    /// The index of the state `Done`.
    pub done: usize,
    /// `Start` and the await points, by state, and then the boxes of `Done`.
    pub nodes: Vec<Node<'a>>,
    pub arrows: Vec<Arrow>,
}

pub struct Node<'a> {
    pub state: usize,
    pub name: &'a str,
    pub caption: Vec<String>,
    /// The states that lead to this box, if it is one of `Done`.
    pub exit_of: Vec<usize>,
    /// Whether a `?` may end the function from here.
    pub may_fail: bool,
    /// The label of the edge that leads back to this same state, if there is one.
    pub again: Option<Label>,
    /// How many arrows meet its top, and its bottom.
    ports: [usize; 2],
}

/// All the edges from one box to another.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: Label,
}

pub struct Label(pub Vec<String>);

pub fn plan(machine: &Machine) -> Plan<'_> {
    let done = machine.states.len() - 2;
    let node = |state: usize| Node {
        state,
        name: &machine.states[state].name,
        caption: words::caption(&machine.states[state]),
        exit_of: Vec::new(),
        may_fail: false,
        again: None,
        ports: [0; 2],
    };
    let mut nodes: Vec<_> = (0..done).map(node).collect();
    let mut ways = BTreeMap::<(usize, usize), Vec<&Edge>>::new();
    for edge in &machine.edges {
        match edge.is_try {
            true => nodes[edge.from].may_fail = true,
            false => ways.entry((edge.from, edge.to)).or_default().push(edge),
        }
    }
    let (mut arrows, mut shared) = (Vec::new(), None);
    for ((from, mut to), edges) in ways {
        let label = Label::of(&edges);
        if from == to {
            nodes[from].again = Some(label);
            continue;
        }
        if to == done {
            let mut add = || {
                nodes.push(node(done));
                nodes.len() - 1
            };
            let is_far = done - from > FARTHEST_SHARED_EXIT;
            to = if is_far { add() } else { *shared.get_or_insert_with(add) };
            nodes[to].exit_of.push(from);
        }
        nodes[from.min(to)].ports[1] += 1;
        nodes[from.max(to)].ports[0] += 1;
        arrows.push(Arrow { from, to, label });
    }
    Plan { done, nodes, arrows }
}

impl Node<'_> {
    pub fn size(&self) -> Size {
        let caption = measure(&self.caption);
        let text = (self.name.width() as f64 * NAME.width).max(caption.width);
        let mark = if self.may_fail { MARK } else { 0.0 };
        let ports = (self.ports[0].max(self.ports[1]) + 1) as f64 * PORT;
        Size { width: (text + mark + 24.0).max(ports), height: NAME.height + caption.height + 12.0 }
    }
}

impl Arrow {
    /// Whether it leads up the diagram, to an earlier state.
    pub fn goes_back(&self) -> bool {
        self.to < self.from
    }
}

impl Label {
    /// The conditions of each edge, with `or` between one edge and the next.
    fn of(edges: &[&Edge]) -> Self {
        if edges.iter().all(|edge| edge.conditions.is_empty()) {
            return Self(Vec::new());
        }
        let lines = |edge: &&Edge| match edge.conditions.is_empty() {
            true => vec!["otherwise".to_owned()],
            false => words::conditions(edge).join(";\n").lines().flat_map(wrap).collect(),
        };
        Self(edges.iter().map(lines).collect::<Vec<_>>().join(&"— or —".to_owned()))
    }

    pub fn size(&self) -> Size {
        let Size { width, height } = measure(&self.0);
        if self.0.is_empty() {
            Size::default()
        } else {
            Size { width: width + 10.0, height: height + 4.0 }
        }
    }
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
