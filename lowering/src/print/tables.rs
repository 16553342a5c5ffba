//! The state graph as a [`Machine`], for the tables and the diagrams.

use crate::ir::graph::text::{extent, text};
use crate::ir::graph::{self, Evidence, Graph, Origin, Value};
use crate::ir::ids::PointId;
use crate::ir::model::{Answer, Awaited, Held, Machine, State};
use crate::passes::Analysis;
use crate::passes::storage::idle;
use crate::print::slots::Naming;
use crate::syntax::tokens::unraw;

/// `analysis` and `names` say what the expansion calls each value, and whether it gives it room.
pub fn machine(
    graph: &Graph,
    analysis: &Analysis,
    names: &Naming,
    cfg: Vec<(String, bool)>,
) -> Machine {
    let line = analysis.source.name.span().start().line;
    let state = |(id, state): (usize, &graph::State)| {
        let node = id.checked_sub(1).map(|point| analysis.held_at(PointId(point)).0);
        let describe = |held: &graph::Held| {
            let value = &graph.values[held.value];
            let slot = analysis.storage.slot(held.value).zip(node);
            let is_idle = slot
                .is_some_and(|(slot, node)| idle(held.value, slot.lingers, node, &analysis.flow));
            // A temporary that the lowering made up has no source, and is placed at the await.
            let span = match (text(value.span), &state.awaits) {
                (None, Some(awaits)) => awaits.whole,
                _ => value.span,
            };
            Held {
                name: if value.name == "self" {
                    value.name.clone()
                } else {
                    unraw(&names.handles[held.value])
                },
                label: label(value),
                noun: match value.origin {
                    Origin::Operand | Origin::Winner(_) => Some("operand"),
                    Origin::Temporary | Origin::Implicit => Some("temporary"),
                    Origin::Iterator => Some("iterator"),
                    Origin::Pinned => Some("pinned value"),
                    _ => None,
                },
                extent: extent(span),
                text: text(value.span).filter(|_| !value.is_declared()),
                reasons: held.reasons.clone(),
                takes_room: if is_idle { Answer::DependsOnTypes } else { Answer::Yes },
                on_cancel: held.on_cancel,
                lendings: held.lendings,
                stored: None,
            }
        };
        let held: Vec<_> = state.held.iter().filter(|held| !held.is_gone()).map(describe).collect();
        State {
            name: state.name.clone(),
            line: state.awaits.as_ref().map_or(line, |awaits| awaits.keyword.start().line),
            awaits: state.awaits.as_ref().map(|awaits| Awaited {
                text: held[0].text.clone().unwrap_or_default(),
                extent: extent(awaits.whole),
                parts: awaits.parts.iter().copied().map(extent).collect(),
                compiler_made: awaits.is_macro,
            }),
            held,
        }
    };
    let ends = ["Done", "Panicked"].map(|name| State {
        name: name.to_owned(),
        line,
        awaits: None,
        held: Vec::new(),
    });
    let (borrows_itself, pointed_at) = self_borrows(graph);
    Machine {
        function: unraw(&analysis.source.name),
        states: graph.waiting().iter().enumerate().map(state).chain(ends).collect(),
        edges: graph.edges.clone(),
        may_lack_edges: analysis.body.macros.iter().any(|call| call.foreign),
        borrows_itself,
        pointed_at,
        cfg,
    }
}

fn label(value: &Value) -> Option<String> {
    match value.origin {
        Origin::Bookkeeping => None,
        Origin::Variable | Origin::Future => Some(value.name.clone()),
        Origin::Operand if value.is_reference => text(value.span).map(|place| format!("&{place}")),
        _ => text(value.span),
    }
}

/// Whether the machine points into itself, and the values that the answer is about.
fn self_borrows(graph: &Graph) -> (Answer, Vec<String>) {
    let answer = |held: &graph::Held| match held.loans.iter().map(|loan| loan.evidence).max() {
        Some(Evidence::Address) => Answer::Yes,
        _ if held.may_be_borrowed => Answer::DependsOnTypes,
        _ => Answer::No,
    };
    let all = || graph.waiting().iter().flat_map(|state| &state.held);
    let whole = all().map(answer).max().unwrap_or(Answer::No);
    let mut labels = Vec::new();
    for held in all().filter(|held| whole != Answer::No && answer(held) == whole && !held.is_gone())
    {
        let value = &graph.values[held.value];
        let is_named =
            value.origin != Origin::Future && (whole == Answer::Yes || value.is_declared());
        labels.extend(label(value).filter(|label| is_named && !labels.contains(label)));
    }
    (whole, labels)
}
