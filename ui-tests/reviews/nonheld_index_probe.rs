#![allow(unused, nonstandard_style)]
use support::*;
struct A(u64);
struct K;
impl<'a> std::ops::Index<K> for &'a A {
    type Output = &'a A;
    fn index(&self, _: K) -> &&'a A {
        self
    }
}
static S: A = A(7);
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> u64 {
    let picker = Picker(noisy("picker"));
    let r: &A = &S;
    let p = picker.pick(&r[K]);
    pause("c").await;
    p.0
}
fn main() {
    drive(run)
}
