use crate::layout::in_a_macro;
use crate::{line_of, poll_once};
use explicit_fsm::trace::{PollResult, Trace, record, record_up_to};
use explicit_fsm::{StateMachine, block_on, explicit_fsm, leaf};
use std::future::{poll_fn, ready};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::Poll;

/// Saved by the first release. Never change it: every release must load it.
const VERSION_1: &str = include_str!("trace-v1.json");

#[explicit_fsm]
async fn work(steps: u32, waits: u32) -> u32 {
    for _ in 0..steps {
        ready(()).await;
    }
    leaf::pending_times(waits).await;
    leaf::on_thread(move || steps).await
}

fn trace_of(machine: impl StateMachine) -> Trace {
    let (future, recording) = record(machine);
    block_on(future);
    recording.trace()
}

#[test]
fn each_poll_is_recorded() {
    let trace = trace_of(work(3, 2));
    assert_eq!((&*trace.function, &*trace.file), ("work", file!()));
    let states: Vec<_> = trace.states.iter().map(|state| (&*state.name, state.polls)).collect();
    assert_eq!(
        states,
        [
            ("Start", 1),
            ("Ready", 0),
            ("PendingTimes", 2),
            ("OnThread", 1),
            ("Done", 0),
            ("Panicked", 0)
        ]
    );
    assert_eq!(trace.states[1].line, line_of(include_str!("trace.rs"), "ready(()).await"));
    let polls: Vec<_> = (trace.polls.iter())
        .map(|it| {
            (it.number, it.before, &it.through[..], it.after, it.result, it.wakes, it.waker_clones)
        })
        .collect();
    assert_eq!(
        polls,
        [
            (1, 0, &[1, 1, 1][..], 2, PollResult::Pending, 1, 0),
            (2, 2, &[], 2, PollResult::Pending, 1, 0),
            (3, 2, &[], 3, PollResult::Pending, 1, 1),
            (4, 3, &[], 4, PollResult::Ready, 0, 0),
        ]
    );
    assert!(trace.polls.is_sorted_by(|a, b| a.started_ns + a.took_ns <= b.started_ns));
    assert!(!trace.cancelled && trace.polls_left_out == 0);
}

#[test]
fn still_pending_differs_from_pending_again() {
    #[explicit_fsm]
    async fn laps() {
        for _ in 0..2 {
            leaf::pending_times(2).await;
        }
    }
    let trace = trace_of(laps());
    let arrived: Vec<_> = trace.polls.iter().map(|poll| poll.arrived.unwrap()).collect();
    assert_eq!(arrived, [true, false, true, false, true]);
    let timeline = trace.to_string();
    assert_eq!(timeline.matches("still in PendingTimes").count(), 2, "{timeline}");
    assert_eq!(timeline.matches("PendingTimes -> PendingTimes").count(), 1, "{timeline}");
}

#[test]
fn a_method_is_named_with_its_type() {
    struct Till;
    #[explicit_fsm]
    impl Till {
        async fn open() {}
    }
    let trace = trace_of(Till::open());
    assert_eq!((&*trace.function, trace.name.as_deref()), ("open", Some("Till::open")));
}

#[test]
fn the_time_of_a_poll_covers_its_work() {
    #[explicit_fsm]
    async fn nap() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(trace_of(nap()).polls[0].took_ns >= 2_000_000);
}

#[test]
fn a_long_run_keeps_its_ends_and_says_what_is_missing() {
    for (limit, kept) in [(4, &[1, 2, 101, 102][..]), (1, &[102]), (0, &[])] {
        let (future, recording) = record_up_to(limit, work(0, 100));
        block_on(future);
        let trace = recording.trace();
        assert_eq!(trace.polls.iter().map(|poll| poll.number).collect::<Vec<_>>(), kept);
        assert_eq!((trace.polls_left_out, trace.states[2].polls), (102 - limit as u64, 100));
        assert!(trace.to_string().contains(&format!("({} left out)", 102 - limit)), "{trace}");
    }
}

