//! Makes it show in the log when something is used after its future has gone.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::fmt::Debug;
use support::{pause, record};

thread_local! {
    static POSTED: RefCell<Vec<&'static dyn Fn()>> = RefCell::default();
}

/// Calls `job` after the future has been dropped. What it has captured is never dropped.
pub fn post(job: impl Fn() + 'static) {
    POSTED.with_borrow_mut(|posted| posted.push(Box::leak(Box::new(job))));
}

pub(crate) fn run_posted() {
    POSTED.take().into_iter().for_each(|job| job());
}

pub fn remember<T: Debug>(constant: &'static T) {
    post(move || record(format_args!("remembered {constant:?}")));
}

pub async fn install<T: Debug>(constant: &'static T) {
    pause("install").await;
    remember(constant);
}

/// Overwrites memory as it is freed.
struct Scribbler;

#[global_allocator]
static ALLOCATOR: Scribbler = Scribbler;

// SAFETY: Each call goes to the system's allocator, and a block is written only while it is ours.
unsafe impl GlobalAlloc for Scribbler {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: The caller gives up a block of this layout, which came from `System`.
        unsafe {
            block.write_bytes(0x5A, layout.size());
            System.dealloc(std::hint::black_box(block), layout);
        }
    }
}
