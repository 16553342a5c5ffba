//! The workloads whose polls are measured, each compiled with the attribute and without it.

use explicit_fsm::explicit_fsm;
use std::convert::Infallible;
use std::hint::black_box;
use std::pin::Pin;
use std::task::{Context, Poll};
use tower_service::Service;

/// Awaits in one run of a hot loop.
pub const ROUNDS: u64 = 100;

/// Pending `waits` times, then ready with `value`. The optimiser can see neither.
pub struct Leaf {
    value: u64,
    waits: u8,
}

pub fn ready(value: u64) -> Leaf {
    Leaf { value: black_box(value), waits: black_box(0) }
}

pub fn pending_once(value: u64) -> Leaf {
    Leaf { value: black_box(value), waits: black_box(1) }
}

impl Future for Leaf {
    type Output = u64;

    // The driver polls in a loop, so waking would only add the same cost to every future.
    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<u64> {
        if self.waits == 0 {
            return Poll::Ready(self.value);
        }
        self.waits -= 1;
        Poll::Pending
    }
}

/// The service at the bottom of a stack of middleware.
#[derive(Clone)]
pub struct Echo;

impl Service<u64> for Echo {
    type Response = u64;
    type Error = Infallible;
    type Future = Reply;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: u64) -> Reply {
        Reply(pending_once(request))
    }
}

pub struct Reply(Leaf);

impl Future for Reply {
    type Output = Result<u64, Infallible>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.0).poll(context).map(Ok)
    }
}

pub fn mix(a: u64, b: u64) -> u64 {
    a.rotate_left(5).wrapping_add(b)
}

macro_rules! workloads {
    ($module:ident $(, #[$attr:meta])?) => {
        pub mod $module {
            use super::*;

            $(#[$attr])?
            pub async fn straight_line(seed: u64) -> u64 {
                let a = pending_once(seed).await;
                let b = pending_once(mix(a, 1)).await;
                let c = pending_once(mix(a, b)).await;
                let d = pending_once(mix(b, c)).await;
                mix(mix(a, b), mix(c, d))
            }

            $(#[$attr])?
            pub async fn loop_ready(seed: u64, rounds: u64) -> u64 {
                let mut total = seed;
                for round in 0..rounds {
                    let value = ready(round).await;
                    total = mix(total, value);
                }
                total
            }

            $(#[$attr])?
            pub async fn loop_pending(seed: u64, rounds: u64) -> u64 {
                let mut total = seed;
                for round in 0..rounds {
                    let value = pending_once(round).await;
                    total = mix(total, value);
                }
                total
            }

            // The innermost level suspends four times; each resume walks all eight levels.
            $(#[$attr])?
            pub async fn level_1(seed: u64) -> u64 {
                let mut total = seed;
                for _ in 0..4 {
                    total = pending_once(mix(total, 1)).await;
                }
                total
            }

            $(#[$attr])?
            pub async fn level_2(seed: u64) -> u64 {
                mix(level_1(seed ^ 2).await, seed)
            }

            $(#[$attr])?
            pub async fn level_3(seed: u64) -> u64 {
                mix(level_2(seed ^ 3).await, seed)
            }

            $(#[$attr])?
            pub async fn level_4(seed: u64) -> u64 {
                mix(level_3(seed ^ 4).await, seed)
            }

            $(#[$attr])?
            pub async fn level_5(seed: u64) -> u64 {
                mix(level_4(seed ^ 5).await, seed)
            }

            $(#[$attr])?
            pub async fn level_6(seed: u64) -> u64 {
                mix(level_5(seed ^ 6).await, seed)
            }

            $(#[$attr])?
            pub async fn level_7(seed: u64) -> u64 {
                mix(level_6(seed ^ 7).await, seed)
            }

            $(#[$attr])?
            pub async fn nested_8(seed: u64) -> u64 {
                mix(level_7(seed ^ 8).await, seed)
            }

            // Little work a poll, so that a copy of the buffer between states stands out.
            $(#[$attr])?
            pub async fn buffer_4k(seed: u64) -> u64 {
                let mut buffer = [seed as u8; 4096];
                let mut at = pending_once(seed).await as usize % 4096;
                for round in 0..8 {
                    buffer[at] ^= round;
                    black_box(&mut buffer);
                    at = pending_once(at as u64 + 509).await as usize % 4096;
                }
                let last = pending_once(u64::from(buffer[at])).await;
                mix(last, u64::from(black_box(&buffer)[at / 2]))
            }

            // Moves, a conditional drop, drops at the end of a loop body and at return.
            $(#[$attr])?
            pub async fn strings(seed: u64) -> u64 {
                let prefix = String::from(black_box("key"));
                let spare = String::from(black_box("released on even seeds"));
                let mut kept = Vec::with_capacity(4);
                if pending_once(seed).await % 2 == 0 {
                    drop(spare);
                }
                for round in 0..4 {
                    let mut line = prefix.clone();
                    let note = String::from(black_box("note"));
                    let digit = pending_once(seed.wrapping_add(round)).await % 10;
                    line.push(char::from(b'0' + digit as u8));
                    black_box(&note);
                    if round % 2 == 0 {
                        kept.push(line);
                    }
                }
                let joined = kept.concat();
                pending_once(seed).await;
                black_box(&joined).bytes().fold(seed, |h, b| mix(h, b.into()))
            }
        }
    };
}

workloads!(rustc);
workloads!(machine, #[explicit_fsm]);
