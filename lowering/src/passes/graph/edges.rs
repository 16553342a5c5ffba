//! Finds the ways from each state to the next, and what holds on them.

use super::branches::{Effect, Node, Steps, steps};
use crate::ir::graph::Graph;
use crate::ir::ids::VarId;
use crate::ir::model::Edge;
use std::collections::{BTreeMap, BTreeSet};

/// How many conditions an edge quotes.
const MOST_CONDITIONS: usize = 5;
/// Stands for the conditions before those.
const EARLIER: usize = usize::MAX;

/// The values of the lowering's own flags and counters, which rule some ways out.
type Flags = BTreeMap<VarId, u64>;

pub fn edges(graph: &mut Graph) -> Vec<Edge> {
    let steps = steps(graph);
    // By state and by the node at which a way from it ends, the conditions on all such ways.
    let mut found = BTreeMap::<(usize, usize), Vec<usize>>::new();
    let (mut starts, mut seen) = (vec![(0, Flags::new())], BTreeSet::new());
    while let Some(start) = starts.pop() {
        if !seen.insert(start.clone()) {
            continue;
        }
        for ((end, flags), passed) in ways(&steps.nodes, start.clone()) {
            let Some(to) = steps.nodes[end].arrives else { continue };
            starts.extend((to != steps.done).then_some((to, flags)));
            found.entry((start.0, end)).or_insert(passed.clone()).retain(|at| passed.contains(at));
        }
    }
    let mut edges = Vec::new();
    for ((from, end), passed) in found {
        let to = steps.nodes[end].arrives.unwrap_or(steps.done);
        let conditions = labels(&steps, &passed);
        let edge = Edge { from, to, conditions, is_try: end == steps.failed };
        if !edges.iter().rev().take_while(|e: &&Edge| e.from == from).any(|e| *e == edge) {
            edges.push(edge);
        }
    }
    edges.sort_by_key(|edge| (edge.from, edge.to));
    edges
}

/// A condition that tests again what may have changed since an earlier one starts with `then`.
fn labels(steps: &Steps, passed: &[usize]) -> Vec<String> {
    let condition = |node: usize| steps.nodes.get(node)?.condition.as_ref();
    let label = |(index, &node): (usize, &usize)| {
        let Some(later) = condition(node) else { return "…".to_owned() };
        let is_retest = passed[..index].iter().any(|&first| {
            condition(first).is_some_and(|earlier| {
                let is_between = |at: usize| match first < node {
                    true => first < at && at <= node,
                    false => first < at || at <= node,
                };
                let is_changed = |&(at, value): &(usize, VarId)| {
                    is_between(at) && earlier.reads.contains(&value) && later.reads.contains(&value)
                };
                earlier.subject == later.subject && !later.subject.is_empty()
                    || steps.changes.iter().any(is_changed)
            })
        });
        if is_retest { format!("then {}", later.text) } else { later.text.clone() }
    };
    passed.iter().enumerate().map(label).collect()
}

/// For each node that a poll can reach from `start`, the conditions that lie on every way to it.
fn ways(nodes: &[Node], start: (usize, Flags)) -> BTreeMap<(usize, Flags), Vec<usize>> {
    let mut known = BTreeMap::from([(start.clone(), Vec::new())]);
    let mut pending = BTreeSet::from([start]);
    while let Some(key) = pending.pop_first() {
        let (mut passed, (node, mut flags)) = (known[&key].clone(), key);
        let Some(is_foregone) = apply(nodes[node].effect, &mut flags) else { continue };
        if nodes[node].condition.is_some() && !is_foregone && !passed.contains(&node) {
            passed.push(node);
        }
        if passed.iter().filter(|&&condition| condition != EARLIER).count() > MOST_CONDITIONS {
            passed.splice(..passed.len() - MOST_CONDITIONS, [EARLIER]);
        }
        for &next in &nodes[node].next {
            let key = (next, flags.clone());
            let before = known.get(&key).map(Vec::len);
            let common = known.entry(key.clone()).or_insert_with(|| passed.clone());
            common.retain(|condition| passed.contains(condition));
            pending.extend((before != Some(common.len())).then_some(key));
        }
    }
    known
}

/// `None` if the flags rule a node out, and otherwise whether they leave no other way.
fn apply(effect: Effect, flags: &mut Flags) -> Option<bool> {
    match effect {
        Effect::Nothing => {}
        Effect::Set(flag, Some(number)) => _ = flags.insert(flag, number),
        Effect::Set(flag, None) => _ = flags.remove(&flag),
        Effect::Count(flag) => _ = flags.entry(flag).and_modify(|number| *number += 1),
        Effect::Test { flag, number, is_equal, is_last } => {
            let known = if is_last { flags.remove(&flag) } else { flags.get(&flag).copied() };
            return known
                .map_or(Some(false), |known| ((known == number) == is_equal).then_some(true));
        }
    }
    Some(false)
}
