//@ edition: 2021
// `writeln!` in a closure reads fields of `self`.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::fmt::Write;
struct S { name: String, rows: Vec<u8>, conf: std::sync::Arc<(u8,)> }
impl S {
#[explicit_fsm]
async fn go(&mut self) { let mut out = String::new(); pause("a").await; self.rows.iter().for_each(|r| { writeln!(out, "{} {} {}", self.name, r, self.conf.0).unwrap(); }); pause("b").await; record(out); } }
async fn run() { S { name: "n".into(), rows: vec![1], conf: Default::default() }.go().await }
fn main() { drive(run) }
