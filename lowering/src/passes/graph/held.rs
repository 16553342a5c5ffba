//! Says which values a state holds, why, and what cancellation does with each.

use super::Builder;
use super::loans::is_primitive;
use crate::ir::Entry;
use crate::ir::graph::text::{is_made_up, text};
use crate::ir::graph::{Held, Origin};
use crate::ir::ids::VarId;
use crate::ir::model::{OnCancel, Reason};
use crate::passes::Analysis;
use crate::passes::flow::{Fact, How, Site};
use crate::passes::storage::present;

/// The node of the flow at which an arm is entered, and the values there in the order of dropping.
pub fn values(analysis: &Analysis, entry: Entry, arm: usize) -> (usize, Vec<VarId>) {
    match entry {
        Entry::Start => (0, analysis.parameters.clone()),
        Entry::Point(point) => analysis.held_at(point),
        Entry::Join(_) => {
            let (node, scope) = &analysis.flow.entries[arm];
            let is_held = |&var: &VarId| present(var, *node, &analysis.flow, &analysis.body);
            (*node, scope.iter().rev().copied().filter(is_held).collect())
        }
    }
}

pub fn held(builder: &Builder, value: VarId, node: usize) -> Held {
    let Analysis { flow, body, .. } = builder.analysis;
    let declared = &builder.graph.values[value];
    let (is_live, is_full) = (flow.live(value, node), flow.may(Fact::Full, value, node));
    // `Iterator::next` cannot lend out a part of its iterator.
    let may_be_borrowed =
        flow.may(Fact::Borrowed, value, node) && declared.origin != Origin::Iterator;
    let owns = is_full && !declared.is_reference;
    // What is evidently `Copy` is still there after it has been passed on.
    let is_there =
        is_full || declared.is_reference || declared.ty.as_ref().is_some_and(is_primitive);
    let mut reasons = Vec::from_iter(is_live.then_some(Reason::UsedLater));
    if may_be_borrowed && (is_there || is_live) {
        reasons.extend(latest_borrow(builder, value, node));
    }
    if !is_live && (owns || is_full && reasons.is_empty()) {
        reasons.push(Reason::AwaitingDrop);
    }
    let on_cancel = match () {
        () if !owns => OnCancel::Nothing,
        () if flow.may(Fact::Empty, value, node) => OnCancel::DroppedUnlessMoved,
        () if flow.may_lack_part(value, node) => OnCancel::RestDropped,
        () => OnCancel::Dropped,
    };
    let lendings =
        borrows(builder, value).filter(|site| site.node.is_some_and(|at| at < node)).count();
    let mut held = Held { value, reasons, on_cancel, may_be_borrowed, lendings, loans: Vec::new() };
    if let Entry::Point(point) = builder.analysis.entries[builder.arm]
        && body.points[point].future == value
    {
        (held.reasons, held.on_cancel) = (vec![Reason::Awaited], OnCancel::Dropped);
    }
    held
}

/// The uses of a value that may borrow it.
fn borrows<'a>(builder: &'a Builder, value: VarId) -> impl Iterator<Item = &'a Site> {
    builder.uses[value].iter().copied().filter(|site| {
        matches!(site.how, How::Borrow | How::Lend | How::Call | How::Bind)
            && !is_made_up(site.by.0)
    })
}

/// The last use before a node that may have borrowed a value.
fn latest_borrow(builder: &Builder, value: VarId, node: usize) -> Option<Reason> {
    let by = borrows(builder, value).max_by_key(|site| site.node.filter(|&at| at < node))?.by.0;
    Some(Reason::Borrowed { by: text(by)?, line: by.start().line, surely: false })
}
