//! A named machine is a `StateMachine`.

use crate::{outline, poll_once};
use explicit_fsm::leaf::{self, Countdown};
use explicit_fsm::trace::{self, PollResult};
use explicit_fsm::{StateMachine, block_on, cancel, compare, compare_pair, explicit_fsm};
use std::future::{Ready, ready};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};

#[explicit_fsm(name = Delayed)]
pub async fn delayed<F: Future, L>(nap: Countdown, inner: F, label: L) -> (L, F::Output) {
    nap.await;
    let output = inner.await;
    (label, output)
}

#[explicit_fsm(name = Both)]
async fn both<M: StateMachine>(last: M) {
    (delayed(leaf::pending_times(1), ready(1u8), ()) as Delayed<Ready<u8>, ()>).await;
    (Box::pin(last) as Pin<Box<M>>).await;
}

#[explicit_fsm]
async fn slots() -> u8 {
    let buffer = [1; 100];
    delayed(leaf::pending_times(1), ready(2), [0; 200]).await.1 + buffer[0]
}

fn message_of<R>(code: impl FnOnce() -> R) -> String {
    let panic = catch_unwind(AssertUnwindSafe(code)).err().expect("it panics");
    *panic.downcast().expect("the message is formatted")
}

fn call(naps: u32) -> Delayed<Ready<u8>, String> {
    delayed(leaf::pending_times(naps), ready(7), "label".into())
}

#[test]
fn it_tells_its_state() {
    let mut machine = pin!(call(1));
    assert_eq!(machine.state().name(), "Start");
    assert!(poll_once(machine.as_mut()).is_pending());
    assert_eq!(machine.state().name(), "Nap");
    assert!(matches!(&*machine, Delayed::Nap { label, .. } if label == "label"));
    assert_eq!(machine.backtrace().leaf(), Some("Countdown"));
    assert!(poll_once(machine.as_mut()).is_ready());
    assert_eq!(machine.state().name(), "Done");
}

