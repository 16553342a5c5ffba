use crate::outline;
use explicit_fsm::executor::{Diagnosis, Executor, JoinError, JoinHandle, Problem};
use explicit_fsm::{explicit_fsm, leaf, trace};
use std::cell::{Cell, RefCell};
use std::future::{pending, poll_fn};
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::task::{Poll, Waker};
use std::thread;
use std::time::Duration;

const MOMENT: Duration = Duration::from_millis(10);

/// An executor that a busy test machine cannot trip.
fn patient<'a>() -> Executor<'a> {
    Executor::new().slow_poll(Duration::MAX).stall(Duration::MAX)
}

fn problems(diagnoses: &[Diagnosis]) -> Vec<(u64, Problem)> {
    diagnoses.iter().map(|diagnosis| (diagnosis.task, diagnosis.problem.clone())).collect()
}

/// Is pending once, and gives its waker to `keep`.
async fn park(keep: impl FnOnce(Waker)) {
    let mut keep = Some(keep);
    poll_fn(|context| match keep.take() {
        Some(keep) => {
            keep(context.waker().clone());
            Poll::Pending
        }
        None => Poll::Ready(()),
    })
    .await;
}

#[explicit_fsm]
async fn forget_waker() {
    pending::<()>().await;
}

#[explicit_fsm]
async fn serve() {
    forget_waker().await;
}

#[explicit_fsm]
async fn yield_times(times: u32) -> u32 {
    leaf::pending_times(times).await;
    times
}

#[test]
fn ready_tasks_take_turns_however_often_they_are_woken() {
    let turns = &RefCell::new(String::new());
    let executor = patient();
    for (name, wakes) in [('a', 5), ('b', 1), ('c', 1)] {
        executor.spawn_future(async move {
            for _ in 0..3 {
                turns.borrow_mut().push(name);
                park(|waker| (0..wakes).for_each(|_| waker.wake_by_ref())).await;
            }
        });
    }
    assert_eq!(executor.run(), []);
    assert_eq!(*turns.borrow(), "abcabcabc");
}

#[test]
fn tasks_spawn_and_join_others() {
    let executor = patient();
    let spawner = executor.spawner();
    let sum = executor.spawn_future(async move {
        let (first, second) = (spawner.spawn(yield_times(3)), spawner.spawn(yield_times(1)));
        first.await.unwrap() + second.await.unwrap()
    });
    assert_eq!(sum.try_join(), None);
    assert_eq!(executor.run(), []);
    assert_eq!((sum.try_join(), sum.try_join()), (Some(Ok(4)), None));
}

#[test]
fn tasks_of_an_executor_that_is_gone_are_dropped() {
    let executor = patient();
    let (spawner, early) = (executor.spawner(), executor.spawn(yield_times(1)));
    drop(executor);
    for handle in [early, spawner.spawn(yield_times(1))] {
        assert_eq!(handle.try_join(), Some(Err(JoinError::Dropped)));
    }
}

#[test]
fn a_hundred_thousand_tasks_run() {
    let executor = patient();
    let handles: Vec<_> = (0..100_000).map(|_| executor.spawn(yield_times(2))).collect();
    assert_eq!(executor.run(), []);
    assert!(handles.iter().all(|handle| handle.try_join() == Some(Ok(2))));
}

#[test]
fn a_lost_wake_up_is_reported_with_its_backtrace_and_its_joiner_goes_on() {
    let executor = patient();
    let (lost, line) = (executor.spawn(serve()), line!());
    let joiner = executor.spawn_future(lost);
    let diagnoses = executor.run();
    assert_eq!(problems(&diagnoses), [(1, Problem::LostWakeUp)]);
    let backtrace = [(0, "serve", "ForgetWaker"), (1, "forget_waker", "Pending")];
    assert_eq!(outline(&diagnoses[0].backtrace), backtrace);
    let start = format!("task 1 (Machine<serve>, spawned at {}:{line}): lost wake-up", file!());
    assert!(diagnoses[0].to_string().starts_with(&start), "{}", diagnoses[0]);
    assert_eq!(joiner.try_join(), Some(Ok(Err(JoinError::Dropped))));
}

