//! The log of a program, and the comparison of two.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

/// One log for the process, because a future may be polled on any thread.
static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// How the line that opens each run of the driver starts.
pub(crate) const HEADING: &str = "== ";

/// Logs a line and never panics.
pub fn record(what: impl Display) {
    // Formatted first, because a `Display` impl may itself log.
    let line = what.to_string();
    LINES.lock().unwrap().push(line);
}

fn capture(program: fn()) -> Vec<String> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    LINES.lock().unwrap().clear();
    crate::step::follow(crate::step::ONCE);
    crate::fault::arm(None);
    program();
    std::mem::take(&mut LINES.lock().unwrap())
}

/// Runs both programs. If their logs differ, shows the first run in which they do.
pub fn difference(plain: fn(), lowered: fn()) -> Option<String> {
    let (want, got) = (capture(plain), capture(lowered));
    assert!(!want.is_empty(), "the plain program logs nothing");
    let at = (0..want.len().max(got.len())).find(|&at| want.get(at) != got.get(at))?;
    let start = want[..at].iter().rposition(|line| line.starts_with(HEADING)).unwrap_or(0);
    let rest = |log: &[String]| {
        let lines = log[at..].iter().take_while(|line| !line.starts_with(HEADING));
        lines.take(8).cloned().collect::<Vec<_>>().join("; ")
    };
    let shared = want[start..at].join("; ");
    Some(format!("{shared}\n  then, plain:   {}\n  then, lowered: {}", rest(&want), rest(&got)))
}

/// Fails unless both programs leave the same log.
#[track_caller]
pub fn assert_same(plain: fn(), lowered: fn()) {
    if let Some(difference) = difference(plain, lowered) {
        panic!("the logs differ\n{difference}");
    }
}
