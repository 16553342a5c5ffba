// A move closure imports a unit struct and matches a held box's field against it, so it captures nothing.
use explicit_fsm::explicit_fsm;
use support::*;
mod marks {
    pub struct Ready;
}
#[explicit_fsm]
async fn run() {
    let pair = Box::new((marks::Ready, noisy("a")));
    pause("first").await;
    let name = pair.1.name();
    let _check = move || {
        use marks::Ready;
        match pair.0 {
            Ready => {}
        }
    };
    event(name);
    pause("second").await;
}
fn main() {
    drive(run)
}
