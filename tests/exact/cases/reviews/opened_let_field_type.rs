// A `let` with a type coerces a held box before its pattern takes it apart.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Packet<T: ?Sized> { id: u8, body: T }
#[explicit_fsm]
async fn run() {
    let packet = eval("p", &Packet { id: 1, body: [1u8, 2] });
    pause("a").await;
    let Packet { body, .. }: &Packet<[u8]> = packet;
    let kept = std::any::type_name_of_val(body);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
