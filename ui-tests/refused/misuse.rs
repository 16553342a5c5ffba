//! The attribute in the wrong place, or with the wrong arguments.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::pin::Pin;

#[explicit_fsm]
struct NotAFunction;

#[explicit_fsm]
fn not_async() {}

trait Source {
    #[explicit_fsm]
    async fn without_a_body();
}

#[explicit_fsm]
#[explicit_fsm]
async fn twice() {}

#[explicit_fsm]
#[track_caller]
async fn tracks_its_caller() {}

#[explicit_fsm(fast)]
async fn unknown_argument() {}

#[explicit_fsm(opaque, opaque)]
async fn repeated_argument() {}

#[explicit_fsm(max_size)]
async fn budget_without_a_size() {}

#[explicit_fsm]
fn rewritten_by_another<'async_trait>() -> Pin<Box<dyn Future<Output = ()> + 'async_trait>> {
    Box::pin(std::future::ready(()))
}

fn main() {}
