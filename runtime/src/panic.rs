//! Catches a panic of the user's code.

use core::panic::AssertUnwindSafe;
use std::string::String;

/// Runs `code`, and returns its message if it panics.
pub(crate) fn catch<R>(code: impl FnOnce() -> R) -> Result<R, String> {
    std::panic::catch_unwind(AssertUnwindSafe(code)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        message.unwrap_or("(a value that is not text)").into()
    })
}
