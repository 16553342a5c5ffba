// A unit struct is called `name`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
struct name; impl Drop for name { fn drop(&mut self) { record("drop name") } }
fn mk() -> name { name }
struct R(Noisy); impl R { fn go<T>(self, t: T) { record("go") } fn t(&self) {} }
#[explicit_fsm]
async fn run() { let r = R(noisy("r")); r.t(); pause("a").await; r.go(mk()); pause("b").await; }
fn main() { drive(run) }
