//! The workloads of `polls.rs` that borrow nothing across an await, and one of tower, in the plain form.

use crate::polls::{Echo, Leaf, mix, pending_once, ready};
use explicit_fsm::explicit_fsm;
use std::hint::black_box;
use tower_service::Service;

#[explicit_fsm(name = StraightLine)]
pub async fn straight_line(seed: u64) -> u64 {
    let a = (pending_once(seed) as Leaf).await;
    let b = (pending_once(mix(a, 1)) as Leaf).await;
    let c = (pending_once(mix(a, b)) as Leaf).await;
    let d = (pending_once(mix(b, c)) as Leaf).await;
    mix(mix(a, b), mix(c, d))
}

#[explicit_fsm(name = LoopReady)]
pub async fn loop_ready(seed: u64, rounds: u64) -> u64 {
    let mut total = seed;
    for round in 0..rounds {
        let value = (ready(round) as Leaf).await;
        total = mix(total, value);
    }
    total
}

#[explicit_fsm(name = LoopPending)]
pub async fn loop_pending(seed: u64, rounds: u64) -> u64 {
    let mut total = seed;
    for round in 0..rounds {
        let value = (pending_once(round) as Leaf).await;
        total = mix(total, value);
    }
    total
}

#[explicit_fsm(name = Strings)]
pub async fn strings(seed: u64) -> u64 {
    let prefix: String = String::from(black_box("key"));
    let spare: String = String::from(black_box("released on even seeds"));
    let mut kept: Vec<String> = Vec::with_capacity(4);
    if (pending_once(seed) as Leaf).await % 2 == 0 {
        drop(spare);
    }
    for round in 0..4_u64 {
        let mut line: String = prefix.clone();
        let note: String = String::from(black_box("note"));
        let digit = (pending_once(seed.wrapping_add(round)) as Leaf).await % 10;
        line.push(char::from(b'0' + digit as u8));
        black_box(&note);
        if round % 2 == 0 {
            kept.push(line);
        }
    }
    let joined: String = kept.concat();
    (pending_once(seed) as Leaf).await;
    black_box(&joined).bytes().fold(seed, |h, b| mix(h, b.into()))
}

/// The future of `examples/tower_delay.rs`.
#[explicit_fsm(name = Delayed)]
pub async fn delayed<S: Service<R>, R>(
    nap: Leaf,
    mut service: S,
    request: R,
) -> Result<S::Response, S::Error> {
    nap.await;
    (service.call(request) as S::Future).await
}

pub fn middleware(seed: u64) -> Delayed<Echo, u64> {
    delayed(pending_once(seed), Echo, seed)
}
