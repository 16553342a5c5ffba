// A macro swaps a name that is passed to a local macro, and that the guard has a method of.
#![forbid(unsafe_code)]
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct Fixed;
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
trait Pick { type Out; fn pick(self) -> Self::Out; }
impl Pick for Fixed { type Out = Fixed; fn pick(self) -> Fixed { Fixed } }
impl Pick for *mut Fixed { type Out = Lends; fn pick(self) -> Lends { Lends } }
fn take<T: Pick>(value: T) -> T::Out { value.pick() }
use take as ptr;
macro_rules! swap {
    ($hidden:ident ! (take)) => { $hidden!(ptr) };
    ($other:expr) => { $other };
}
#[explicit_fsm]
async fn run() {
    let (x, mut view) = (Fixed, "");
    let text = String::from("some text on the heap");
    std::hint::black_box((&x, &view, &text));
    pause("a").await;
    let () = swap!(view = take(x).view(&text));
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }
