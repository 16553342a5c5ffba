//! What every machine can be asked, with or without `std`.

use crate::expansion::{Lowered, Row};
#[cfg(feature = "alloc")]
use crate::inspect::{Backtrace, Layout};
use core::fmt;

/// The future of a function that carries `#[explicit_fsm]`.
///
/// Its methods take `&self`, so they can be called on a `Pin<Box<_>>` between polls.
/// Only the attribute can implement this trait.
///
/// ```
/// use explicit_fsm::{StateMachine, explicit_fsm, leaf::yield_once};
/// use std::task::{Context, Waker};
///
/// #[explicit_fsm]
/// async fn last(buffer: [u8; 100]) -> u8 {
///     yield_once().await;
///     buffer[99]
/// }
///
/// let mut machine = Box::pin(last([0; 100]));
/// assert_eq!(machine.state().name(), "Start");
/// assert_eq!(machine.layout().culprit.unwrap().value.name, "buffer");
///
/// assert!(machine.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
/// assert_eq!(machine.state().name(), "YieldOnce");
/// assert_eq!(machine.backtrace().leaf(), Some("Countdown"));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a machine made by `#[explicit_fsm]`",
    label = "this future has no visible states",
    note = "put `#[explicit_fsm]` on the `async fn` that makes it",
    note = "if it overrides a trait's default method, write `#[explicit_fsm(opaque)]` on that default"
)]
pub trait StateMachine: Lowered {
    /// The state that the machine is in.
    fn state(&self) -> State {
        State(&Self::describe().rows[number_of_state(self)])
    }

    /// The values held in each state, with their types and sizes, and the one that sets the size
    /// of the machine. It is the same in every state, and so works before the first poll.
    #[cfg(feature = "alloc")]
    fn layout(&self) -> Layout {
        Layout::of(Self::describe())
    }

    /// The await at which this machine is parked, then that of the machine it awaits, and so on
    /// down to a future that is not known to be a machine.
    #[cfg(feature = "alloc")]
    fn backtrace(&self) -> Backtrace {
        Backtrace::of(self)
    }
}

/// The index of a machine's state in its description.
pub(crate) fn number_of_state<M: Lowered>(machine: &M) -> usize {
    // SAFETY: [storage] `storage` points at the machine that `describe` describes.
    unsafe { M::describe().state(machine.storage()) }
}

/// One state of a machine: `Start`, an await point, `Done` or `Panicked`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State(pub(crate) &'static Row);

impl State {
    /// The name of the variant, such as `"Start"`, `"Read"` or `"Done"`.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// The source line of the await. For the other states, the line of the function's name.
    pub fn line(&self) -> u32 {
        self.0.line
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("name", &self.name()).field("line", &self.line()).finish()
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (line {})", self.name(), self.line())
    }
}
