// The name that a format string was shown lasts past an await in the copy, and ends with the arm in the step.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Of<T>(std::marker::PhantomData<T>);
fn of<T>(_: Option<&T>) -> Of<T> { Of(std::marker::PhantomData) }
impl<T: std::ops::Deref> Of<T> { fn view(&self, _: &String) -> &'static str { "constant" } }
trait View { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
impl<T> View for Of<T> {}
macro_rules! call {
    ($owner:ident.$name:ident, (& $text:ident)) => { "constant" };
    ($owner:ident.$name:ident, $text:expr) => {
        of('dead: { break 'dead None; Some(&$name) }).view($text)
    };
}
macro_rules! text { ($format:literal) => { format!($format) }; }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let n = 1u8;
    let r = &n;
    pause("a").await;
    record(text!("{n}"));
    pause("b").await;
    let kept = call!(a.n, (&text));
    drop(text);
    pause("z").await;
    record(format!("{:?} {}", kept, r));
}
fn main() { drive(run) }