#[test]
fn a_waker_that_another_thread_drops_late_is_a_lost_wake_up() {
    let executor = patient();
    executor.spawn_future(park(|waker| {
        thread::spawn(move || (thread::sleep(MOMENT), drop(waker)));
    }));
    assert_eq!(problems(&executor.run()), [(1, Problem::LostWakeUp)]);
}

#[test]
fn recording_a_task_does_not_hide_its_lost_wake_up() {
    let executor = patient();
    let (future, _recording) = trace::record(serve());
    executor.spawn_future(future);
    assert_eq!(problems(&executor.run()), [(1, Problem::LostWakeUp)]);
}

#[test]
fn wakes_from_other_threads_are_no_problem_whether_early_or_late() {
    let executor = patient();
    let spawn = |delay| executor.spawn_future(leaf::on_thread(move || thread::sleep(delay)));
    let handles: Vec<_> = (0..100).map(|n| spawn(MOMENT * (n % 2) * 5)).collect();
    assert_eq!(executor.run(), []);
    assert!(handles.iter().all(|handle| handle.try_join() == Some(Ok(()))));
}

#[test]
fn the_waker_of_a_finished_task_does_not_reach_the_next_in_its_place() {
    let (stale, polls) = (&Cell::new(None::<Waker>), &Cell::new(0));
    let executor = patient();
    let spawner = executor.spawner();
    executor.spawn_future(poll_fn(|context| {
        stale.set(Some(context.waker().clone()));
        Poll::Ready(())
    }));
    executor.spawn_future(async move {
        spawner.spawn_future(poll_fn(|_| {
            polls.set(polls.get() + 1);
            stale.take().unwrap().wake();
            Poll::<()>::Pending
        }));
    });
    assert_eq!(problems(&executor.run()), [(3, Problem::LostWakeUp)]);
    assert_eq!(polls.get(), 1);
}

#[test]
fn a_spinning_task_is_reported_once_and_may_finish() {
    let executor = patient().spin_limit(10);
    let handle = executor.spawn(yield_times(50));
    let diagnoses = executor.run();
    assert_eq!(problems(&diagnoses), [(1, Problem::Spinning(10))]);
    assert_eq!(outline(&diagnoses[0].backtrace), [(0, "yield_times", "PendingTimes")]);
    assert_eq!(handle.try_join(), Some(Ok(50)));
}

#[test]
fn giving_up_ends_an_endless_spin() {
    let executor = patient().give_up();
    let handle = executor.spawn(yield_times(u32::MAX));
    assert_eq!(problems(&executor.run()), [(1, Problem::Spinning(10_000))]);
    assert_eq!(handle.try_join(), Some(Err(JoinError::Dropped)));
}

#[test]
fn a_task_that_really_waits_is_not_spinning() {
    let executor = patient().spin_limit(10);
    let spawner = executor.spawner();
    executor.spawn_future(async move {
        for _ in 0..20 {
            leaf::pending_times(9).await;
            spawner.spawn_future(async {}).await.unwrap();
        }
    });
    executor.spawn_future(async {
        for _ in 0..20 {
            // The wake comes during the poll, but from another thread.
            park(|waker| thread::spawn(|| waker.wake()).join().unwrap()).await;
        }
    });
    assert_eq!(executor.run(), []);
}

#[test]
fn a_slow_poll_is_reported_once() {
    let executor = patient().slow_poll(MOMENT / 2);
    executor.spawn_future(async {
        thread::sleep(MOMENT);
        leaf::yield_once().await;
        thread::sleep(MOMENT);
    });
    let found = problems(&executor.run());
    assert!(matches!(found[..], [(1, Problem::SlowPoll(took))] if took >= MOMENT), "{found:?}");
}

#[test]
fn a_slow_poll_is_reported_with_the_states_that_it_ran_between() {
    const LIMIT: Duration = Duration::from_millis(500);
    #[explicit_fsm]
    async fn rest() {
        leaf::yield_once().await;
        thread::sleep(LIMIT + MOMENT);
    }
    #[explicit_fsm]
    async fn work() {
        rest().await;
    }
    let executor = patient().slow_poll(LIMIT);
    executor.spawn(work());
    let report = executor.run()[0].to_string();
    let ends = report.lines().skip(1).map(|line| line.split(" at ").next().unwrap());
    assert_eq!(
        ends.collect::<Vec<_>>(),
        [
            "  from state Rest of work",
            "    inside it, state YieldOnce of rest",
            "  to state Done of work"
        ]
    );
}

