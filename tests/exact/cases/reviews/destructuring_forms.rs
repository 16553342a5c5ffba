// Each kind of pattern on the left of `=`, beside an await.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct P {
    a: Noisy,
    b: Noisy,
}
#[explicit_fsm]
async fn run() {
    let (mut x, mut y) = (noisy("x"), noisy("y"));
    let mut v = [noisy("v")];
    let p = P { a: noisy("a"), b: noisy("b") };
    P { b: x, .. } = p;
    pause("a").await;
    [_, y, ..] = step("arr", [noisy("0"), noisy("1"), noisy("2")]).await;
    (v[step("i", 0).await], _, x) = (noisy("n"), noisy("u"), noisy("m"));
    _ = y;
    _ = step("w", noisy("w")).await;
    () = pause("z").await;
}
fn main() {
    drive(run)
}
