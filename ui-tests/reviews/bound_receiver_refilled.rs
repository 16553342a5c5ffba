// An assignment in parentheses refills a receiver that its call has moved.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::rc::Rc;
use support::*;
trait K {
    type V<'a>: Copy + std::fmt::Display;
    fn v<'a>(s: &'a String) -> Self::V<'a>;
}
impl K for &str {
    type V<'a> = &'static str;
    fn v<'a>(_: &'a String) -> &'static str {
        "static"
    }
}
impl K for &String {
    type V<'a> = &'a str;
    fn v<'a>(s: &'a String) -> &'a str {
        s
    }
}
fn first<T: K>(a: T, _: &Option<T>, _: ()) -> T {
    a
}
fn make<'a, T: K>(_: &Option<T>, s: &'a String) -> T::V<'a> {
    T::v(s)
}
fn heap() -> String {
    String::from("some text on the heap, long enough")
}
struct R(String);
impl R {
    fn c(&self, f: impl FnOnce(), _: ()) {
        f()
    }
}
struct G<'a>(&'a str);
impl Drop for G<'_> {
    fn drop(&mut self) {
        record(self.0.to_string());
    }
}
impl G<'_> {
    fn m(self, _: ()) {}
    fn c(self, _: (), _: impl FnOnce()) {}
    fn r(&self, _: ()) {}
}
macro_rules! set {
    ($a:expr, $b:expr) => {
        $a = $b
    };
}
#[explicit_fsm]
async fn run() {
    let (text, k) = (String::new(), None);
    let _v: &str = first(&text, &k, pause("a").await);
    let mut a = heap();
    let mut x = G("x");
    pause("b").await;
    x.m({
        pause("c").await;
        (x) = G(make(&k, &a));
    });
    a = String::new();
    pause("d").await;
    record(&a);
}
fn main() {
    drive(run)
}
