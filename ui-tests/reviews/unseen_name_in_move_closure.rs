// A macro uses a held value unseen in a closure that takes one field.
#![allow(warnings)]
use explicit_fsm::explicit_fsm; use support::*;
fn lasting() -> &'static String { Box::leak(Box::new(String::from("lasting"))) }
struct B<T>(std::marker::PhantomData<T>);
fn b<T>(_: &T) -> B<T> { B(std::marker::PhantomData) }
struct Config { url: String, other: String }
impl B<Config> { fn pick(self, _: &String) -> &'static String { lasting() } }
trait Fallback: Sized { fn pick(self, text: &String) -> &String { text } }
impl<T> Fallback for B<T> {}
macro_rules! of { (.$n:ident) => { b(&$n) } }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap"); event(text.len());
    let config = noisy("first"); config.touch();
    let config = Config { url: String::from("u"), other: String::from("o") }; event(config.url.len());
    pause("a").await;
    let t = &text;
    let f = move || { event(config.url.len()); of!(.config).pick(t) };
    let kept = f();
    drop(text);
    record(format!("{:?}", kept.as_bytes()));
}
fn main() { drive(run) }
