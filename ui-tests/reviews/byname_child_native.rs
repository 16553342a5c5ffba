// In a macro's future, a macro that takes a name hands out a closure that borrows that future.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
type F<'a> = Box<dyn Fn() -> usize + 'a>;
macro_rules! id { ($e:expr) => { $e } }
macro_rules! second { ($n:ident, $e:expr) => {{ $n.touch(); $e }} }
macro_rules! lazy { ($e:expr) => { || $e } }

#[explicit_fsm]
async fn run() { let text = String::from("some text"); let log = noisy("l"); let g = step("a", id!({ let f = lazy!(text.len()); second!(log, std::convert::identity(f)) })).await; step("c", [1u64; 8]).await; record(g() + text.len()); log.touch(); }
fn main() { drive(run) }
