// A braced macro in the tail of a body expands as an expression, not as statements.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;


struct V(u64);
impl std::ops::Neg for V { type Output = u64; fn neg(self) -> u64 { 1 } }
impl std::ops::Sub<V> for () { type Output = u64; fn sub(self, _: V) -> u64 { 2 } }
macro_rules! minus { () => { {} - V(0) }; }
#[explicit_fsm]
async fn run() -> u64 {
    pause("a").await;
    minus! {}
}
fn main() { drive(run); }
