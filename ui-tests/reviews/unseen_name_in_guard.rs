// A macro uses a binding unseen in the guard of a held scrutinee.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
struct B<T>(std::marker::PhantomData<T>);
fn b<T>(_: &T) -> B<T> { B(std::marker::PhantomData) }
impl B<String> { fn pick(self, _: &String) -> &'static String { lasting() } }
trait Fallback: Sized { fn pick(self, text: &String) -> &String { text } }
impl<T> Fallback for B<T> {}
macro_rules! of { (.$n:ident) => { b(&$n) } }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap"); event(text.len());
    let pair = (Some(String::from("a")), String::from("b")); event(pair.1.len());
    pause("a").await;
    let mut kept = lasting();
    match pair { (Some(a), _) if { kept = of!(.a).pick(&text); true } => drop(a), _ => {} }
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
