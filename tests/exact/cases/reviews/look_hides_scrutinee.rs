// A binding that a guard reads has the name of the held scrutinee.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
struct B<T>(std::marker::PhantomData<T>);
fn ty<T>(_: &T) -> B<T> { B(std::marker::PhantomData) }
impl B<String> { fn pick(self, _: &String) -> &'static String { lasting() } }
trait Fallback: Sized { fn pick(self, text: &String) -> &String { text } }
impl<T> Fallback for B<T> {}
struct A(String);
impl A { fn ptr<'a>(&self) -> *mut (Option<A>, &'a mut String, String) { std::ptr::null_mut() } }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap"); event(text.len());
    let a = (Some(A(String::from("a"))), String::from("b"), String::from("c")); event(a.1.len());
    pause("a").await;
    let mut kept = lasting();
    match a { (Some(a), b, _) if { kept = ty(&b).pick(&text); true } => drop(a), _ => {} }
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
