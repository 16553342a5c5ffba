//! The saved form of a trace. `docs/traces.md` specifies it.

use super::Trace;
use core::fmt;
use serde::{Deserialize, Serialize};
use std::format;
use std::string::String;

const FORMAT: &str = "explicit-fsm-trace";
const VERSION: u64 = 1;

#[derive(Serialize)]
struct Saved<'a> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    trace: &'a Trace,
}

/// What every version has.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: String,
    version: u64,
}

impl Trace {
    /// The trace as JSON, which every later release can load. Needs the feature `json`.
    pub fn to_json(&self) -> String {
        let saved = Saved { format: FORMAT, version: VERSION, trace: self };
        serde_json::to_string_pretty(&saved).expect("a trace holds only text, numbers and lists")
    }

    /// Loads a saved trace, and checks that each state its polls name exists. Needs the feature
    /// `json`.
    pub fn from_json(json: &str) -> Result<Self, LoadError> {
        let json = json.trim_start_matches('\u{feff}');
        let Header { format, version } = serde_json::from_str(json).map_err(malformed)?;
        if format != FORMAT {
            return Err(LoadError(format!("not a trace: its format is {format:?}")));
        }
        if version != VERSION {
            return Err(LoadError(format!(
                "the trace has format version {version}, and this release reads version {VERSION}"
            )));
        }
        let trace: Self = serde_json::from_str(json).map_err(malformed)?;
        for poll in &trace.polls {
            let passed = poll.through.iter().chain(&poll.last_left_out);
            let mut named = passed.chain([&poll.before, &poll.after]);
            if let Some(state) = named.find(|state| **state >= trace.states.len()) {
                return Err(LoadError(format!(
                    "poll {} names state {state}, but the trace has only {} states",
                    poll.number,
                    trace.states.len()
                )));
            }
        }
        Ok(trace)
    }
}

fn malformed(error: serde_json::Error) -> LoadError {
    LoadError(format!("not a trace: {error}"))
}

/// Why a text could not be loaded as a trace. It prints the cause, with a line where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}
