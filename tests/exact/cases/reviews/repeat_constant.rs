// Arrays repeat a constant with a destructor before an await.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct G;
impl Drop for G {
    fn drop(&mut self) {
        record("drop g")
    }
}
const C: G = G;
#[explicit_fsm]
async fn run() {
    ([C; 2], [const { G }; 0], [C; 0], pause("a").await);
    [G; 1].into_iter().count() + step("b", 1).await;
}
fn main() {
    drive(run)
}
