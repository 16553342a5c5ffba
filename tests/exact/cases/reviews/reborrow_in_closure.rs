// A macro in a closure reborrows a held `&mut`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn bump(v: &mut Vec<u8>) { v.push(1) }
macro_rules! call { ($f:expr, $a:expr) => { $f($a) } }
#[explicit_fsm]
async fn go(v: &mut Vec<u8>) { pause("a").await; (0..2).for_each(|_| call!(bump, v)); pause("b").await; record(v.len()); }
async fn run() { go(&mut vec![]).await }
fn main() { drive(run) }
