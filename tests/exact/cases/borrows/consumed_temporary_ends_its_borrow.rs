// What a temporary or an operand borrows is free once a call has consumed it.
use explicit_fsm::explicit_fsm;
use support::*;

struct Guard<'a>(&'a Noisy);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.touch();
    }
}

impl Guard<'_> {
    async fn renew(self) -> Noisy {
        noisy(self.0.inspect().await)
    }
}

#[explicit_fsm]
async fn run() {
    let mut value = noisy("value");
    value = Guard(&value).renew().await;
    drop({
        pause("block").await;
        Guard(&value)
    });
    value.mark();
}

fn main() {
    drive(run)
}
