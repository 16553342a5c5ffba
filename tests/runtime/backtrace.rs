use crate::layout::{descend, in_a_macro};
use crate::{line_of, outline, poll_once};
use explicit_fsm::inspect::Backtrace;
use explicit_fsm::{StateMachine, explicit_fsm, leaf};
use std::pin::{Pin, pin};

#[explicit_fsm]
async fn inner() {
    leaf::yield_once().await;
}

#[explicit_fsm]
async fn outer(padding: [u64; 5]) -> u64 {
    inner().await;
    leaf::pending_times(1).await;
    padding[0]
}

fn after_one_poll(machine: impl StateMachine) -> Backtrace {
    let mut machine = pin!(machine);
    assert!(poll_once(machine.as_mut()).is_pending());
    machine.backtrace()
}

#[test]
fn it_names_each_function_and_line_down_to_the_leaf() {
    let line = |text| line_of(include_str!("backtrace.rs"), text);
    let (file, first, second) = (file!(), line("inner().await"), line("yield_once().await"));
    assert_eq!(
        after_one_poll(outer([0; 5])).to_string(),
        format!(
            "outer at {file}:{first}, in state Inner\n  \
             inner at {file}:{second}, in state YieldOnce, awaits Countdown"
        )
    );
}

#[test]
fn it_follows_the_machine_from_start_to_end() {
    let mut machine = Box::pin(outer([0; 5]));
    let mut seen = vec![machine.backtrace()];
    for _ in 0..3 {
        _ = poll_once(machine.as_mut());
        seen.push(machine.backtrace());
    }
    assert_eq!(outline(&seen[0]), [(0, "outer", "Start")]);
    assert_eq!(outline(&seen[2]), [(0, "outer", "PendingTimes")]);
    assert_eq!(outline(&seen[3]), [(0, "outer", "Done")]);
    let leaves: Vec<_> = seen.iter().map(Backtrace::leaf).collect();
    assert_eq!(leaves, [None, Some("Countdown"), Some("Countdown"), None]);
}

#[test]
fn it_goes_through_boxes_and_recursion() {
    let backtrace = after_one_poll(descend(50));
    assert_eq!(backtrace.frames.len(), 51);
    assert_eq!(outline(&backtrace)[50], (50, "descend", "YieldOnce"));
}

#[test]
fn a_future_that_is_not_known_to_be_a_machine_ends_the_chain() {
    #[explicit_fsm]
    async fn any(future: impl Future<Output = ()>) {
        future.await;
    }
    async fn plain() {
        inner().await;
    }
    let erased: Pin<Box<dyn Future<Output = ()>>> = Box::pin(inner());
    assert_eq!(after_one_poll(any(erased)).leaf(), Some("Pin<Box<dyn Future<Output = ()>>>"));
    assert_eq!(after_one_poll(any(plain())).leaf(), Some("plain::{{closure}}"));
    assert_eq!(after_one_poll(any(inner())).leaf(), Some("Machine<inner>"));
}

#[test]
fn the_future_of_a_macro_call_is_labelled() {
    let backtrace = after_one_poll(in_a_macro());
    assert!(backtrace.to_string().ends_with("awaits a compiler-made future"), "{backtrace}");
}
