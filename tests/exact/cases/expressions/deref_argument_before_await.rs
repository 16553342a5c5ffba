// A `Deref` coercion of an argument runs before a later argument suspends.
use explicit_fsm::explicit_fsm;
use support::*;

struct Smart(Noisy);
impl std::ops::Deref for Smart {
    type Target = Noisy;
    fn deref(&self) -> &Noisy {
        eval("deref", &self.0)
    }
}
fn look(value: &Noisy, extra: usize) -> usize {
    value.touch() + extra
}
#[explicit_fsm]
async fn run() -> usize {
    let smart = Smart(noisy("inner"));
    look(&smart, step("extra", 1).await)
}
fn main() {
    drive(run);
}
