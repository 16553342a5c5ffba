// Only the lowered closure moves a field, which a later argument replaces.
// Only the lowered closure moves a value, ahead of an argument that borrows it and may panic.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::fmt::Display;
use support::*;
trait K {
    type V: Display + Z;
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

trait Z {
    fn z(&mut self);
}
impl Z for u8 {
    fn z(&mut self) {}
}
impl Z for String {
    fn z(&mut self) {
        *self = String::from("other")
    }
}
#[explicit_fsm]
async fn run() {
    let (text, k, z) = (String::new(), None, R(String::new()));
    let _keep = &z;
    let _v: &str = first(&text, &k, pause("a").await);
    let mut y = (make(&k), String::new());
    pause("b").await;
    z.c(move || record(&y.0), {
        Z::z(&mut y.0);
    });
}
fn main() {
    drive(run)
}
