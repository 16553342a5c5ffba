// The temporary that a pattern is matched against drops before those that made it.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let mut names = vec![noisy("only")];
    while let Some(ref _name) = (noisy("temporary").inspect().await, names.pop()).1 {
        pause("pass").await;
    }
    let mut names = vec![noisy("again")];
    while let Some(_name) = first(names.pop(), noisy("other").inspect().await) {
        pause("pass").await;
    }
}
fn first<T>(value: T, _: usize) -> T {
    value
}
fn main() {
    drive(run);
}
