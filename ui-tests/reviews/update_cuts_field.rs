// The copy types the fields of a probed struct update by a hint, which is cut off from the open type of the base.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Inner(u64);
struct Outer(Box<Inner>);
static FIXED: Inner = Inner(7);
fn outer() -> Outer { Outer(Box::new(Inner(1))) }
fn lasting() -> &'static Outer { static O: std::sync::OnceLock<Outer> = std::sync::OnceLock::new(); O.get_or_init(outer) }
impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }
impl<'a> std::ops::Not for &'a Outer { type Output = &'static Inner; fn not(self) -> &'static Inner { &FIXED } }
impl<'a> std::ops::Not for &'a Inner { type Output = &'a Inner; fn not(self) -> &'a Inner { self } }
macro_rules! spelled { ((& $a:ident)) => { lasting() }; ($e:expr) => { $e }; }
#[derive(Debug)]
struct S<T> { a: Option<T>, b: Box<u8> }
fn both<T>() -> (Vec<T>, S<T>) { (Vec::new(), S { a: None, b: Box::new(0) }) }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let (mut other, base) = both();
    let r = &base;
    pause("a").await;
    record(format!("{}", r.b));
    let kept = S { a: { other.push(&FIXED); Some(!match 0 { _ => spelled!((&a)) }) }, ..base };
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() { drive(run) }
