use explicit_fsm::{block_on, leaf};
use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::Poll;
use std::thread;
use std::time::Duration;

#[test]
fn only_a_wake_causes_a_poll_however_often_the_thread_is_unparked() {
    let (woken, home, mut polls) = (&AtomicBool::new(false), &thread::current(), 0);
    thread::scope(|scope| {
        block_on(poll_fn(|context| {
            polls += 1;
            if polls > 1 {
                assert!(woken.load(SeqCst), "polled without a wake");
                return Poll::Ready(());
            }
            let waker = context.waker().clone();
            scope.spawn(move || {
                for _ in 0..20 {
                    home.unpark();
                    thread::sleep(Duration::from_millis(1));
                }
                woken.store(true, SeqCst);
                waker.wake();
            });
            Poll::Pending
        }));
    });
    assert_eq!(polls, 2);
}

#[test]
fn a_nested_call_does_not_use_up_the_wake_of_the_outer_one() {
    let mut inner = None;
    let output = block_on(poll_fn(|context| {
        if let Some(output) = inner {
            return Poll::Ready(output);
        }
        context.waker().wake_by_ref();
        inner = Some(block_on(leaf::on_thread(|| {
            thread::sleep(Duration::from_millis(5));
            7
        })));
        Poll::Pending
    }));
    assert_eq!(output, 7);
}

#[test]
fn a_waker_that_outlives_its_call_does_not_disturb_the_next() {
    let stale = block_on(poll_fn(|context| Poll::Ready(context.waker().clone())));
    let (mut job, mut polls) = (leaf::on_thread(move || stale.wake()), 0);
    block_on(poll_fn(|context| {
        polls += 1;
        std::pin::Pin::new(&mut job).poll(context)
    }));
    assert_eq!(polls, 2);
}
