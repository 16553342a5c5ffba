//! The functions of `docs/tutorial.md`. Run a step with `cargo run --example tutorial -- STEP`.

use explicit_fsm::executor::Executor;
use explicit_fsm::leaf::yield_once;
use explicit_fsm::{StateMachine, cancel, explicit_fsm};
use std::fmt::Debug;
use std::future::poll_fn;
use std::process::ExitCode;
use std::task::{Context, Poll, Waker};

#[explicit_fsm]
async fn roll() -> u32 {
    yield_once().await;
    4
}

#[explicit_fsm]
async fn two_rolls(bonus: u32) -> u32 {
    let first = roll().await;
    let second = roll().await;
    first + second + bonus
}

#[explicit_fsm]
async fn roll_again(at_least: u32) -> u32 {
    let face = roll().await;
    if face < at_least {
        return roll().await;
    }
    face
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
async fn wait_for_turn() {
    poll_fn(|_context| Poll::<()>::Pending).await;
}

#[explicit_fsm]
async fn last_face(history: [u8; 1000]) -> u32 {
    let face = roll().await;
    face + u32::from(history[999])
}

/// Polls a machine until it is ready, and tells its state before and after each poll.
fn watch(machine: impl StateMachine<Output: Debug>) -> String {
    let mut machine = Box::pin(machine);
    let mut lines = String::new();
    loop {
        let before = machine.state().name();
        let result = machine.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        lines += &format!("{before} -> {}: {result:?}\n", machine.state().name());
        if result.is_ready() {
            return lines;
        }
    }
}

fn cancel_the_bet() -> String {
    let outcome = cancel::at_each_point(|trial| {
        let (mut purse, mut pot) = (100, 0);
        trial.run(bet(&mut purse, &mut pot));
        assert!(purse + pot == 100, "money is lost");
    });
    format!("{}\n", outcome.expect_err("`bet` is not cancel-safe"))
}

fn lose_a_wake_up() -> String {
    let executor = Executor::new().on_diagnosis(|_| {});
    executor.spawn(wait_for_turn());
    executor.run().iter().map(|diagnosis| format!("{diagnosis}\n")).collect()
}

/// What a step prints.
pub fn output(step: &str) -> Option<String> {
    Some(match step {
        "roll" => watch(roll()),
        "two_rolls" => watch(two_rolls(1)),
        "roll_again" => watch(roll_again(5)),
        "reach" => watch(reach(10)),
        "hand" => watch(hand()),
        "bet" => cancel_the_bet(),
        "wait_for_turn" => lose_a_wake_up(),
        "last_face" => format!("{}\n", last_face([0; 1000]).layout()),
        _ => return None,
    })
}

fn main() -> ExitCode {
    let Some(text) = std::env::args().nth(1).and_then(|step| output(&step)) else {
        eprintln!(
            "name a step of docs/tutorial.md, such as `cargo run --example tutorial -- roll`"
        );
        return ExitCode::FAILURE;
    };
    print!("{text}");
    ExitCode::SUCCESS
}
