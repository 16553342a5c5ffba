// Only hygiene tells a binding in a guard from a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct Fake(Noisy);
impl Fake { fn ptr(&self) -> *mut u64 { let mut gone = Box::new(0); &raw mut *gone } }
fn check(n: &u64, _: &Fake) -> bool { record(*n); true }
macro_rules! define { ($n:ident) => {
#[explicit_fsm]
async fn run() {
    let $n = eval("n", 7u64);
    let r = &$n;
    let pair = (Fake(noisy("fake")), noisy("other"));
    pair.1.touch();
    pause("a").await;
    match pair { (s, _) if check(&$n, &s) => drop(s), _ => {} }
    pause("b").await;
} } }
define!(s);
fn main() { drive(run) }
