use crate::poll_once;
use explicit_fsm::{block_on, leaf};
use std::pin::pin;
use std::sync::mpsc::channel;
use std::thread;

#[test]
fn a_countdown_is_pending_as_often_as_asked() {
    for times in 0..4 {
        let mut countdown = pin!(leaf::pending_times(times));
        let pending = (0..).take_while(|_| poll_once(countdown.as_mut()).is_pending()).count();
        assert_eq!(pending, times as usize);
    }
}

#[test]
fn a_job_runs_on_another_thread_and_only_once_polled() {
    assert_ne!(block_on(leaf::on_thread(|| thread::current().id())), thread::current().id());

    let (sender, receiver) = channel();
    drop(leaf::on_thread(move || sender.send(())));
    assert!(receiver.recv().is_err());
}

#[test]
fn a_job_wakes_the_latest_waker() {
    let (sender, receiver) = channel();
    let mut job = pin!(leaf::on_thread(move || receiver.recv()));
    assert!(poll_once(job.as_mut()).is_pending());
    let output = block_on(std::future::poll_fn(|context| {
        let poll = job.as_mut().poll(context);
        _ = sender.send(7);
        poll
    }));
    assert_eq!(output, Ok(7));
}

#[test]
#[should_panic(expected = "the job failed")]
fn the_panic_of_a_job_reaches_its_task() {
    block_on(leaf::on_thread(|| panic!("the job failed")));
}
