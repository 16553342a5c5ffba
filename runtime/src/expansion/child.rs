//! Runs a macro call that cannot be opened, as a small future that rustc makes.
//!
//! That future hands the macro's value over and then stays pending, so the macro's temporaries live
//! to the end of the statement. It finishes only if the macro returns from the function.

use super::Lent;
use core::future::{Pending, pending};
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// Says where such a future is to leave the value: on the stack of the poll that is under way.
pub struct Mailbox<V>(pub(super) *mut Option<V>);

impl<V> Mailbox<V> {
    pub const NEW: Self = Self(core::ptr::null_mut());
}

/// The value comes first, as an earlier operand would take room while the macro waits.
///
/// # Safety
/// [pinned] Whatever polls this future has just pointed `mailbox` at a `None` of its own.
#[inline]
pub unsafe fn hand_over<V, Output>(value: V, mailbox: Lent<Mailbox<V>>) -> Pending<Output> {
    (*mailbox.address).0.write(Some(value));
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
    mailbox: *mut Mailbox<V>,
) -> Result<V, F::Output> {
    let mut value = None;
    mailbox.write(Mailbox(&raw mut value));
    match Pin::new_unchecked(&mut *future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Err(output),
        Poll::Pending => Ok(value.expect("a closure cannot hold a hidden await")),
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
