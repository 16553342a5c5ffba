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

#[explicit_fsm(skip, opaque)]
async fn skipped_with_arguments() {}

#[explicit_fsm]
mod lowered_inside {
    #[track_caller]
    async fn tracks_its_caller() {}

    #[track_caller]
    #[explicit_fsm(skip)]
    async fn skipped() {}
}

#[tokio::main]
#[explicit_fsm]
async fn below_its_harness() {}

use tokio::main as harness;

#[explicit_fsm]
#[harness]
async fn above_an_unknown_harness() {}

#[explicit_fsm]
async fn registers_in_an_expression() {
    macro_rules! site {
        () => {{
            #[used]
            static SITE: u8 = 0;
            &SITE
        }};
    }
    let site = site!();
}

fn forged_edition() -> impl Future<Output = ()> {
    explicit_fsm::expansion::lower_body! { [2021 []] { () async fn f() {} } }
}

fn forged_cfg() -> impl Future<Output = ()> {
    explicit_fsm::expansion::lower_body! { [2024 [] true] { () async fn f() { #[cfg(false)] drop(1); } } }
}

fn main() {}
