// A macro rebinds a binding in the guard of a held scrutinee.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
macro_rules! bind { (.$n:ident, $v:expr) => { let $n = $v; }; }
struct P(Noisy); impl P { fn call<R>(&self, f: impl FnOnce() -> R) -> R { f() } }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap"); event(text.len());
    let pair = (Some(&text), noisy("b"), noisy("c")); pair.1.touch();
    pause("a").await;
    let mut kept = lasting();
    match pair { (Some(a), n, _) if { bind!(.a, lasting()); kept = a; true } => drop(n), _ => {} }
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
