// Only the lowered closure moves a value, ahead of an argument that borrows it and may panic.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::fmt::Display;
use support::*;
trait K {
    type V: Display;
    fn v() -> Self::V;
}
impl K for &str {
    type V = u8;
    fn v() -> u8 {
        1
    }
}
impl K for &String {
    type V = String;
    fn v() -> String {
        "some text on the heap".into()
    }
}
fn first<T: K>(a: T, _: &Option<T>, _: ()) -> T {
    a
}
fn make<T: K>(_: &Option<T>) -> T::V {
    T::v()
}
struct R(String);
impl R {
    fn c(&self, _: impl FnOnce(), _: ()) {}
}
struct G<'a, T: Display>(&'a T);
impl<T: Display> Drop for G<'_, T> {
    fn drop(&mut self) {
        record(self.0);
    }
}

#[explicit_fsm]
async fn run() {
    let (text, k, z) = (String::new(), None, R(String::new()));
    let _keep = &z;
    let _v: &str = first(&text, &k, pause("a").await);
    let y = make(&k);
    let g = G(&y);
    pause("b").await;
    z.c(move || record(&y), {
        event("e");
        drop(g)
    });
}
fn main() {
    drive(run)
}
