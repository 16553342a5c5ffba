// A proc macro names a variable only in unreachable code, which settles a type that picks a method.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Tag<T>(std::marker::PhantomData<T>);
impl<T> Tag<T> {
    fn is(&self, _: &T) {}
}
impl Tag<&u8> {
    fn pick(&self) -> &str {
        "inherent"
    }
}
trait Fallback {
    fn pick(&self) -> &str {
        "fallback"
    }
}
impl<T> Fallback for T {}

#[explicit_fsm]
async fn run() {
    let x: &u8 = &1;
    pause("a").await;
    let tag = explicit_fsm_test_attributes::tag_of_x!();
    record(tag.pick());
}
fn main() {
    drive(run)
}
