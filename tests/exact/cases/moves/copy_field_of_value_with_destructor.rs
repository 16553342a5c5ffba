// A `Copy` field is read from a value that has a destructor.
use explicit_fsm::explicit_fsm;
use support::*;

struct Ticket {
    number: u32,
    name: Noisy,
}
impl Drop for Ticket {
    fn drop(&mut self) {
        event(self.number);
    }
}
#[explicit_fsm]
async fn run() -> u32 {
    let ticket = Ticket { number: 4, name: noisy("name") };
    ticket.name.stay();
    pause("built").await;
    let Ticket { number, .. } = ticket;
    let copied = step("copy", ticket.number).await;
    step("end", number + copied + ticket.number.pow(2)).await
}
fn main() {
    drive(run);
}
