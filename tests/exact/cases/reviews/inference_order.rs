// The branch that comes first in the source settles a type, on which the choice of a method depends.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Cell<T>(Option<T>);
impl<T> Cell<T> {
    fn set(&mut self, value: T) {
        self.0 = Some(value);
    }
}
impl Cell<&[u8]> {
    fn view(&self, _: &String) -> &'static str {
        "constant"
    }
}
trait View {
    fn view<'a>(&self, text: &'a String) -> &'a str {
        text
    }
}
impl View for Cell<&[u8; 2]> {}
#[explicit_fsm]
async fn run(first: bool) -> String {
    let mut cell = Cell(None);
    let text = String::from("on the heap");
    let mut seen = "";
    if first {
        pause("a").await;
        seen = cell.view(&text);
    } else {
        cell.set(&[1u8, 2]);
    }
    drop(text);
    pause("b").await;
    seen.to_owned()
}
fn main() {
    drive(|| run(true));
}
