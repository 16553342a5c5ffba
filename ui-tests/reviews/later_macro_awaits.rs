// A block has a static, and a macro whose name later awaits.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::sync::atomic::*;
macro_rules! m { () => { event("m") } }
#[explicit_fsm]
async fn run() { { static N: AtomicUsize = AtomicUsize::new(0); N.store(5, Ordering::SeqCst); m!(); record(N.load(Ordering::SeqCst)); }
  { macro_rules! m { () => { pause("a").await } } m!(); } }
fn main() { drive(run) }
