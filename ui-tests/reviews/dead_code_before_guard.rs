// Dead code in an arm is cut off before any await, so the step types it after a later guard.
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
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut cell = Cell(None);
    match eval("n", 1) {
        0 => {
            return;
            cell.view(&text);
            pause("a").await;
        }
        _ if Cell::set(&mut cell, &[1u8, 2]) => {}
        _ => {}
    }
    let kept = cell.view(&text);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
