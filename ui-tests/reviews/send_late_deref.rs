#![allow(unused)]
use std::{cell::RefCell, ops::Deref, task::*, thread};
struct N {
    n: u32,
}
struct Local {
    owner: thread::ThreadId,
    log: RefCell<u64>,
    inner: N,
}
impl Deref for Local {
    type Target = N;
    fn deref(&self) -> &N {
        println!("the RefCell is used on its own thread: {}", self.owner == thread::current().id());
        *self.log.borrow_mut() += 1;
        &self.inner
    }
}
static KEEP: std::sync::atomic::AtomicPtr<Local> =
    std::sync::atomic::AtomicPtr::new(std::ptr::null_mut());
fn local() -> &'static Local {
    let l = Box::leak(Box::new(Local {
        owner: thread::current().id(),
        log: RefCell::default(),
        inner: N { n: 2 },
    }));
    std::hint::black_box(&KEEP).store(l, std::sync::atomic::Ordering::Relaxed);
    l
}
async fn once() -> u32 {
    let mut done = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut done, true) { Poll::Ready(3) } else { Poll::Pending }
    })
    .await
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u32 {
    let r = local();
    r.n.pow(once().await)
}
fn main() {
    let mut f = Box::pin(run());
    let _ = f.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    thread::spawn(move || {
        println!("{:?}", f.as_mut().poll(&mut Context::from_waker(Waker::noop())))
    })
    .join()
    .unwrap();
}
