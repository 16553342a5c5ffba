// The copy assigns through `identity`, which cuts an open expected type off from its variable.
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
fn pair<T>() -> Option<(T, T)> { None }
#[explicit_fsm]
async fn run() {
    let a = outer();
    let mut kept = pair();
    pause("a").await;
    kept = { if false { kept = Some((&FIXED, &FIXED)); } Some((&FIXED, !match 0 { _ => spelled!((&a)) })) };
    drop(a);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() { drive(run) }
