// The name that the copy binds for a format string hides the variable from later statements.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Mine(u8);
impl Mine {
    fn view<'a>(&self, text: &'a String) -> &'a str {
        text
    }
}
trait View {
    fn view(&self, _: &String) -> &'static str {
        "constant"
    }
}
impl<T> View for T {}
macro_rules! say {
    ($text:literal) => {
        record(format!($text))
    };
}
macro_rules! named {
    ($name:ident) => {
        record($name.0)
    };
}
macro_rules! view {
    ((&$mine:ident), $text:expr) => {
        "constant"
    };
    ($mine:expr, $text:expr) => {
        $mine.view($text)
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mine = Mine(1);
    pause("a").await;
    named!(mine);
    say!("{mine:?}");
    let kept = view!((&mine), &text);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