#[test]
fn a_long_wait_between_polls_is_neither_slow_nor_blocked() {
    let limit = Duration::from_millis(500);
    let executor = patient().slow_poll(limit).stall(limit);
    executor.spawn_future(leaf::on_thread(move || thread::sleep(2 * limit)));
    let found = problems(&executor.run());
    assert!(found.iter().all(|(_, problem)| *problem == Problem::Stalled(limit)), "{found:?}");
}

#[test]
fn a_poll_that_does_not_return_is_reported_while_it_blocks() {
    let (release, released) = channel();
    let executor = patient().stall(MOMENT).on_diagnosis(move |_| release.send(()).unwrap());
    executor.spawn_future(async { released.recv().unwrap() });
    let found = problems(&executor.run());
    assert!(matches!(found[..], [(1, Problem::Blocked(time))] if time >= MOMENT), "{found:?}");
}

/// On a busy machine, any poll may outlast a short `stall`.
fn apart_from_blocked(diagnoses: &[Diagnosis]) -> Vec<(u64, Problem)> {
    let mut found = problems(diagnoses);
    found.retain(|(_, problem)| !matches!(problem, Problem::Blocked(_)));
    found
}

#[test]
fn a_stalled_task_is_reported_and_can_still_be_woken() {
    let kept = &Mutex::new(None::<Waker>);
    let executor = patient().stall(MOMENT).on_diagnosis(|diagnosis| {
        if let Problem::Stalled(_) = diagnosis.problem {
            kept.lock().unwrap().take().unwrap().wake();
        }
    });
    let handle = executor.spawn_future(park(|waker| *kept.lock().unwrap() = Some(waker)));
    assert_eq!(apart_from_blocked(&executor.run()), [(1, Problem::Stalled(MOMENT))]);
    assert_eq!(handle.try_join(), Some(Ok(())));
}

#[test]
fn giving_up_ends_a_deadlock_and_names_both_tasks() {
    let second = &Cell::new(None::<JoinHandle<()>>);
    let executor = patient().stall(MOMENT).give_up();
    let first = executor.spawn_future(async { _ = second.take().unwrap().await });
    second.set(Some(executor.spawn_future(async { _ = first.await })));
    let stalled = Problem::Stalled(MOMENT);
    assert_eq!(apart_from_blocked(&executor.run()), [(1, stalled.clone()), (2, stalled)]);
}

#[test]
fn a_late_wake_within_the_limit_is_no_stall() {
    let executor = patient().stall(Duration::from_secs(60)).give_up();
    let handle = executor.spawn_future(leaf::on_thread(|| thread::sleep(5 * MOMENT)));
    assert_eq!(executor.run(), []);
    assert_eq!(handle.try_join(), Some(Ok(())));
}

#[test]
fn a_panic_in_a_poll_or_a_destructor_spares_the_other_tasks() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("in a destructor");
        }
    }
    let executor = patient();
    let failed = executor.spawn_future(async { panic!("in poll {}", std::hint::black_box(1)) });
    executor.spawn_future(async {
        let _bomb = Bomb;
        pending::<()>().await;
    });
    let other = executor.spawn(yield_times(3));
    assert_eq!(
        problems(&executor.run()),
        [
            (1, Problem::Panicked("in poll 1".into())),
            (2, Problem::LostWakeUp),
            (2, Problem::Panicked("in a destructor".into())),
        ]
    );
    assert_eq!(failed.try_join(), Some(Err::<(), _>(JoinError::Panicked("in poll 1".into()))));
    assert_eq!(other.try_join(), Some(Ok(3)));
}

#[test]
fn a_panic_that_the_task_catches_is_no_problem() {
    let executor = patient();
    let handle = executor.spawn_future(async { std::panic::catch_unwind(|| panic!()).is_err() });
    assert_eq!(executor.run(), []);
    assert_eq!(handle.try_join(), Some(Ok(true)));
}
