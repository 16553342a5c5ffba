// An inline `const` with a destructor is a temporary beside an await.
use explicit_fsm::explicit_fsm;
use support::*;

struct Token(usize);
impl Drop for Token {
    fn drop(&mut self) {
        event(self.0);
    }
}
#[explicit_fsm]
async fn run() -> usize {
    let sum = (const { Token(1) }).0 + step("after", 1).await;
    sum
}
fn main() {
    drive(run);
}
