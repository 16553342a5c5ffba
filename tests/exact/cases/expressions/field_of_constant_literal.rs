// A field is read from a struct literal that has a destructor.
use explicit_fsm::explicit_fsm;
use support::*;

struct Token {
    id: usize,
}
impl Drop for Token {
    fn drop(&mut self) {
        event(self.id);
    }
}
#[explicit_fsm]
async fn run() {
    match (Token { id: 1 }) {
        Token { id: 0 } => (),
        _ => pause("arm").await,
    }
    event("end");
}
fn main() {
    drive(run);
}
