// Only the lowered call holds a receiver that is not `Send`.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use std::{
    future::{pending, ready},
    rc::Rc,
    task::{Context, Waker},
    thread,
};
use support::*;
thread_local!(static RC: Rc<u8> = Rc::new(1));
struct Local(Rc<u8>, thread::ThreadId);
impl Drop for Local {
    fn drop(&mut self) {
        record(format!("Rc dropped on its own thread: {}", self.1 == thread::current().id()));
    }
}
trait Eat: Sized {
    fn eat(self, _: ()) {}
}
impl<T> Eat for T {}
macro_rules! get {
    ($x:ident . 0) => {
        0u8
    };
    ($e:expr) => {
        Local(RC.with(Rc::clone), thread::current().id())
    };
}

#[explicit_fsm]
async fn run() {
    let x = (1,);
    let held = get!(x.0);
    held.eat(pending().await);
    let _ = &x;
}

fn main() {
    record("start");
    let mut f = Box::pin(run());
    let _ = f.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    thread::spawn(move || drop(f)).join().unwrap();
}
