// A macro infers the type that wraps a hidden `return`.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use std::cell::Cell;
use support::*;
thread_local!(static KEPT: Cell<Option<&'static str>> = Cell::new(None));
fn keep(s: &'static str) {
    KEPT.set(Some(s))
}
fn show() {
    if let Some(s) = KEPT.take() {
        record(format!("{:?}", s.as_bytes()))
    }
}
use ex::methods::*;
use explicit_fsm::expansion as ex;
use std::marker::PhantomData;
struct Out;
struct Tag<T>(PhantomData<T>);
impl<T> Clone for Tag<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Tag<T> {}
impl<T> Tag<T> {
    fn new() -> Self {
        Tag(PhantomData)
    }
    fn err(self) -> Result<T, ()> {
        Err(())
    }
}
struct Two<A, B>(Tag<A>, Tag<B>);
impl<T> Two<T, T> {
    fn pick(&self, r: &'static str) {
        keep(r)
    }
}
trait Other {
    fn pick(&self, _: &str) {}
}
impl<A, B> Other for Two<A, B> {}
macro_rules! ret { ($e:expr) => {{
    let wrapper = Tag::new();
    ex::step(ex::exit!(Result<Out, ()>, blank, or_tried), move |turn| { turn.hides_no_return(0u8); wrapper.err() });
    let out = Tag::new();
    if false { return out.err(); }
    Two(wrapper, out).pick($e);
}} }
#[explicit_fsm]
async fn inner() -> Result<Out, ()> {
    let s = String::from("hello world");
    let r = s.as_str();
    pause("a").await;
    ret!(r);
    Ok(Out)
}
async fn run() {
    let _ = inner().await;
    show()
}
fn main() {
    drive(run)
}
