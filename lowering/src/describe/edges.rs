//! Finds the ways from each state to the next, and what holds on them.

use crate::flow::Event;
use crate::ir::{Arm, Entry};
use crate::lower::Analysis;
use crate::model::Edge;

pub fn edges(analysis: &Analysis, _arms: &mut [Arm]) -> Vec<Edge> {
    let (flow, done) = (&analysis.flow, analysis.body.points.len() + 1);
    let mut edges = Vec::new();
    for (arm, entry) in analysis.entries.iter().enumerate() {
        let from = match entry {
            Entry::Start => 0,
            Entry::Point(point) => point + 1,
            Entry::Join(_) => continue,
        };
        let (mut seen, mut pending) = (vec![false; flow.nodes.len()], vec![flow.entries[arm].0]);
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut seen[node], true) {
                continue;
            }
            match flow.exits.iter().find(|exit| exit.node == node).map(|exit| exit.to) {
                Some(Entry::Point(point)) => {
                    edges.push(Edge { from, to: point + 1, conditions: Vec::new() })
                }
                _ if flow.nodes[node].next.is_empty()
                    && !matches!(flow.nodes[node].event, Event::Leave(_)) =>
                {
                    edges.push(Edge { from, to: done, conditions: Vec::new() })
                }
                _ => pending.extend(&flow.nodes[node].next),
            }
        }
    }
    edges.dedup();
    edges
}
