// An inner block redefines `vec!` under its raw name.
#![forbid(unsafe_code)]
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct Fixed;
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
macro_rules! make { ($name:ident) => {
#[explicit_fsm]
async fn run() {
    let (x, mut view) = (Fixed, "");
    let text = String::from("some text on the heap");
    std::hint::black_box((&x, &view, &text));
    pause("a").await;
    {
        macro_rules! $name { (& $a:ident) => { Fixed }; (& $a:expr) => { Lends }; }
        view = vec![&x].view(&text);
    }
    drop(text);
    record(view.to_owned());
}
} }
make!(r#vec);
fn main() { drive(run); }
