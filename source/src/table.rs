//! The short table of states.

use crate::format;
use explicit_fsm_lowering::model::Machine;

/// What every view says of an await point whose future rustc made from a macro call.
pub const COMPILER_MADE: &str = "(compiler-made future)";

/// One line for each state. No cell is padded, so a change to one state changes one line.
pub fn states(machine: &Machine) -> String {
    let mut table = String::from("state | awaits | holds\n");
    for state in &machine.states {
        let awaits = match &state.awaits {
            None => "-".to_owned(),
            Some(awaited) if awaited.compiler_made => {
                format!("{} {COMPILER_MADE}", format::outline(&awaited.text))
            }
            Some(awaited) => format::outline(&awaited.text),
        };
        let names: Vec<_> = state.held.iter().map(|held| held.name.as_str()).collect();
        let holds = if names.is_empty() { "-".to_owned() } else { names.join(", ") };
        table += &format!("{} | {awaits} | {holds}\n", state.name);
    }
    table
}
