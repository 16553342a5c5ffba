// A struct update from a held base is negated where a number is expected.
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
struct S { a: u8, b: Noisy }
impl std::ops::Neg for S { type Output = u8; fn neg(self) -> u8 { self.a } }
#[explicit_fsm]
async fn run() {
    let base = S { a: 1, b: noisy("b") };
    let r = &base;
    pause("a").await;
    record(format!("{}", r.a));
    let n: u8 = -S { a: 2, ..base };
    pause("z").await;
    record(format!("{n}"));
}
fn main() { drive(run) }
