//! Takes in what a build says of the held values.

use super::Draft;
use crate::ir::graph::{Evidence, Graph};
use crate::ir::ids::{StateId, VarId};
use crate::ir::model::{Machine, Reason, Stored};

/// Settles the loans and moves that were in doubt, and returns how each value is stored.
/// `machine` describes this graph.
pub fn apply<'a>(graph: &mut Graph, machine: &'a Machine) -> Vec<(VarId, &'a Stored)> {
    let (mut stored, waiting) = (Vec::new(), graph.waiting().len());
    for (state, built) in graph.states.iter_mut().take(waiting).zip(&machine.states) {
        for (held, built) in state.held.iter_mut().filter(|it| !it.is_gone()).zip(&built.held) {
            stored.extend(built.stored.as_ref().map(|how| (held.value, how)));
            held.on_cancel = built.on_cancel;
            let surely = built.reasons.iter().find_map(|reason| match reason {
                Reason::Borrowed { surely, .. } => Some(*surely),
                _ => None,
            });
            match (surely, held.loans.iter_mut().max_by_key(|loan| loan.evidence)) {
                (Some(true), Some(loan)) => loan.evidence = loan.evidence.max(Evidence::Kept),
                (None, _) => held.loans.retain(|loan| loan.evidence != Evidence::Mentioned),
                _ => {}
            }
        }
    }
    stored
}

/// The sentence on the bytes of a state's values.
pub fn bytes(machine: Option<&Machine>, state: StateId, draft: &Draft) -> Option<String> {
    let held = &machine.filter(|_| state.0 < draft.graph.waiting().len())?.states[state.0].held;
    let bytes = held.iter().filter_map(|held| Some(held.stored.as_ref()?.bytes));
    bytes.reduce(|sum, bytes| sum + bytes).map(|sum| format!("{sum} B."))
}
