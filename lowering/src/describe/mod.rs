//! Says what the passes found out as a [`Machine`].

mod edges;
mod held;
mod paths;
mod text;

use crate::emit::Naming;
use crate::lower::Analysis;
use crate::model::{Answer, Awaited, Held, Machine, OnCancel, Reason, State};
use crate::tokens::unraw;
use held::Values;
use text::{extent, text};

pub fn machine(analysis: &Analysis) -> Machine {
    let (names, paths) = (Naming::of(analysis), paths::paths(analysis));
    let values = Values::new(analysis, &names, &paths);
    let plain = |name: &str, held| State {
        name: name.to_owned(),
        line: analysis.source.name.span().start().line,
        awaits: None,
        held,
    };
    let mut states = vec![plain(
        "Start",
        analysis.parameters.iter().map(|&var| values.held(var, 0, 0, &[])).collect(),
    )];
    for (index, point) in analysis.body.points.iter().enumerate() {
        let (node, vars) = analysis.held_at(index);
        let mut held: Vec<Held> =
            vars.iter().map(|&var| values.held(var, index + 1, node, &vars)).collect();
        (held[0].reasons, held[0].on_cancel) = (vec![Reason::Awaited], OnCancel::Dropped);
        let call = paths.macro_calls.get(&(index + 1)).copied();
        held[0].text = call.and_then(text).or(held[0].text.take());
        let awaited = Awaited {
            text: held[0].text.clone().unwrap_or_default(),
            extent: extent(call.unwrap_or(point.whole)),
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
        edges: edges::edges(&paths.nodes),
        states,
        borrows_itself,
    }
}
