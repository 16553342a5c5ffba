// A closure argument moves a variable of no size that a macro declared.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Token;
impl Drop for Token {
    fn drop(&mut self) {
        record("drop token")
    }
}
macro_rules! declare {
    ($n:ident) => {
        let $n = Token;
    };
}
#[explicit_fsm]
async fn run() {
    let mut o = Some(noisy("o"));
    o.as_mut();
    if step("a", true).await {
        declare!(t);
        let k = 1;
        o.map(|n| {
            drop(t);
            k
        });
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
