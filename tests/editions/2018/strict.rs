//! A library with the strictest settings, which has the attribute as a dev-dependency only.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings)]

use core::future::ready;
#[cfg(test)]
use explicit_fsm::explicit_fsm;

/// Adds up the bytes, unless the sum overflows. It borrows its own buffer across an await.
#[cfg_attr(test, explicit_fsm)]
pub async fn checksum(bytes: [u8; 4]) -> Option<u8> {
    let mut sum = 0u8;
    for byte in &bytes {
        sum = sum.checked_add(*ready(byte).await)?;
    }
    Some(sum)
}

/// Doubles what a future gives.
#[cfg_attr(test, explicit_fsm(name = Doubled))]
pub async fn doubled<F: core::future::Future<Output = u8>>(inner: F) -> u8 {
    inner.await * 2
}

#[test]
fn is_a_named_machine_under_test() {
    let machine: Doubled<_> = doubled(ready(4));
    assert_eq!(explicit_fsm::block_on(machine), 8);
}

#[test]
fn is_a_machine_under_test() {
    use core::future::Future;
    use core::task::{Context, Poll, Waker};
    use explicit_fsm::StateMachine;

    for (bytes, sum) in [([1, 2, 3, 4], Some(10)), ([200, 100, 0, 0], None)] {
        let mut machine = core::pin::pin!(checksum(bytes));
        assert_eq!(machine.state().name(), "Start");
        let poll = machine.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        assert_eq!((poll, machine.state().name()), (Poll::Ready(sum), "Done"));
    }
}
