use crate::compare::{Chunks, copy_all};
use crate::named::delayed;
use crate::poll_once;
use explicit_fsm::{StateMachine, leaf};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::future::ready;
use std::hint::black_box;
use std::pin::pin;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: Every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_in(code: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    code();
    ALLOCATIONS.get() - before
}

#[test]
fn making_polling_asking_and_cancelling_a_machine_takes_no_heap() {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(1)))), 1);
    let allocations = allocations_in(|| {
        let mut finished = pin!(copy_all(Chunks(2), 100));
        while poll_once(finished.as_mut()).is_pending() {
            assert_eq!(finished.state().name(), "Read");
        }
        assert!(poll_once(pin!(copy_all(Chunks(2), 100))).is_pending());
    });
    assert_eq!(allocations, 0);
}

#[test]
fn nor_does_a_named_one() {
    let allocations = allocations_in(|| {
        let mut machine = pin!(delayed(leaf::pending_times(1), ready(1), ()));
        assert!(poll_once(machine.as_mut()).is_pending());
        assert_eq!(machine.state().name(), "Nap");
        assert!(poll_once(machine.as_mut()).is_ready());
    });
    assert_eq!(allocations, 0);
}
