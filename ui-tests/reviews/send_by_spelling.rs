#![allow(unused)]
use std::{
    pin::Pin,
    rc::Rc,
    task::{Context, Waker},
};
use support::*;
thread_local!(static RC: Rc<u8> = Rc::new(1));
struct Where(Rc<u8>, std::thread::ThreadId);
impl Drop for Where {
    fn drop(&mut self) {
        println!("Rc dropped on its own thread: {}", self.1 == std::thread::current().id());
    }
}
macro_rules! get {
    ($x:ident . 0) => {
        0u8
    };
    ($e:expr) => {
        Where(RC.with(Rc::clone), std::thread::current().id())
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = (1,);
    let held = get!(x.0);
    std::future::pending::<()>().await;
    let _ = (&x, &held);
}
fn main() {
    let mut f = Box::pin(run());
    let _ = f.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    std::thread::spawn(move || drop(f)).join().unwrap();
    println!("end");
}
