// After a variable of an empty type, a macro gives a value that is not Send for an expression, and a number for a name.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use std::{
    rc::Rc,
    task::{Context, Waker},
    thread,
};
use support::*;
static AWAY: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
struct Local(Rc<u8>, thread::ThreadId);
impl Local {
    fn new() -> Self {
        Self(Rc::new(1), thread::current().id())
    }
    fn get(&self) -> u8 {
        0
    }
}
impl Drop for Local {
    fn drop(&mut self) {
        AWAY.store(self.1 != thread::current().id(), std::sync::atomic::Ordering::SeqCst)
    }
}
static READY: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
async fn forever() {
    READY.store(true, std::sync::atomic::Ordering::SeqCst);
    std::future::pending().await
}
macro_rules! get {
    ($x:ident . 0) => {
        0u8
    };
    ($e:expr) => {
        Local::new()
    };
}
#[explicit_fsm]
async fn run() {
    let failure: std::convert::Infallible;
    if let Err(error) = u64::try_from(1u8) {
        failure = error;
        async {}.await;
        record(failure);
    }
    async {}.await;
    let x = (1,);
    let held = get!(x.0);
    forever().await;
    let _ = (&x, &held);
}
fn main() {
    let mut future = Box::pin(run());
    while future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending()
        && !READY.load(std::sync::atomic::Ordering::SeqCst)
    {}
    thread::spawn(move || drop(future)).join().unwrap();
    record(format!("an Rc dropped on another thread: {AWAY:?}"));
}