#[test]
fn it_derives_and_has_the_auto_traits_of_its_fields() {
    #[explicit_fsm(name = Labelled, derive(Debug, Clone), max_size = 32)]
    async fn labelled(inner: Ready<u8>, label: &str) -> (&str, u8) {
        (label, inner.await)
    }
    fn plain<T: Send + Sync + Unpin>(value: T) -> T {
        value
    }
    let machine = plain(labelled(ready(1), "one"));
    assert_eq!(format!("{machine:?}"), r#"Start { inner: Ready(Some(1)), label: "one" }"#);
    assert_eq!([machine.clone(), machine].map(block_on), [("one", 1); 2]);
}

#[test]
fn its_layout_has_exact_sizes_and_says_what_is_estimated() {
    let layout = call(1).layout();
    let machine = layout.root();
    assert!(machine.estimated);
    assert_eq!(machine.size, size_of::<Delayed<Ready<u8>, String>>());
    assert_eq!(machine.native_size, compare(|| call(1)).native.size);
    for state in &machine.states {
        assert_eq!(state.bytes() + state.unused + machine.tag_bytes, machine.size);
        assert!(state.values.is_sorted_by(|a, b| a.offset + a.bytes <= b.offset));
    }
    let inner = Vec::from_iter(machine.states[2].values.iter().map(ToString::to_string));
    assert_eq!(inner, ["label: String", "future: Ready<u8>"]);
    assert!(layout.to_string().contains("(tag and padding estimated)"), "{layout}");
}

#[test]
fn a_machine_of_slots_sees_into_it() {
    let mut machine = pin!(slots());
    assert!(poll_once(machine.as_mut()).is_pending());
    assert_eq!(outline(&machine.backtrace()), [(0, "slots", "Delayed"), (1, "delayed", "Nap")]);
    let layout = machine.layout();
    assert_eq!(Vec::from_iter(layout.machines.iter().map(|it| it.estimated)), [false, true]);
    let culprit = layout.culprit.unwrap();
    assert_eq!((culprit.functions, culprit.value.name), (vec!["slots", "delayed"], "label"));
}

#[test]
fn it_sees_into_machines_of_both_forms() {
    let mut machine = pin!(both(slots()));
    assert!(poll_once(machine.as_mut()).is_pending());
    assert_eq!(outline(&machine.backtrace()), [(0, "both", "Delayed"), (1, "delayed", "Nap")]);
    assert!(poll_once(machine.as_mut()).is_pending());
    let chain = [(0, "both", "Last"), (1, "slots", "Delayed"), (2, "delayed", "Nap")];
    assert_eq!(outline(&machine.backtrace()), chain);
    let layout = machine.layout();
    let callees = layout.root().states.iter().flat_map(|it| &it.values).filter_map(|it| it.callee);
    let callees = callees.map(|it| (layout.machines[it.machine].function, it.behind_pointer));
    assert_eq!(Vec::from_iter(callees), [("delayed", false), ("slots", true)]);
}

#[test]
fn it_is_compared_only_before_its_first_poll() {
    let both = compare(|| call(2));
    for run in [both.explicit, both.native] {
        assert_eq!((run.output, run.polls, run.wakes), (("label".into(), 7), 3, 2));
    }
    let polled = || {
        let mut machine = call(2);
        assert!(poll_once(Pin::new(&mut machine)).is_pending());
        machine
    };
    let refusal =
        "only a machine in `Start` can be compared, and this one of `delayed` is in `Nap`";
    assert_eq!(message_of(|| compare(polled)), refusal);
    assert_eq!(message_of(|| compare_pair(call(2), polled())), refusal);
    assert_eq!(message_of(|| compare_pair(polled(), call(2))), refusal);
    assert!(message_of(|| compare_pair(call(2), Delayed::Done)).ends_with("is in `Done`"));
}

#[test]
fn its_trace_has_the_await_points_that_a_poll_passes() {
    let paths = |naps| {
        let (future, recording) = trace::record(call(naps));
        block_on(future);
        let polls = recording.trace().polls.into_iter();
        Vec::from_iter(polls.map(|poll| (poll.before, poll.through, poll.after)))
    };
    assert_eq!(paths(0), [(0, vec![1, 2], 3)]);
    assert_eq!(paths(2), [(0, vec![], 1), (1, vec![], 1), (1, vec![2], 3)]);
}

#[test]
fn its_trace_ends_in_panicked_if_a_poll_unwinds() {
    let broken = std::future::poll_fn::<(), _>(|_| panic!("{}", 1.to_string()));
    let (future, recording) = trace::record(delayed(leaf::pending_times(0), broken, ()));
    assert_eq!(message_of(|| block_on(future)), "1");
    let trace = recording.trace();
    let poll = &trace.polls[0];
    assert_eq!((poll.result, &poll.through), (PollResult::Panicked, &vec![1, 2]));
    assert_eq!(trace.states[poll.after].name, "Panicked");
}

#[test]
fn it_is_cancelled_at_each_point() {
    let points = cancel::at_each_point(|trial| {
        trial.run(delayed(leaf::pending_times(1), leaf::yield_once(), ()));
    });
    let states = Vec::from_iter(points.unwrap().iter().map(|point| point.frames[0].state));
    assert_eq!(states, ["Nap", "Inner"]);
}

#[test]
#[cfg(feature = "dump")]
fn a_dump_shows_it_and_what_it_awaits_now() {
    use explicit_fsm::dump;
    let parked = || {
        let tasks = dump::tasks().tasks;
        outline(&tasks.iter().find(|task| task.name == "named").unwrap().backtrace)
    };
    let mut task = pin!(dump::track("named", async { both(slots()).await }));
    assert!(poll_once(task.as_mut()).is_pending());
    assert_eq!(parked(), [(0, "both", "Delayed"), (1, "delayed", "Nap")]);
    assert!(poll_once(task.as_mut()).is_pending());
    assert_eq!(parked(), [(0, "both", "Last"), (1, "slots", "Delayed"), (2, "delayed", "Nap")]);
}
