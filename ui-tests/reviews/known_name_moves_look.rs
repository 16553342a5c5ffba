// A macro under a known name would move the pointer through which a guard sees a binding.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! job { ($e:expr) => { Box::new(move || $e) as Box<dyn Fn() -> usize> } }
use job as json;

#[explicit_fsm]
async fn make() -> Box<dyn Fn() -> usize> {
    let mut f = None;
    let pair = (7usize, noisy("n"));
    pair.1.touch();
    pause("z").await;
    match pair {
        (a, b)
            if {
                f = Some(json!(a + 1));
                true
            } =>
        {
            drop(b)
        }
        _ => {}
    }
    f.unwrap()
}
async fn run() {
    let f = Box::pin(make()).await;
    record(f());
}
fn main() {
    drive(run)
}
