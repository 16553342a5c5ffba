use crate::{outline, poll_once};
use explicit_fsm::dump::{self, Activity, Task, track};
use explicit_fsm::executor::Executor;
use explicit_fsm::{StateMachine, explicit_fsm, leaf, trace};
use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::time::Duration;
use tokio::time::timeout;

/// The list is the whole process's, so each test gives its tasks names of their own.
fn listed(name: &str) -> Option<Task> {
    dump::tasks().tasks.into_iter().find(|task| task.name == name)
}

fn parked_at(name: &str, future: impl Future) -> Vec<(usize, &'static str, &'static str)> {
    let mut task = pin!(track(name, future));
    assert!(poll_once(task.as_mut()).is_pending());
    outline(&listed(name).unwrap().backtrace)
}

#[explicit_fsm]
async fn hang() {
    pending::<()>().await;
}

#[explicit_fsm]
async fn pause() {
    leaf::yield_once().await;
}

#[explicit_fsm]
async fn wrap(future: impl Future) {
    future.await;
}

/// Polls `future` once, and goes on.
async fn try_once(mut future: Pin<&mut impl Future>) {
    _ = std::future::poll_fn(|context| std::task::Poll::Ready(future.as_mut().poll(context))).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn it_sees_through_spawn_timeout_dyn_generics_and_plain_functions() {
    async fn plain() {
        let erased: Pin<Box<dyn Future<Output = ()> + Send>> = Box::pin(hang());
        erased.await;
    }
    let task = tokio::spawn(track("layers", wrap(timeout(Duration::from_secs(3600), plain()))));
    while listed("layers").unwrap().activity != Activity::Parked {
        tokio::task::yield_now().await;
    }
    let parked = listed("layers").unwrap();
    assert_eq!(outline(&parked.backtrace), [(0, "wrap", "Future"), (1, "hang", "Pending")]);
    assert_eq!(parked.backtrace.frames[0].awaits.as_deref(), Some("Timeout<plain::{{closure}}>"));
    assert!(parked.to_string().starts_with("task \"layers\" (Machine<wrap>, tracked at "));

    task.abort();
    assert!(task.await.unwrap_err().is_cancelled());
    assert!(listed("layers").is_none());
}

#[test]
fn a_task_is_listed_from_its_making_to_its_end() {
    let mut task = pin!(track("life", async {
        pause().await;
        listed("life").unwrap()
    }));
    assert_eq!(listed("life").unwrap().activity, Activity::Unpolled);
    assert!(poll_once(task.as_mut()).is_pending());
    assert_eq!(listed("life").unwrap().activity, Activity::Parked);
    assert!(poll_once(task.as_mut()).map(|seen| seen.activity) == Activity::Running.into());
    assert!(listed("life").is_none());
}

#[test]
fn it_agrees_with_backtrace_where_that_can_see() {
    let (mut machine, mut task) =
        (pin!(crate::layout::descend(3)), pin!(track("same", crate::layout::descend(3))));
    assert!(poll_once(machine.as_mut()).is_pending() && poll_once(task.as_mut()).is_pending());
    assert_eq!(listed("same").unwrap().backtrace, machine.backtrace());
}

#[test]
fn joined_machines_stand_side_by_side() {
    let frames = parked_at("join", wrap(async { tokio::join!(hang(), wrap(pause())) }));
    let expected = [
        (0, "wrap", "Future"),
        (1, "hang", "Pending"),
        (1, "wrap", "Future"),
        (2, "pause", "YieldOnce"),
    ];
    assert_eq!(frames, expected);
}

#[test]
fn a_machine_left_behind_at_an_earlier_await_is_not_listed() {
    #[explicit_fsm]
    async fn move_on(earlier: Pin<&mut impl Future>) {
        try_once(earlier).await;
        pause().await;
    }
    let frames = parked_at("moved on", move_on(pin!(hang())));
    assert_eq!(frames, [(0, "move_on", "Pause"), (1, "pause", "YieldOnce")]);
}

#[test]
fn a_machine_dropped_by_a_plain_async_fn_is_not_listed() {
    let frames = parked_at("dropped", async {
        try_once(Box::pin(hang()).as_mut()).await;
        pause().await;
    });
    assert_eq!(frames, [(0, "pause", "YieldOnce")]);
}

#[test]
fn a_machine_polled_twice_in_one_poll_is_listed_as_it_was_last() {
    let frames = parked_at("twice", async {
        let (mut ends, mut stays) = (pin!(pause()), pin!(hang()));
        try_once(ends.as_mut()).await;
        try_once(stays.as_mut()).await;
        ends.await;
        stays.await;
    });
    assert_eq!(frames, [(0, "hang", "Pending")]);
}

#[test]
fn tracked_and_recorded_futures_inside_a_task_hide_nothing() {
    let (recorded, recording) = trace::record(wrap(track("inside", hang())));
    assert_eq!(parked_at("outside", recorded), [(0, "wrap", "Future"), (1, "hang", "Pending")]);
    assert_eq!(recording.trace().polls[0].after, 1);
}

#[test]
fn a_task_that_panics_leaves_the_list_and_spoils_no_other() {
    let frames = parked_at("survivor", async {
        let mut failing = pin!(track("failing", wrap(async { panic!("broken") })));
        assert!(catch_unwind(AssertUnwindSafe(|| poll_once(failing.as_mut()))).is_err());
        assert!(listed("failing").is_none());
        hang().await;
    });
    assert_eq!(frames, [(0, "hang", "Pending")]);
}

#[test]
fn the_executor_sees_through_plain_futures_too() {
    let executor = Executor::new();
    executor.spawn_future(async { wrap(hang()).await });
    let frames = outline(&executor.run()[0].backtrace);
    assert_eq!(frames, [(0, "wrap", "Future"), (1, "hang", "Pending")]);
}

#[test]
fn a_method_is_named_with_its_type() {
    struct Client<T>(T);
    trait Job {
        fn run(self) -> impl Future;
    }
    impl<T> Client<T> {
        #[explicit_fsm]
        async fn run(self) {
            Job::run(&7).await;
        }
    }
    impl Job for &u8 {
        #[explicit_fsm]
        async fn run(self) {
            hang().await;
        }
    }
    let mut task = pin!(track("methods", Client(0).run()));
    assert!(poll_once(task.as_mut()).is_pending());
    let backtrace = listed("methods").unwrap().backtrace;
    let names = Vec::from_iter(backtrace.frames.iter().map(|it| (it.function, &*it.name)));
    assert_eq!(names, [("run", "Client::run"), ("run", "u8::run"), ("hang", "hang")]);
    assert!(backtrace.to_string().starts_with("Client::run at "));
}

#[test]
fn equal_tasks_are_printed_once_with_their_number_and_line() {
    let (line, worker) = (line!(), |name| Box::pin(track(name, async { hang().await })));
    let mut tasks = ["w1", "w1", "w2", "w3", "w4", "w5"].map(worker);
    assert!(tasks[..5].iter_mut().all(|task| poll_once(task.as_mut()).is_pending()));
    let text = dump::tasks().to_string();
    let place = format!("tracked at {}:{line}), ", file!());
    let lines = Vec::from_iter(text.lines().filter(|line| line.contains(&place)));
    let [parked, unpolled] = lines[..] else { panic!("{text}") };
    assert!(parked.starts_with(r#"5 tasks "w1", "w2", "w3", .. ("#), "{text}");
    assert!(text.contains(&format!("{parked}\n  hang at ")), "{text}");
    assert!(unpolled.starts_with(r#"task "w5" ("#) && unpolled.contains("first poll"), "{text}");
}
