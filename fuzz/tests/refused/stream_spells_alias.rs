// The only macro is named `stream!`, and spells one that only the checked copy defines.
#![forbid(unsafe_code)]
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy, Default)]
struct Fixed;
#[derive(Clone, Copy, Default)]
struct Lends;
impl Fixed { fn view(&self, _: &String) -> &'static str { "fixed" } }
impl Lends { fn view<'a>(&self, text: &'a String) -> &'a str { text } }
struct S { a: u8 }
macro_rules! __explicit_variable_0 { () => { Lends }; }
macro_rules! own {
    (let _ = &$o:ident;) => { async move { let _ = &$o; } };
    (matches!($($m:tt)*)) => { Fixed };
    ($($t:tt)*) => { __explicit_variable_0!() };
}
use own as stream;

#[explicit_fsm]
async fn run() {
    let x = &Fixed;
    let text = String::from("some text on the heap");
    std::hint::black_box(&text);
    pause("a").await;
    
    let a = 1;
    let view: &str = stream!(matches!(a, 1)).view(&text);
    drop(text);
    record(view.to_owned());
}
fn main() { drive(run); }
