// A macro under a known name makes a closure that captures what a held reference points at.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
type Lazy<'a> = Box<dyn Fn() -> usize + 'a>;
macro_rules! lazy {
    ($e:expr) => {
        Box::new(|| $e) as Lazy
    };
}
fn id<T>(t: T) -> T {
    t
}
use lazy as json;
#[explicit_fsm]
async fn run() {
    let (s1, s2) = (String::from("a"), String::from("abc"));
    let mut t = id(&s1);
    let p = &t;
    pause("a").await;
    record(p.len());
    {
        let f = json!(String::len(&*t));
        t = &s2;
        record(f());
    }
    pause("b").await;
    record(t.len());
}
fn main() {
    drive(run)
}
