// Items in a block that awaits call a method of a trait that the block imports.
#![allow(unused)]
use explicit_fsm::explicit_fsm; use support::*;
mod m { pub trait Near { fn who(self) -> &'static str; } impl Near for u8 { fn who(self) -> &'static str { "near" } } }
trait Far { fn who(&self) -> &'static str; }
impl Far for u8 { fn who(&self) -> &'static str { "far" } }
#[explicit_fsm]
async fn run() {
    {
        use m::Near;
        fn helper() -> &'static str { 1u8.who() }
        fn tail() -> usize { let _local = noisy("local"); noisy("temporary").touch() }
        struct Asker;
        impl Asker { const ASK: fn() -> &'static str = || 1u8.who(); fn ask(&self) -> &'static str { 1u8.who() } }
        static ASK: fn() -> &'static str = || 1u8.who();
        pause("a").await;
        event(format!("{} {} {} {} {}", helper(), Asker.ask(), (Asker::ASK)(), ASK(), tail()));
    }
}
fn main() { drive(run) }
