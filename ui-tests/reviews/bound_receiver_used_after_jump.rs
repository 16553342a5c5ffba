// Only the lowered call moves its receiver, which is used after the arguments are left.
// Only the lowered call moves its receiver, which an argument still borrows.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
struct G<'a>(&'a String);
impl Drop for G<'_> {
    fn drop(&mut self) {
        record(self.0.as_str());
    }
}
struct X<T>(String, Option<T>);
impl X<&str> {
    fn m(&self, _: ()) {}
    fn c(&self, _: (), _: impl FnOnce()) {}
}
impl X<&String> {
    fn m(self, _: ()) {}
    fn c(self, _: (), _: impl FnOnce()) {}
}
fn first<T>(a: T, _: &X<T>, _: ()) -> T {
    a
}

#[explicit_fsm]
async fn run() {
    let text = String::new();
    let x = X(String::from("some text on the heap"), None);
    let _v: &str = first(&text, &x, pause("a").await);
    'a: {
        x.m({
            pause("b").await;
            if eval("c", true) {
                break 'a;
            }
        });
        return;
    }
    record(&x.0);
}
fn main() {
    drive(run)
}
