//! Some of the workloads in `polls.rs` and `named.rs`, as one would write them without `async`.

use crate::polls::{Echo, Leaf, mix, pending_once};
use std::ops::Range;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use tower_service::Service;

pub enum StraightLine {
    Start { seed: u64 },
    First { leaf: Leaf },
    Second { leaf: Leaf, a: u64 },
    Third { leaf: Leaf, a: u64, b: u64 },
    Fourth { leaf: Leaf, a: u64, b: u64, c: u64 },
    Done,
}

pub fn straight_line(seed: u64) -> StraightLine {
    StraightLine::Start { seed }
}

impl Future for StraightLine {
    type Output = u64;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<u64> {
        loop {
            *self = match *self {
                Self::Start { seed } => Self::First { leaf: pending_once(seed) },
                Self::First { ref mut leaf } => {
                    let a = ready!(Pin::new(leaf).poll(context));
                    Self::Second { leaf: pending_once(mix(a, 1)), a }
                }
                Self::Second { ref mut leaf, a } => {
                    let b = ready!(Pin::new(leaf).poll(context));
                    Self::Third { leaf: pending_once(mix(a, b)), a, b }
                }
                Self::Third { ref mut leaf, a, b } => {
                    let c = ready!(Pin::new(leaf).poll(context));
                    Self::Fourth { leaf: pending_once(mix(b, c)), a, b, c }
                }
                Self::Fourth { ref mut leaf, a, b, c } => {
                    let d = ready!(Pin::new(leaf).poll(context));
                    *self = Self::Done;
                    return Poll::Ready(mix(mix(a, b), mix(c, d)));
                }
                Self::Done => panic!("polled after completion"),
            };
        }
    }
}

pub struct LoopPending {
    total: u64,
    rounds: Range<u64>,
    leaf: Option<Leaf>,
}

pub fn loop_pending(seed: u64, rounds: u64) -> LoopPending {
    LoopPending { total: seed, rounds: 0..rounds, leaf: None }
}

impl Future for LoopPending {
    type Output = u64;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<u64> {
        loop {
            if let Some(leaf) = &mut self.leaf {
                let value = ready!(Pin::new(leaf).poll(context));
                self.total = mix(self.total, value);
            }
            self.leaf = self.rounds.next().map(pending_once);
            if self.leaf.is_none() {
                return Poll::Ready(self.total);
            }
        }
    }
}

pin_project_lite::pin_project! {
    #[project = DelayedRef]
    #[project_replace = DelayedOwned]
    pub enum Delayed<S: Service<R>, R> {
        Nap { #[pin] nap: Leaf, service: S, request: R },
        Call { #[pin] reply: S::Future },
        Done,
    }
}

impl<S: Service<R>, R> Future for Delayed<S, R> {
    type Output = Result<S::Response, S::Error>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        loop {
            match self.as_mut().project() {
                DelayedRef::Nap { nap, .. } => {
                    ready!(nap.poll(context));
                    let DelayedOwned::Nap { mut service, request, .. } =
                        self.as_mut().project_replace(Self::Done)
                    else {
                        unreachable!()
                    };
                    self.set(Self::Call { reply: service.call(request) });
                }
                DelayedRef::Call { reply } => {
                    let response = ready!(reply.poll(context));
                    self.set(Self::Done);
                    return Poll::Ready(response);
                }
                DelayedRef::Done => panic!("polled after completion"),
            }
        }
    }
}

pub fn middleware(seed: u64) -> Delayed<Echo, u64> {
    Delayed::Nap { nap: pending_once(seed), service: Echo, request: seed }
}
