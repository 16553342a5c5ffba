// The temporaries of an assignment and of a destructuring one end where rustc ends them.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> usize {
    let (a, b);
    let _ = (
        a = noisy("first").touch(),
        (b, _) = (noisy("second").touch(), noisy("rest")),
        pause("last").await,
    );
    a + b
}
fn main() {
    drive(run);
}
