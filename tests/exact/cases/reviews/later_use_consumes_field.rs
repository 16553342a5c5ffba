// A use after an await in the same inner block imports the trait that moves a field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct F(Noisy);
impl F { fn eat(&self) {} }
mod m { pub trait Eat: Sized { fn eat(self) {} } impl Eat for super::F {} }
#[explicit_fsm]
async fn run() {
    let s = (F(noisy("a")), noisy("b"));
    pause("p").await;
    { s.0.eat(); pause("r").await; use m::Eat; }
    pause("q").await;
}
fn main() { drive(run) }
