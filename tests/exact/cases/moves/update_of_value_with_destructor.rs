// Struct update only copies from a value that has a destructor, which stays where it is.
use explicit_fsm::explicit_fsm;
use support::*;

struct Ticket {
    id: u32,
    tries: u32,
    owner: Noisy,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        dropped(format_args!("ticket {} {}", self.id, self.tries));
    }
}

#[explicit_fsm]
async fn retry() -> u32 {
    let first = Ticket { id: 1, tries: 0, owner: noisy("first") };
    first.owner.stay();
    pause("one").await;
    let second = Ticket { tries: 1, owner: noisy("second"), ..first };
    pause("two").await;
    second.id
}

fn main() {
    drive(retry);
}
