// The tail of an `if` without `else` is expected to be `()` in the copy, and may be `&()` in the step.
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
impl Cell<&'static ()> {
    fn view<'a>(&self, text: &'a String) -> &'a str {
        text
    }
}
trait View {
    fn view(&self, _: &String) -> &'static str {
        "constant"
    }
}
impl View for Cell<()> {}
fn with<T: Unit>(cell: Cell<T>, look: impl FnOnce(Cell<T>)) -> T {
    look(cell);
    T::UNIT
}
trait Unit {
    const UNIT: Self;
}
impl Unit for () {
    const UNIT: Self = ();
}
impl Unit for &() {
    const UNIT: Self = &();
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let mut kept = "";
    if eval("c", true) {
        pause("a").await;
        with(Cell(None), |cell| kept = cell.view(&text))
    }
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
