// A macro rebinds a binding in a guard that awaits.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
macro_rules! bind { (.$n:ident, $v:expr) => { let $n = $v; }; }
struct P(Noisy); impl P { fn call<R>(&self, f: impl FnOnce() -> R) -> R { f() } }
#[explicit_fsm]
async fn run() {
    match Some(1) { Some(a) if step("g", true).await && { bind!(.a, 2); record(a); true } => {} _ => {} }
}
fn main() { drive(run) }
