// A macro redefines `vec!`, in an argument of `vec!` that is not parsed.
#![forbid(unsafe_code)]
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct Fixed;
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
macro_rules! outer {
    ($name:ident; $e:expr) => {{
        macro_rules! $name {
            (& $a:ident) => { Fixed };
            (& $a:expr) => { Lends };
        }
        $e
    }};
}
#[explicit_fsm]
async fn run() {
    let (x, mut view) = (Fixed, "");
    let text = String::from("some text on the heap");
    std::hint::black_box((&x, &view, &text));
    pause("a").await;
    let () = *vec![() =*&outer!(vec; view = vec![&x].view(&text))].first().unwrap();
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }
