// `?` converts its error before the temporaries drop.
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Wrapped(#[expect(dead_code)] Noisy);
impl From<Noisy> for Wrapped {
    fn from(error: Noisy) -> Self {
        Self(eval("from", error))
    }
}
#[explicit_fsm]
async fn run(fails: bool) -> Result<usize, Wrapped> {
    let outcome = if fails { Err(noisy("error")) } else { Ok(noisy("value")) };
    let _after = noisy("after");
    pause("built").await;
    Ok(noisy("temporary").touch() + outcome?.inspect().await)
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}
