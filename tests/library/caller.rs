//! Polls the machines of another crate.

use explicit_fsm::{StateMachine, block_on};

#[test]
fn a_machine_that_is_only_returned_can_be_polled() {
    assert_eq!(block_on(library::hidden("four")), 8);
}

#[test]
fn twenty_five_machines_await_each_other() {
    fn send<T: Send>(value: T) -> T {
        value
    }

    let machine = send(library::plain::a(0));
    assert_eq!(machine.state().name(), "Start");
    assert_eq!(block_on(machine), 25);
}

#[test]
fn nine_instrumented_machines_await_each_other() {
    assert_eq!(block_on(library::instrumented::a(0)), 9);
}
