// A format string names a held value that its statement has used before.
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
    let a = noisy("first"); a.touch();
    let a = String::from("a"); event(a.len());
    pause("a").await;
    let r = spelled!((&text));
    let (kept, _) = (b(&a).pick(r), say!("{a}"));
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
