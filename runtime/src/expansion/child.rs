//! Runs a macro call that cannot be opened, as a small future that rustc makes.
//!
//! That future hands the macro's value over and then stays pending, so the macro's temporaries live
//! to the end of the statement. It finishes only if the macro returns from the function.

use super::Lent;
use core::future::{Pending, pending};
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// # Safety
/// [pinned] `mailbox` is a slot of the machine that polls this future, and holds `None`.
#[inline]
pub unsafe fn hand_over<V, Output>(mailbox: Lent<Option<V>>, value: V) -> Pending<Output> {
    mailbox.address.write(Some(value));
    pending()
}

/// Passes on the value of a macro call. If there is none, because the call is cancelled, panics or
/// returns, rustc drops the stand-ins as it does an earlier operand: before the call's temporaries.
#[inline]
pub fn dismiss<StandIns, V>(stand_ins: StandIns, value: V) -> V {
    core::mem::forget(stand_ins);
    value
}

/// Evaluates a macro call that does not await.
///
/// # Safety
/// [pinned] Both are slots of one machine, and `future` hands over to `mailbox`.
#[inline]
#[track_caller]
pub unsafe fn evaluate<F: Future, V>(
    future: *mut F,
    mailbox: *mut Option<V>,
) -> Result<V, F::Output> {
    match Pin::new_unchecked(&mut *future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Err(output),
        Poll::Pending => Ok((*mailbox).take().expect("a closure cannot hold a hidden await")),
    }
}

/// Which branch of a `select!` won: the first, or one of the later ones.
pub enum Branch<First, Later> {
    First(First),
    Later(Later),
}

/// The value of such a macro call, or the end of the function if the macro returned.
#[doc(hidden)]
#[macro_export]
macro_rules! __or_return {
    ($machine:ident, $result:expr) => {
        match $result {
            $crate::expansion::Ok(value) => value,
            $crate::expansion::Err(output) => return $machine.ready(output),
        }
    };
}
