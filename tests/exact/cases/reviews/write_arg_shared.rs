//@ edition: 2021
// `write!` in a closure reads a held value that is borrowed.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::fmt::Write;
#[explicit_fsm]
async fn run() { let mut out = String::new(); let mut name = String::new(); name.push('a'); pause("a").await; name.chars().for_each(|c| { write!(out, "{}{}", c, name).unwrap(); }); pause("b").await; record(out); record(name); }
fn main() { drive(run) }
