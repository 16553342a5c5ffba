use crate::compare::{Chunks, copy_all};
use crate::{line_of, poll_once};
use explicit_fsm::inspect::{Layout, StateLayout};
use explicit_fsm::{StateMachine, compare, explicit_fsm, leaf};
use std::hint::black_box;

#[explicit_fsm]
async fn inner(payload: [u8; 3000]) -> u8 {
    leaf::yield_once().await;
    payload[0]
}

#[explicit_fsm]
async fn outer(id: u64) -> u64 {
    let first = inner([1; 3000]).await;
    id + u64::from(first)
}

#[explicit_fsm]
async fn boxed(name: [u8; 20]) -> u8 {
    Box::pin(inner([1; 3000])).await + name[0]
}

#[explicit_fsm]
pub async fn descend(depth: u32) {
    if depth == 0 {
        leaf::yield_once().await;
    } else {
        Box::pin(descend(depth - 1)).await;
    }
}

#[explicit_fsm]
async fn hold<T>(value: T) -> T {
    leaf::yield_once().await;
    value
}

#[explicit_fsm]
async fn phases(flag: u8, name: String) -> usize {
    let early = [flag; 100];
    leaf::yield_once().await;
    let sum = black_box(early);
    let late = [u64::from(sum[0]); 50];
    if flag > 0 {
        drop(name);
    }
    leaf::pending_times(2).await;
    black_box(late).len()
}

/// `byte` lies lowest, as it is held longest, and the wide future must start above it.
#[explicit_fsm]
async fn padded(byte: u8) -> u8 {
    let borrowed = &byte;
    leaf::yield_once().await;
    hold(1_u128).await;
    *borrowed
}

macro_rules! twice {
    ($future:expr) => {
        [$future, $future]
    };
}

#[explicit_fsm]
pub async fn in_a_macro() -> u8 {
    let [first, second] = twice!(inner([1; 3000]).await);
    first + second
}

fn functions(layout: &Layout) -> Vec<&str> {
    layout.machines.iter().map(|machine| machine.function).collect()
}

fn holds(state: &StateLayout, name: &str) -> bool {
    state.values.iter().any(|value| value.name == name)
}

#[test]
fn the_culprit_is_found_through_awaits_before_any_poll() {
    let mut machine = Box::pin(outer(1));
    let layout = machine.layout();
    let text = layout.to_string();
    assert_eq!(text.lines().next(), Some("outer > inner > payload: [u8; 3000], 3000 B"));
    let culprit = layout.culprit.as_ref().unwrap();
    assert_eq!((culprit.state, culprit.value.bytes), ("YieldOnce", 3000));

    assert!(poll_once(machine.as_mut()).is_pending());
    assert_eq!(machine.layout(), layout);
}

#[test]
fn both_sizes_are_the_real_ones() {
    let (layout, both) = (outer(1).layout(), compare(|| outer(1)));
    assert_eq!(layout.root().size, both.explicit.size);
    assert_eq!(layout.root().native_size, both.native.size);
    assert_eq!(layout.machines[1].size, size_of_val(&inner([0; 3000])));
}

#[test]
fn a_machine_prints_as_a_table() {
    let line = |text| line_of(include_str!("layout.rs"), text);
    let (start, wait) = (line("async fn inner"), line("leaf::yield_once"));
    let layout = inner([0; 3000]).layout();
    let (size, native) = (layout.root().size, layout.root().native_size);
    let text = layout.root().to_string();
    let mut lines: Vec<_> = text.lines().collect();
    assert_eq!(
        lines.remove(0),
        format!("inner ({}): {size} B with a tag of 1 B; rustc: {native} B", file!())
    );
    assert_eq!(lines[0], "state      line  bytes  padding  held value");
    assert_eq!(lines[1], format!("Start      {start:4}   3000        0  payload: [u8; 3000]"));
    assert!(lines[2].starts_with(&format!("YieldOnce  {wait:4}")), "{text}");
    assert!(lines[2..].iter().any(|line| line.ends_with(": Countdown (awaited)")), "{text}");
    assert_eq!(lines.len(), 4);
}

#[test]
fn a_boxed_callee_is_listed_but_does_not_set_the_size() {
    let layout = boxed([0; 20]).layout();
    assert_eq!(layout.culprit.as_ref().unwrap().to_string(), "boxed > name: [u8; 20], 20 B");
    let future = layout.root().states[1].values.iter().find(|value| value.awaited).unwrap();
    assert_eq!(future.type_name, "Pin<Box<Machine<inner>>>");
    let callee = future.callee.unwrap();
    assert!(callee.behind_pointer);
    assert!(holds(&layout.machines[callee.machine].states[1], "payload"));
}

#[test]
fn each_machine_is_listed_once_and_each_instance_of_a_generic_one() {
    #[explicit_fsm]
    async fn several() {
        hold(1_u32).await;
        hold(2_u32).await;
        hold(3_i32).await;
        descend(2).await;
    }
    assert_eq!(functions(&several().layout()), ["several", "hold", "hold", "descend"]);
}

#[test]
fn a_state_lists_only_what_takes_room_in_it() {
    let layout = phases(1, String::new()).layout();
    let [_, first, second, done, panicked] = &layout.root().states[..] else { panic!("{layout}") };
    assert!(holds(first, "early") && !holds(first, "late"), "{layout}");
    assert!(holds(second, "late") && !holds(second, "early"), "{layout}");
    assert!(done.values.is_empty() && panicked.values.is_empty());
    assert_eq!(layout.culprit.unwrap().to_string(), "phases > late: [u64; 50], 400 B");
}

#[test]
fn values_do_not_overlap_and_every_byte_is_accounted_for() {
    let layouts = [
        outer(1).layout(),
        padded(1).layout(),
        phases(1, String::new()).layout(),
        copy_all(Chunks(1), 1).layout(),
        in_a_macro().layout(),
    ];
    for machine in layouts.iter().flat_map(|layout| &layout.machines) {
        for state in &machine.states {
            let (mut end, mut padding) = (0, 0);
            for value in state.values.iter().filter(|value| value.bytes > 0) {
                assert!(end + value.padding <= value.offset, "{machine}");
                end = value.offset + value.bytes;
            }
            state.values.iter().for_each(|value| padding += value.padding);
            assert!(end + machine.tag_bytes <= machine.size, "{machine}");
            assert_eq!(state.bytes() + padding + state.unused + machine.tag_bytes, machine.size);
        }
    }
}

#[test]
fn the_gap_that_alignment_leaves_is_padding() {
    let layout = padded(1).layout();
    let values = &layout.root().states[2].values;
    let (before, future) = (&values[values.len() - 2], &values[values.len() - 1]);
    assert!(future.awaited && future.padding > 0, "{layout}");
    assert_eq!(future.padding, future.offset - (before.offset + before.bytes));
}

#[test]
fn a_machine_that_holds_nothing_has_no_culprit() {
    #[explicit_fsm]
    async fn nothing() {}
    let layout = nothing().layout();
    assert_eq!(layout.culprit, None);
    assert!(layout.to_string().starts_with("nothing holds no bytes\n"));
}

#[test]
fn the_future_of_a_macro_call_is_labelled() {
    let culprit = in_a_macro().layout().culprit.unwrap();
    assert!(culprit.value.compiler_made);
    assert!(culprit.to_string().contains(": compiler-made future, "), "{culprit}");
}
