#![allow(unused, nonstandard_style)]
use support::*;
struct G;
impl Drop for G {
    fn drop(&mut self) {
        record("drop G")
    }
}
macro_rules! look {
    ($e:expr) => {{
        let _r = &$e;
    }};
}
use look as anyhow;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let g = G;
    pause("a").await;
    anyhow!(g);
    pause("b").await;
}
fn main() {
    drive(run)
}
