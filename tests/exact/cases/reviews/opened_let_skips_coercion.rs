// A `let` with a type coerces a held value before its pattern takes it apart, but not in the step.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Packet<T: ?Sized> { id: u8, body: T }
trait Constant { fn view(self, _: &String) -> &'static str; }
impl Constant for &[u8] { fn view(self, _: &String) -> &'static str { "constant" } }
trait View { fn view(self, text: &String) -> &str; }
impl View for &[u8; 2] { fn view(self, text: &String) -> &str { text } }
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let packet = eval("p", &Packet { id: 1, body: [1u8, 2] });
    pause("a").await;
    let Packet { body, .. }: &Packet<[u8]> = packet;
    let kept = body.view(&text);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
