// The guard of a later arm would settle a type that an earlier arm settles after its await.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Cell<T>(Option<T>);
impl<T> Cell<T> {
    fn set(&mut self, value: T) -> bool {
        self.0 = Some(value);
        true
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
fn new<T>(_: &str) -> Cell<T> {
    Cell(None)
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let (mut cell, mut kept) = (new(&text), "");
    match step("first", 0).await {
        0 => {
            pause("a").await;
            kept = cell.view(&text);
        }
        _ if Cell::set(&mut cell, &[1u8, 2]) => {}
        _ => {}
    }
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
}
fn main() {
    drive(run)
}
