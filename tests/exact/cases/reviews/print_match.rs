//@ edition: 2021
// In `println!`, the tail of an arm locks its binding.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
use std::sync::Mutex;

#[explicit_fsm]
async fn run() { let r: Result<Mutex<u8>, (Noisy, Noisy)> = Ok(Mutex::new(1)); let k = r.is_ok(); pause("p").await; println!("{}", match r { Ok(m) => { *m.lock().unwrap() } Err((a, _)) => 0 }); pause("q").await; }
fn main() { drive(run) }
