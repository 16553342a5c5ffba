// A macro imports the trait whose method moves a field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
struct F(Noisy);
impl F { fn eat(&self) {} }
mod m { pub trait Eat: Sized { fn eat(self) {} } impl Eat for super::F {} }
macro_rules! bring { () => { use m::Eat; } }
#[explicit_fsm]
async fn run() {
    let s = (F(noisy("a")), noisy("b"));
    pause("p").await;
    { bring!(); s.0.eat(); }
    pause("q").await;
}
fn main() { drive(run) }
