// A macro takes the type of an unseen name in dead code, and the step and the copy give it different types.
#![allow(unused, dropping_copy_types)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Of<T>(std::marker::PhantomData<T>);
fn of<T>(_: Option<&T>) -> Of<T> { Of(std::marker::PhantomData) }
impl Of<u8> { fn view(&self, _: &String) -> &'static str { "constant" } }
trait View { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
impl<T> View for Of<T> {}
macro_rules! call {
    ($owner:ident.$name:ident, $text:expr) => {
        of('dead: { break 'dead None; Some(&$name) }).view($text)
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let n = 1u8;
    drop(n);
    pause("a").await;
    let kept = call!(a.n, &text);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
