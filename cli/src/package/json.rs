//! `sizes --json`. Within a version, keys and values are only ever added.

use super::words;
use crate::json::reason;
use explicit_fsm_sizes::build::Build;
use explicit_fsm_sizes::report::{self, Advice, Change, Future, FutureId, Report, State, Why};
use serde_json::{Value, json};

pub fn document(build: &Build, report: &Report, named: Option<&[FutureId]>) -> String {
    let futures = named.unwrap_or(&report.ranking).iter().map(|&id| future(report, id));
    let absent = report.absent.iter().map(|(name, place)| {
        json!({ "name": name, "file": place.file.to_string_lossy(), "line": place.line })
    });
    let document = json!({
        "version": 1,
        "compiler": build.compiler,
        "target": build.platform,
        "profile": build.profile,
        "futures": Value::from_iter(futures),
        "not_in_build": Value::from_iter(absent),
    });
    format!("{document:#}\n")
}

fn future(report: &Report, id: FutureId) -> Value {
    let future = &report.futures[id];
    let chain = report.chain(id).into_iter().map(|(id, state, held)| {
        let (name, file) = (&report.futures[id].name, state.place.file.to_string_lossy());
        json!({ "future": name, "file": file, "state": state.name, "value": value(held) })
    });
    json!({
        "name": future.name,
        "path": future.path,
        "file": future.place.file.to_string_lossy(),
        "line": future.place.line,
        "bytes": future.shipped_bytes(),
        "rustc_bytes": future.bytes,
        "has_attribute": future.machine_bytes.is_some(),
        "instances": future.instances,
        "states": Value::from_iter(future.states.iter().map(state)),
        "chain": Value::from_iter(chain),
        "advice": Value::from_iter(future.advice.iter().map(|it| advice(future, it))),
    })
}

fn state(state: &State) -> Value {
    json!({
        "name": state.name,
        "line": state.place.line,
        "awaits": state.awaits,
        "values": Value::from_iter(state.values.iter().map(value)),
    })
}

fn value(value: &report::Value) -> Value {
    let only = |reason: &str| json!([{ "reason": reason }]);
    json!({
        "name": value.name,
        "type": value.ty,
        "bytes": value.bytes,
        "line": value.line,
        "guard": value.guard,
        "why": match &value.why {
            Why::Held(held) => Value::from_iter(held.reasons.iter().map(reason)),
            Why::Awaited => only("awaited"),
            Why::Moved => only("moved"),
            Why::Argument => only("argument"),
            Why::Captured => only("captured"),
            Why::Temporary => only("temporary"),
            Why::Macro => only("macro"),
            Why::Unknown => json!([]),
        },
    })
}

fn advice(future: &Future, advice: &Advice) -> Value {
    let (state, value) = future.value(advice.value);
    json!({
        "change": match advice.change {
            Change::StoreOnce => "store_once",
            Change::BoxArgument => "box_argument",
            Change::EndScope => "end_scope",
            Change::EndScopeOfMoved => "end_scope_of_moved",
            Change::BoxFuture => "box_future",
        },
        "state": state.name,
        "value": value.name,
        "saves": advice.saves,
        "text": words::advice(future, advice),
    })
}
