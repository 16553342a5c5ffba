// Zero-sized values with destructors move by method, conditionally.
use explicit_fsm::explicit_fsm;
use support::*;

struct Token;
impl Drop for Token {
    fn drop(&mut self) {
        event("drop token");
    }
}
impl Token {
    fn spend(self) {}
    fn show(&self) {}
}
#[explicit_fsm]
async fn run(flag: bool) {
    let (first, second) = (Token, Token);
    pause("built").await;
    if flag {
        first.spend()
    } else {
        second.show()
    }
    pause("end").await;
}
fn main() {
    drive(|| run(true));
    drive(|| run(false));
}
