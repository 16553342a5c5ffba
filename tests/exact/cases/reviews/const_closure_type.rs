// A constant with a closure has one type on both sides of an await.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
use std::any::Any;
#[explicit_fsm]
async fn run() { { const C: &(dyn Any + Sync) = &|| 1; let a = (*C).type_id(); pause("a").await; record(a == (*C).type_id()); } }
fn main() { drive(run) }
