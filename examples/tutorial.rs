//! The functions of `docs/tutorial.md`, which makes this file the `main.rs` of a crate of your own.

use explicit_fsm::executor::Executor;
use explicit_fsm::leaf::yield_once;
use explicit_fsm::{StateMachine, cancel, compare, explicit_fsm, measure};
use std::fmt::Debug;
use std::process::ExitCode;
use std::task::{Context, Waker};

#[explicit_fsm]
async fn roll() -> u32 {
    yield_once().await;
    4
}

async fn two_rolls(bonus: u32) -> u32 {
    let first = roll().await;
    let second = roll().await;
    first + second + bonus
}

#[explicit_fsm]
async fn reach(goal: u32) -> u32 {
    let mut total = 0;
    while total < goal {
        let face = roll().await;
        total += face;
    }
    total
}

#[explicit_fsm]
async fn fill(faces: &mut [u32]) {
    for face in faces {
        *face = roll().await;
    }
}

#[explicit_fsm]
async fn hand() -> [u32; 2] {
    let mut faces = [0; 2];
    fill(&mut faces).await;
    faces
}

#[explicit_fsm]
async fn bet(purse: &mut u32, pot: &mut u32) {
    *purse -= 10;
    roll().await;
    *pot += 10;
}

#[explicit_fsm]
async fn last_face(history: [u8; 1000]) -> u32 {
    let face = roll().await;
    face + u32::from(history[999])
}

/// Polls a machine until it is ready, and prints its state before and after each poll.
fn watch(machine: impl StateMachine<Output: Debug>) {
    let mut machine = Box::pin(machine);
    loop {
        let before = machine.state().name();
        let result = machine.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        println!("{before} -> {}: {result:?}", machine.state().name());
        if result.is_ready() {
            return;
        }
    }
}

fn cancel_the_bet() {
    let outcome = cancel::at_each_point(|trial| {
        let (mut purse, mut pot) = (100, 0);
        trial.run(bet(&mut purse, &mut pot));
        assert!(purse + pot == 100, "money is lost");
    });
    match outcome {
        Ok(points) => println!("safe to cancel at each of {} points", points.len()),
        Err(failure) => println!("{failure}"),
    }
}

/// Measures `two_rolls`, unless the executor finds that it would hang.
fn measure_two_rolls() -> String {
    let executor = Executor::new().on_diagnosis(|_| {});
    executor.spawn_future(two_rolls(1));
    if let Some(diagnosis) = executor.run().first() {
        return diagnosis.problem.to_string();
    }
    let run = measure(two_rolls(1));
    format!("output {}, {} polls, {} wakes, {} B", run.output, run.polls, run.wakes, run.size)
}

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("roll") => watch(roll()),
        Some("reach") => watch(reach(10)),
        Some("hand") => watch(hand()),
        Some("bet") => cancel_the_bet(),
        Some("last_face") => println!("{}", compare(|| last_face([0; 1000]))),
        Some("two_rolls") => println!("{}", measure_two_rolls()),
        _ => {
            eprintln!("name a step: roll, reach, hand, bet, last_face or two_rolls");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
