// An inner import must not change what an outer one means to a lifted function.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
mod m { pub trait Near { fn who(self) -> &'static str; } impl Near for u8 { fn who(self) -> &'static str { "m" } } }
mod o { pub trait Near { fn who(self) -> &'static str; } impl Near for u8 { fn who(self) -> &'static str { "o" } } }
#[explicit_fsm]
async fn run() {
{ use m::Near as _; { use o as m; fn helper() -> &'static str { 1u8.who() } pause("a").await; event(helper()); } }
}
fn main() { drive(run) }
