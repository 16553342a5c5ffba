// A format string names a binding in a guard, before another use.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
struct B<T>(std::marker::PhantomData<T>);
fn b<T>(_: &T) -> B<T> { B(std::marker::PhantomData) }
impl B<String> { fn pick(self, text: &String) -> &String { text } }
trait Fallback: Sized { fn pick(self, text: &String) -> &'static String { lasting() } }
impl<T> Fallback for B<T> {}
macro_rules! say { ($($t:tt)*) => { record(format!($($t)*)) } }
macro_rules! spelled { ((& $a:ident)) => { lasting() }; ($e:expr) => { $e }; }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap"); event(text.len());
    let pair = (Some(String::from("a")), String::from("b")); event(pair.1.len());
    pause("a").await;
    let r = spelled!((&text));
    let mut kept = lasting();
    match pair { (Some(a), _) if { say!("{a}"); kept = b(&a).pick(r); true } => drop(a), _ => {} }
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
