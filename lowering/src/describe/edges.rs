//! Finds the ways from each state to the next, and what holds on them.

use super::paths::Node;
use crate::model::Edge;
use std::collections::btree_map::{BTreeMap, Entry};
use std::collections::{BTreeSet, HashSet};

/// How many conditions an edge quotes.
const MOST_CONDITIONS: usize = 5;
/// Stands for the conditions before those.
const EARLIER: usize = usize::MAX;

pub fn edges(nodes: &[Node]) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (start, from) in nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.state?))) {
        let mut seen = HashSet::new();
        for (end, passed) in ways(nodes, start) {
            let Some(to) = nodes[end].state else { continue };
            let quote = |&node: &usize| match node {
                EARLIER => "…".to_owned(),
                node => nodes[node].condition.clone().unwrap_or_default(),
            };
            let conditions: Vec<String> = passed.iter().map(quote).collect();
            if seen.insert((to, conditions.clone())) {
                edges.push(Edge { from, to, conditions });
            }
        }
    }
    edges.sort_by_key(|edge| (edge.from, edge.to));
    edges
}

/// For each node that a poll can reach from `start`, the conditions that lie on every way to it.
fn ways(nodes: &[Node], start: usize) -> BTreeMap<usize, Vec<usize>> {
    let (mut known, mut pending) = (BTreeMap::<usize, Vec<usize>>::new(), BTreeSet::new());
    let (mut node, mut passed) = (start, Vec::new());
    loop {
        for &next in &nodes[node].next {
            let changed = match known.entry(next) {
                Entry::Vacant(entry) => {
                    entry.insert(passed.clone());
                    true
                }
                Entry::Occupied(mut entry) => {
                    let before = entry.get().len();
                    entry.get_mut().retain(|condition| passed.contains(condition));
                    entry.get().len() < before
                }
            };
            pending.extend((changed && nodes[next].state.is_none()).then_some(next));
        }
        let Some(next) = pending.pop_first() else { return known };
        (node, passed) = (next, known[&next].clone());
        if nodes[node].condition.is_some() && !passed.contains(&node) {
            passed.push(node);
        }
        if passed.iter().filter(|&&condition| condition != EARLIER).count() > MOST_CONDITIONS {
            passed.splice(..passed.len() - MOST_CONDITIONS, [EARLIER]);
        }
    }
}
