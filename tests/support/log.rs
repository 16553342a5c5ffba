//! The log of a program, and the comparison of two.

use crate::fault::IN_DESTRUCTOR;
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

fn runs(log: &[String]) -> impl Iterator<Item = &[String]> {
    log.chunk_by(|_, next| !next.starts_with(HEADING))
}

fn destructor_panics(run: &[String]) -> bool {
    run.iter().any(|line| line.ends_with(IN_DESTRUCTOR))
}

/// When a destructor panics, rustc leaks some values that are on their way, such as the value of a
/// block. A machine may drop those, once.
pub fn only_leaks_less(want: &[String], got: &[String]) -> bool {
    let count = |prefix: &str| got.iter().filter(|line| line.starts_with(prefix)).count();
    let mut wanted = want.iter().peekable();
    destructor_panics(want)
        && got.iter().all(|line| wanted.next_if_eq(&line).is_some() || line.starts_with("drop "))
        && wanted.next().is_none()
        && count("drop ") <= count("new ")
}

/// Runs both programs. If their logs differ, shows the simplest run in which they do.
pub fn difference(plain: fn(), lowered: fn()) -> Option<String> {
    difference_beyond(plain, lowered, only_leaks_less)
}

/// As [`difference`], for a future that could have been written by hand. Once it has panicked it
/// need only drop each value once, in any order.
pub fn difference_but_for_unwinding(plain: fn(), ejected: fn()) -> Option<String> {
    difference_beyond(plain, ejected, |want, got| {
        let left = |run: &[String]| {
            let count = |verb: &str| run.iter().filter(|line| line.starts_with(verb)).count();
            count("new ").saturating_sub(count("drop "))
        };
        want.iter().any(|line| line.starts_with("panicked: "))
            && got.iter().all(|line| !line.contains("(AGAIN)"))
            && left(got) <= left(want)
    })
}

type Excuse = fn(&[String], &[String]) -> bool;

/// As [`difference`], but for the runs that `is_excused` accepts.
pub fn difference_beyond(plain: fn(), lowered: fn(), is_excused: Excuse) -> Option<String> {
    let (want, got) = (capture(plain), capture(lowered));
    assert!(!want.is_empty(), "the plain program logs nothing");
    let count = runs(&want).count().max(runs(&got).count());
    let [wanted, found] = [&want, &got].map(|log| runs(log).chain(std::iter::repeat(&[][..])));
    let pairs = wanted.zip(found).take(count);
    let differing = pairs.filter(|(want, got)| want != got && !is_excused(want, got));
    let (want, got) = differing.min_by_key(|(want, _)| destructor_panics(want))?;
    let at = want.iter().zip(got).take_while(|(want, got)| want == got).count();
    let [shared, want, got] = [&want[..at], &want[at..], &got[at..]].map(|lines| lines.join("; "));
    Some(format!("{shared}\n  then, plain:   {want}\n  then, lowered: {got}"))
}

/// Fails unless both programs leave the same log.
#[track_caller]
pub fn assert_same(plain: fn(), lowered: fn()) {
    if let Some(difference) = difference(plain, lowered) {
        panic!("the logs differ\n{difference}");
    }
}
