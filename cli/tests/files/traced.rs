//! Functions that the tests both run and show. `laps-release.json` has the lines of `laps`.

use explicit_fsm::{explicit_fsm, leaf};
use std::future::ready;

#[explicit_fsm]
pub async fn laps() {
    for _ in 0..2 {
        leaf::pending_times(2).await;
    }
}

#[explicit_fsm]
pub async fn roll() {
    for _ in 0..2 {
        ready(()).await;
    }
    leaf::pending_times(2).await;
    tail().await;
}

/// Ends at the await with the number `stop`: by `?`, by `return`, by a panic, or in either way.
#[explicit_fsm]
pub async fn exits(stop: u32) -> Option<u32> {
    ready((stop != 1).then_some(())).await?;
    if step(stop).await == 2 {
        return Some(2);
    }
    assert!(step(stop).await != 3, "the third step fails");
    if step(stop).await.checked_sub(1)? == 3 {
        return None;
    }
    step(stop).await.checked_sub(1)?;
    step(stop).await.checked_sub(1)?;
    tail().await;
    Some(stop)
}

#[explicit_fsm]
pub async fn hurry() {
    for _ in 0..100 {
        step(1).await;
        ready(()).await;
    }
}

pub struct A;
pub struct B;
pub struct Twin;

impl A {
    #[explicit_fsm]
    pub async fn run(&self) {
        step(1).await;
        step(2).await;
    }
}

impl B {
    pub async fn run(&self, first: bool) -> u32 {
        if first { step(1).await } else { step(2).await }
    }
}

impl Twin {
    pub async fn run(&self) {
        step(3).await;
        step(4).await;
    }
}

fn step(number: u32) -> impl Future<Output = u32> {
    ready(number)
}

fn tail() -> impl Future<Output = ()> {
    leaf::yield_once()
}
