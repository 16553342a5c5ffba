// Futures that are not `Send` take turns on a `LocalSet`.
use explicit_fsm::explicit_fsm;
use std::cell::RefCell;
use std::rc::Rc;
use support::*;
use tokio::task::{LocalSet, yield_now};

#[explicit_fsm]
async fn append(name: Noisy, shared: Rc<RefCell<String>>) {
    for round in 0..3 {
        shared.borrow_mut().push_str(&format!("{name}{round} "));
        yield_now().await;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (tasks, shared) = (LocalSet::new(), Rc::default());
    for name in ["a", "b"] {
        tasks.spawn_local(append(noisy(name), Rc::clone(&shared)));
    }
    tasks.await;
    record(format_args!("{shared:?}, {} owner", Rc::strong_count(&shared)));
}
