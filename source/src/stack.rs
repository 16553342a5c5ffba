//! Room for the parser, the lowering and the printer, which recurse as deeply as the source nests.

use std::{panic, thread};

/// Address space only: a page costs memory once it is touched.
const STACK_BYTES: usize = 512 << 20;

/// Runs `work` on a thread of its own. Spans mean something only on the thread that parsed them,
/// so `work` must both read a source and finish with it.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let outcome = thread.expect("cannot start a thread").join();
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
