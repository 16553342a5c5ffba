// Two patterns move different parts of one value.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(flag: bool) {
    let both = (flag.then(|| noisy("left")), Ok::<_, Noisy>((noisy("a"), noisy("b"))));
    if let (Some(left), _) = both {
        left.close().await;
    }
    if let Ok((a, _)) = both.1 {
        a.close().await;
    }
    pause("end").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}
