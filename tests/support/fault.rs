//! The points at which the driver can make a program panic: events and destructors.

use crate::record;
use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

const POINT_LIMIT: usize = 10_000;

thread_local! {
    static PASSED: Cell<usize> = const { Cell::new(0) };
    static PANIC_AT: Cell<Option<usize>> = const { Cell::new(None) };
    static EXPECTING_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Starts counting points afresh, and makes the one with this index panic.
pub(crate) fn arm(panic_at: Option<usize>) {
    PASSED.set(0);
    PANIC_AT.set(panic_at);
}

/// How many points have been passed since [`arm`].
pub(crate) fn passed() -> usize {
    PASSED.get()
}

/// The message of a panic that the driver causes in a destructor.
pub(crate) const IN_DESTRUCTOR: &str = "injected into a destructor";

/// Logs a line. In some run the driver makes this call panic.
pub fn event(what: impl Display) {
    record(what);
    pass("injected");
}

/// The [`event`] of a destructor.
pub fn dropped(what: impl Display) {
    record(format_args!("drop {what}"));
    pass(IN_DESTRUCTOR);
}

fn pass(message: &str) {
    let index = PASSED.replace(PASSED.get() + 1);
    if !std::thread::panicking() {
        assert!(index < POINT_LIMIT, "runaway loop: more than {POINT_LIMIT} events in one run");
        assert!(PANIC_AT.get() != Some(index), "{message}");
    }
}

/// Returns `value`, logging that this operand has been evaluated.
pub fn eval<T>(label: &str, value: T) -> T {
    event(format_args!("eval {label}"));
    value
}

/// Runs `f`, and returns the message if it panics. Nothing is printed unless a machine aborts.
pub(crate) fn catch<T>(f: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let aborts =
                info.payload_as_str().is_some_and(|text| text.contains("between two states"));
            if aborts || !EXPECTING_PANIC.get() {
                report(info);
            }
        }));
    });
    let outer = EXPECTING_PANIC.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(f));
    EXPECTING_PANIC.set(outer);
    result.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("(no message)").to_owned()
    })
}
