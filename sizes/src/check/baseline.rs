//! The file that `cargo fsm check` compares with. It is TOML, sorted, and has no line numbers.

use crate::build::Build;
use crate::report::{Future, Report, State, Value, Why};
use explicit_fsm_lowering::model::OnCancel;
use explicit_fsm_source::{Error, read_text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const VERSION: u32 = 1;
const MOST_MIB: u64 = 64;
const HEADING: &str =
    "# Written by `cargo fsm check --update`, which keeps the [limits] that you set.\n";

/// Follows a guard in a value of which some part has been moved.
pub const HEDGE: &str = ", unless moved out";

/// Smaller values are left out, so that a small edit seldom changes the file.
pub const RECORDED_BYTES: u64 = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    version: u32,
    pub compiler: String,
    pub target: String,
    pub profile: String,
    pub limits: Limits,
    #[serde(rename = "future", default, skip_serializing_if = "Vec::is_empty")]
    pub futures: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// A future may grow by this share of its size, or by `growth_bytes` if that is more.
    pub growth_percent: u64,
    pub growth_bytes: u64,
    /// The most that a future may have if it is not in the baseline.
    pub new_bytes: u64,
    /// Further types that count as guards.
    pub guards: Vec<String>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { growth_percent: 10, growth_bytes: 64, new_bytes: 4096, guards: Vec::new() }
    }
}

/// One future. The blocks of a function have the same name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub name: String,
    pub bytes: u64,
    /// One for each guard at each await, such as `MutexGuard across Sleep`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<String>,
    /// The bytes of its larger values, by [`key`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, u64>,
}

impl Baseline {
    pub fn new(build: &Build, report: &Report, limits: Limits) -> Self {
        let records = report.ranking.iter().map(|&id| Record::of(&report.futures[id]));
        let mut futures: Vec<_> = records.collect();
        futures.sort();
        let Build { compiler, platform: target, profile, .. } = build.clone();
        Self { version: VERSION, compiler, target, profile, limits, futures }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = read_text(path, MOST_MIB)?;
        match parse::<Versioned>(path, &text)?.version {
            VERSION => parse(path, &text),
            other => Err(Error::new(
                path,
                format!(
                    "the baseline has format version {other}, and this cargo-fsm reads version \
                     {VERSION}; install the cargo-fsm that wrote it"
                ),
            )),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let failure = |why: String| Error::new(path, format!("cannot write the baseline: {why}"));
        let text = toml::to_string_pretty(self).map_err(|error| failure(error.to_string()))?;
        std::fs::write(path, format!("{HEADING}{text}")).map_err(|error| failure(error.to_string()))
    }
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let advice = "mend it, or delete it and run `cargo fsm check --update`";
        let message = format!("the baseline is damaged: {}; {advice}", error.message().trim_end());
        let start = error.span().map_or(0, |span| span.start);
        Error::new(path, message).after(text.get(..start).unwrap_or(text))
    })
}

impl Record {
    pub fn of(future: &Future) -> Self {
        let mut guards: Vec<_> = guards(future).map(|(text, ..)| text).collect();
        guards.sort();
        let mut values = BTreeMap::new();
        let all = future.states.iter().flat_map(|state| &state.values);
        for value in all.filter(|value| value.bytes >= RECORDED_BYTES) {
            let bytes = values.entry(key(value)).or_default();
            *bytes = value.bytes.max(*bytes);
        }
        Self { name: future.path.clone(), bytes: future.shipped_bytes(), guards, values }
    }
}

/// What a value is recorded as: its name, or else its type without arguments.
pub fn key(value: &Value) -> String {
    match (&value.name, &value.why) {
        (Some(name), _) => name.clone(),
        (None, Why::Awaited) => format!("await {}", head(value)),
        (None, _) => format!("temporary {}", head(value)),
    }
}

fn head(value: &Value) -> &str {
    value.ty.split('<').next().unwrap_or_default().trim_end_matches("::{async fn}")
}

/// Each guard that a future holds at each await, with the text that it is recorded as.
pub fn guards(future: &Future) -> impl Iterator<Item = (String, &State, &Value)> {
    future.states[1..].iter().flat_map(|state| {
        let awaited = state.values.iter().find(|value| matches!(value.why, Why::Awaited));
        state.values.iter().filter_map(move |value| {
            let guard = value.guard.as_ref()?;
            // It may be the guard that was moved, and then its coming back must change the text.
            let is_part =
                matches!(&value.why, Why::Held(it) if it.on_cancel == OnCancel::RestDropped);
            let hedge = if is_part && head(value) != guard { HEDGE } else { "" };
            Some((
                format!("{guard} across {}{hedge}", awaited.map_or("an await", head)),
                state,
                value,
            ))
        })
    })
}
