// A macro evaluates its argument in a block that imports the trait whose method moves a field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct F(Noisy);
impl F { fn eat(&self) {} }
mod m { pub trait Eat: Sized { fn eat(self) {} } impl Eat for super::F {} }
macro_rules! with { ($e:expr) => {{ use m::Eat; $e }} }
#[explicit_fsm]
async fn run() {
    let s = (F(noisy("a")), noisy("b"));
    pause("p").await;
    with!(s.0.eat());
    pause("q").await;
}
fn main() { drive(run) }
