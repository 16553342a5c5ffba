// A guarded pattern binds the name of its held scrutinee.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
enum M { Data { msg: String, id: u8 }, Other(String) }
#[explicit_fsm]
async fn run() { let msg = M::Data { msg: String::from("m"), id: 1 }; let _ = &msg; pause("a").await;
  match msg { M::Data { msg, id } if id > 0 => { record(msg) } _ => {} } pause("b").await; }
fn main() { drive(run) }
