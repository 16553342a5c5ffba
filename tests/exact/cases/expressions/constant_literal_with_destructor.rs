// A struct literal of constants has a destructor, and is a temporary beside an await.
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
fn look(token: &Token) -> usize {
    token.id
}
#[explicit_fsm]
async fn run() -> usize {
    let sum = look(&Token { id: 1 }) + step("after", 1).await;
    sum
}
fn main() {
    drive(run);
}
