//! Middleware whose `type Future` is an `async fn`, with no box: `cargo run --example tower_delay`.

use explicit_fsm::{StateMachine, explicit_fsm};
use std::convert::Infallible;
use std::future::{Ready, poll_fn, ready};
use std::pin::pin;
use std::task::{Context, Poll};
use std::time::Duration;
use tokio::time::{Sleep, sleep};
use tower_service::Service;

/// Waits, and then passes a request on.
struct Delay<S> {
    inner: S,
    time: Duration,
}

#[explicit_fsm(name = Delayed)]
async fn delayed<S: Service<R>, R>(
    nap: Sleep,
    mut service: S,
    request: R,
) -> Result<S::Response, S::Error> {
    nap.await;
    (service.call(request) as S::Future).await
}

impl<S: Service<R> + Clone, R> Service<R> for Delay<S> {
    type Response = S::Response;
    type Error = S::Error;
    type Future = Delayed<S, R>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(cx)
    }

    fn call(&mut self, request: R) -> Self::Future {
        // The future gets the service that is ready, and the clone stays.
        let clone = self.inner.clone();
        delayed(sleep(self.time), std::mem::replace(&mut self.inner, clone), request)
    }
}

#[derive(Clone)]
struct Shout;

impl Service<&str> for Shout {
    type Response = String;
    type Error = Infallible;
    type Future = Ready<Result<String, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: &str) -> Self::Future {
        ready(Ok(request.to_uppercase()))
    }
}

#[tokio::main]
async fn main() {
    let mut service = Delay { inner: Shout, time: Duration::from_millis(10) };
    let Ok(()) = poll_fn(|cx| service.poll_ready(cx)).await;
    let mut future = pin!(service.call("hello"));
    assert!(matches!(*future, Delayed::Start { request: "hello", .. }));
    let Ok(response) = poll_fn(|cx| {
        let poll = future.as_mut().poll(cx);
        println!("after a poll: {}", future.state().name());
        poll
    })
    .await;
    println!("{response}");
    assert_eq!(response, "HELLO");
}