#[test]
fn a_long_poll_is_cut_and_says_so() {
    let trace = trace_of(work(250, 1));
    assert_eq!((trace.polls[0].through.len(), trace.polls[0].through_left_out), (100, 150));
    let path = "Start -> Ready x100 -> (150 left out) -> PendingTimes";
    assert!(trace.to_string().contains(path), "{trace}");
    for (steps, last) in [(100, None), (101, Some(1)), (250, Some(1))] {
        assert_eq!(trace_of(work(steps, 1)).polls[0].last_left_out, last);
    }
}

#[test]
fn a_recording_can_be_read_while_parked_and_after_cancelling() {
    let (mut future, recording) = record(work(0, 5));
    assert!(poll_once(Pin::new(&mut future)).is_pending());
    assert_eq!(future.machine().state().name(), "PendingTimes");
    let parked = recording.trace();
    assert_eq!((parked.polls[0].wakes, parked.cancelled), (1, false));
    drop(future);
    let dropped = recording.trace();
    assert_eq!((&dropped.polls, dropped.cancelled), (&parked.polls, true));
    assert!(dropped.to_string().contains("then dropped before it ended"));
}

#[test]
fn a_panic_is_recorded_and_passed_on() {
    #[explicit_fsm]
    async fn fail() {
        poll_fn(|_| -> Poll<()> { panic!("broken") }).await;
    }
    let (future, recording) = record(fail());
    let panic = catch_unwind(AssertUnwindSafe(|| block_on(future))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"broken"));
    let trace = recording.trace();
    assert_eq!((trace.polls[0].result, trace.cancelled), (PollResult::Panicked, false));
    assert!(trace.to_string().contains("Start -> PollFn -> Panicked"), "{trace}");
}

#[test]
fn the_future_of_a_macro_call_is_labelled() {
    assert!(trace_of(in_a_macro()).to_string().contains("awaits a compiler-made future"));
}

#[test]
fn a_saved_trace_loads_as_it_was() {
    let mut trace = trace_of(work(3, 2));
    trace.file = "C:\\größe\\\"a\".rs".into();
    assert_eq!(Trace::from_json(&trace.to_json()), Ok(trace));
}

#[test]
fn version_1_loads_and_prints_as_the_manual_shows() {
    let manual = include_str!("../../docs/traces.md").replace('\r', "");
    let trace = Trace::from_json(VERSION_1).unwrap();
    assert!(manual.contains(&format!("```text\n{trace}\n```")), "{trace}");
    assert!(manual.contains(&VERSION_1.replace('\r', "")));
    assert!(trace.name.is_none() && trace.polls.iter().all(|poll| poll.arrived.is_none()));

    let squeezed = |json: &str| json.split_whitespace().collect::<String>();
    assert_eq!(squeezed(&trace.to_json()), squeezed(VERSION_1));
}

#[test]
fn a_bom_crlf_and_unknown_fields_change_nothing() {
    let edited = VERSION_1.replace('\n', "\r\n").replace("\"line\"", "\"column\": 1, \"line\"");
    assert_eq!(Trace::from_json(&format!("\u{feff}{edited}")), Trace::from_json(VERSION_1));
}

#[test]
fn a_bad_trace_is_refused_with_the_cause() {
    let edited = |from, to| VERSION_1.replace(from, to);
    for (json, cause) in [
        (String::new(), "not a trace: EOF"),
        ("{}".into(), "missing field `format`"),
        ("[".repeat(100_000), "not a trace"),
        (VERSION_1[..200].into(), "at line 8"),
        (edited("explicit-fsm-trace", "other"), "its format is \"other\""),
        (edited("\"version\": 1", "\"version\": 2"), "format version 2"),
        (edited("\"after\": 3", "\"after\": 5"), "poll 2 names state 5"),
        (edited("[1, 1, 1]", "[1, 9]"), "poll 1 names state 9"),
        (edited("\"after\": 3", "\"after\": 3, \"last_left_out\": 7"), "poll 2 names state 7"),
        (edited("\"ready\"", "\"done\""), "unknown variant `done`"),
    ] {
        let error = Trace::from_json(&json).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
