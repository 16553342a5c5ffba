// With `boxed`, a future needs no type. Its output has the type of its use.
use explicit_fsm::explicit_fsm;
use std::rc::Rc;
use support::*;

async fn roll() -> u32 {
    step("roll", 4).await
}

async fn check(value: u32) -> Result<u32, String> {
    pause("check").await;
    if value > 4 { Err(format!("{value} is too high")) } else { Ok(value) }
}

#[explicit_fsm(name = TwoRolls, boxed)]
async fn two_rolls(bonus: Noisy) -> usize {
    let first: u32 = roll().await;
    let note: Noisy = noisy("note");
    let second: u32 = roll().await;
    (first + second) as usize + bonus.touch() + note.touch()
}

#[explicit_fsm(name = Checked, boxed)]
async fn checked(value: u32, last: Step<()>) -> Result<u32, String> {
    let first: u32 = check(value).await?;
    last.await;
    check(first + 1).await
}

async fn peek(shared: Rc<u32>, log: &Noisy) -> u32 {
    pause("peek").await;
    *shared + log.touch() as u32
}

#[explicit_fsm(name = Local, boxed(?Send))]
async fn local(shared: Rc<u32>, log: &Noisy) -> u32 {
    peek(shared, log).await
}

fn main() {
    drive(|| require_send(two_rolls(noisy("bonus"))));
    for value in [3, 4, 5] {
        drive(|| checked(value, pause("last")));
    }
    let log = noisy("log");
    drive(|| local(Rc::new(1), &log));
}
