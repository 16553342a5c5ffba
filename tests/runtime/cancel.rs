use crate::{line_of, outline};
use explicit_fsm::cancel::{Cause, at_each_point, at_first_points};
use explicit_fsm::{StateMachine, explicit_fsm, leaf};
use std::future::pending;
use std::panic::catch_unwind;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Waker};
use std::time::Duration;

#[explicit_fsm]
async fn transfer(from: &mut u32, to: &mut u32) -> u32 {
    leaf::pending_times(2).await;
    *from -= 10;
    let amount = leaf::on_thread(|| 10).await;
    *to += amount;
    amount
}

#[explicit_fsm]
async fn suspend(times: u32) {
    leaf::pending_times(times).await;
}

#[test]
fn a_failure_names_the_state_and_its_line() {
    let failure = at_each_point(|trial| {
        let (mut from, mut to) = (100, 0);
        trial.run(transfer(&mut from, &mut to));
        assert!(from + to == 100, "money is lost");
    })
    .unwrap_err();
    let (file, line) = (file!(), line_of(include_str!("cancel.rs"), "let amount"));
    assert_eq!(
        format!("{failure:?}"),
        format!(
            "not safe to cancel at suspension 3: money is lost\n  \
             transfer at {file}:{line}, in state OnThread, awaits OnThread<u32>"
        )
    );
}

#[test]
fn every_suspension_is_tried_and_then_the_whole_run() {
    let mut outputs = Vec::new();
    let points = at_each_point(|trial| outputs.push(trial.run(transfer(&mut 100, &mut 0))));
    let states: Vec<_> = points.unwrap().iter().map(|point| point.frames[0].state).collect();
    assert_eq!(states, ["PendingTimes", "PendingTimes", "OnThread"]);
    assert_eq!(outputs, [None, None, None, Some(10)]);
}

#[test]
fn the_machine_is_dropped_before_the_check() {
    #[explicit_fsm]
    async fn hold(lock: &std::cell::RefCell<()>) {
        let _guard = Guard(lock.borrow_mut());
        leaf::yield_once().await;
    }
    struct Guard<T>(T);
    let points = at_each_point(|trial| {
        let lock = std::cell::RefCell::new(());
        trial.run(hold(&lock));
        assert!(lock.try_borrow_mut().is_ok());
    });
    assert_eq!(points.unwrap().len(), 1);
}

#[test]
fn a_failure_that_cancelling_did_not_cause_says_so() {
    let cause = |result: Result<_, explicit_fsm::cancel::Failure>| result.unwrap_err().cause;
    let finished = at_each_point(|trial| assert!(trial.run(suspend(1)).is_none(), "it ended"));
    assert_eq!(cause(finished), Cause::FailedWhenFinished("it ended".into()));
    assert_eq!(cause(at_each_point(|_| panic!("no set-up"))), Cause::Panicked("no set-up".into()));
    assert_eq!(cause(at_each_point(|_| ())), Cause::NotRun);
}

#[test]
fn a_machine_that_waits_for_ever_does_not_hang_the_test() {
    #[explicit_fsm]
    async fn wait() {
        pending::<()>().await;
    }
    let test = |trial: explicit_fsm::cancel::Trial<'_>| {
        trial.patience(Duration::from_millis(5)).run(wait());
    };
    let failure = at_each_point(test).unwrap_err();
    assert_eq!((&failure.cause, failure.suspensions), (&Cause::NeverWoken, 1));
    assert_eq!(outline(&failure.backtrace), [(0, "wait", "Pending")]);
    assert_eq!(at_first_points(1, test).unwrap().len(), 1);
}

#[test]
fn a_thousand_suspensions_are_tried_and_more_are_refused() {
    assert_eq!(at_each_point(|trial| _ = trial.run(suspend(1000))).unwrap().len(), 1000);
    let failure = at_each_point(|trial| _ = trial.run(suspend(u32::MAX))).unwrap_err();
    assert_eq!(failure.cause, Cause::TooManyPoints);
}

#[explicit_fsm]
async fn hold(_shared: Rc<()>) {
    pending::<()>().await;
}

#[test]
fn an_observer_that_panics_cancels_the_machine() {
    fn observe(machine: impl StateMachine) {
        let context = &mut Context::from_waker(Waker::noop());
        let _ = pin!(machine).poll_observed(context, &mut |_| panic!("observer"));
    }

    let shared = Rc::new(());
    catch_unwind(|| observe(hold(Rc::clone(&shared)))).unwrap_err();
    assert_eq!(Rc::strong_count(&shared), 1);
}
