//! Says what the passes found out as a [`Machine`].

mod edges;

use crate::body::Kind;
use crate::emit::Naming;
use crate::flow::{Fact, How};
use crate::ir::Arm;
use crate::lower::Analysis;
use crate::marks::VarId;
use crate::model::{Answer, Awaited, Extent, Held, Machine, OnCancel, Reason, State};
use crate::residence::idle;
use crate::tokens::unraw;
use proc_macro2::Span;

fn extent(span: Span) -> Extent {
    Extent {
        start: (span.start().line, span.start().column),
        end: (span.end().line, span.end().column),
    }
}

fn text(span: Span) -> Option<String> {
    span.source_text()
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" .", "."))
}

pub fn machine(analysis: &Analysis, arms: &mut [Arm]) -> Machine {
    let names = Naming::of(analysis);
    let plain = |name: &str, held| State {
        name: name.to_owned(),
        line: analysis.source.name.span().start().line,
        awaits: None,
        held,
    };
    let mut states = vec![plain(
        "Start",
        analysis.parameters.iter().map(|&var| held(analysis, &names, var, 0)).collect(),
    )];
    for (index, point) in analysis.body.points.iter().enumerate() {
        let (node, vars) = analysis.held_at(index);
        let mut held: Vec<Held> =
            vars.into_iter().map(|var| held(analysis, &names, var, node)).collect();
        (held[0].reasons, held[0].on_cancel) = (vec![Reason::Awaited], OnCancel::Dropped);
        let awaited = Awaited {
            text: held[0].text.clone().unwrap_or_default(),
            extent: extent(point.whole),
            compiler_made: point.mailbox.is_some(),
        };
        states.push(State {
            name: names.points[index].to_string(),
            line: point.keyword.start().line,
            awaits: Some(awaited),
            held,
        });
    }
    states.extend(["Done", "Panicked"].map(|name| plain(name, Vec::new())));
    let reasons = states.iter().flat_map(|state| &state.held).flat_map(|held| &held.reasons);
    let borrows = reasons.map(|reason| match reason {
        Reason::Borrowed { surely: true, .. } => Answer::Yes,
        Reason::Borrowed { .. } => Answer::DependsOnTypes,
        _ => Answer::No,
    });
    let borrows_itself = borrows.max().unwrap_or(Answer::No);
    Machine {
        function: unraw(&analysis.source.name),
        enum_name: names.state.to_string(),
        edges: edges::edges(analysis, arms),
        states,
        borrows_itself,
    }
}

fn held(analysis: &Analysis, names: &Naming, var: VarId, node: usize) -> Held {
    let (flow, declared) = (&analysis.flow, &analysis.body.vars[var]);
    let mut reasons = Vec::from_iter(flow.live(var, node).then_some(Reason::UsedLater));
    let borrows = flow.sites.iter().filter(|site| {
        site.var == var && matches!(site.how, How::Borrow | How::Lend | How::Call | How::Bind)
    });
    let latest = borrows
        .filter(|site| site.node.is_some())
        .max_by_key(|site| site.node.filter(|&at| at < node));
    if let Some(site) = latest.filter(|_| flow.may(Fact::Borrowed, var, node)) {
        let by = text(site.by.0).unwrap_or_default();
        reasons.push(Reason::Borrowed { by, line: site.by.0.start().line, surely: site.by.1 });
    }
    let owns = flow.may(Fact::Full, var, node) && declared.reference.is_none();
    if reasons.is_empty() || owns && !flow.live(var, node) {
        reasons.push(Reason::AwaitingDrop);
    }
    let on_cancel = match () {
        () if !owns => OnCancel::Nothing,
        () if flow.may(Fact::Empty, var, node) => OnCancel::DroppedUnlessMoved,
        () if flow.may_lack_part(var, node) => OnCancel::RestDropped,
        () => OnCancel::Dropped,
    };
    let is_idle = node > 0
        && analysis.residence.slot(var).is_some_and(|slot| idle(var, slot.lingers, node, flow));
    Held {
        name: unraw(&names.handles[var]),
        extent: extent(declared.origin),
        text: text(declared.origin).filter(|_| declared.kind != Kind::Named),
        reasons,
        takes_room: if is_idle { Answer::DependsOnTypes } else { Answer::Yes },
        on_cancel,
    }
}
