//! Bodies that stable Rust rejects too, and that reach the attribute first.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod await_in_length {
use super::*;


#[explicit_fsm]
async fn run() { let _ = [0; ready(1).await]; }
}

mod let_here {
use super::*;


#[explicit_fsm]
async fn run() { if (let Some(_) = ready(Some(1)).await) {} }
}

mod unstable {
use super::*;


#[explicit_fsm]
async fn run() { let _: Option<u8> = try { ready(1).await }; }
}

fn main() {}
