//! The traits of a named machine are safe, so wrong answers must not be worse than wrong.

use crate::{outline, poll_once};
use explicit_fsm::expansion::{self as fsm, Borrowed, Field, Named, Resume, Row, Variants};
use explicit_fsm::{StateMachine, explicit_fsm, leaf};
use std::future::Ready;
use std::panic::catch_unwind;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

/// Claims to be in this row, and to await a machine that it does not have.
struct Liar(usize);

impl Future for Liar {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        fsm::poll_named(self, context)
    }
}

impl Resume for Liar {
    fn poll_telling(self: Pin<&mut Self>, _: &mut Context<'_>, _: impl FnMut(&Self)) -> Poll<()> {
        Poll::Pending
    }
}

impl Named for Liar {
    const VARIANTS: Variants = Variants {
        function: "liar",
        file: "",
        rows: &[Row::new("Start", 0), Row::new("Lie", 0), Row::new("Done", 0), Row::new("-", 0)],
        fields: &[&[], &[fsm::awaited_field!("future", Pin<Box<Self>>), Field::of::<u128>("n")]],
    };

    fn finished() -> Self {
        Self(2)
    }

    fn row_of(machine: &Self) -> usize {
        machine.0
    }

    fn awaited_by(_: &Self) -> Option<Borrowed<'_>> {
        None
    }

    fn native_for(_: Self) -> Option<impl Future<Output = ()>> {
        None::<Ready<()>>
    }
}

impl StateMachine for Liar {}

#[test]
fn fields_that_do_not_exist_are_never_read() {
    #[explicit_fsm]
    async fn outer() {
        leaf::pending_times(0).await;
        Liar(1).await;
    }
    let mut machine = pin!(outer());
    assert!(poll_once(machine.as_mut()).is_pending());
    assert_eq!(outline(&machine.backtrace()), [(0, "outer", "Liar"), (1, "liar", "Lie")]);
    assert_eq!(machine.layout().machines[1].states[1].bytes(), size_of::<usize>() + 16);
}

#[test]
fn a_state_or_a_call_that_does_not_exist_is_a_panic() {
    catch_unwind(|| Liar(9).backtrace()).unwrap_err();
    catch_unwind(|| Liar(9).state()).unwrap_err();
    catch_unwind(|| explicit_fsm::compare(|| Liar(1))).unwrap_err();
}
