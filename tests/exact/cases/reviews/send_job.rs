// A call in the last step sends a macro's closure.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::sync::mpsc::{channel, Sender};
type Job = Box<dyn Fn() -> usize>;
macro_rules! job { ($e:expr) => { Box::new(|| $e) } }
#[inline(never)] fn scribble() { std::hint::black_box([0x41u8; 4096]); }
#[explicit_fsm]
async fn inner(name: &'static str, tx: Sender<Job>) { tx.send(job!(0)).unwrap(); assert!(!name.is_empty()); step("a", &name).await; tx.send(job!(name.len())).unwrap(); }
async fn run() { let (tx, rx) = channel(); inner("hello", tx).await; scribble(); for job in rx { record(job()); } }
fn main() { drive(run) }