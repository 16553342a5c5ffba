// Unary operators, ranges and index keys move their operands.
use explicit_fsm::explicit_fsm;
use support::*;

struct Wrap(Noisy);
impl std::ops::Neg for Wrap {
    type Output = usize;
    fn neg(self) -> usize {
        self.0.touch()
    }
}
impl std::ops::Index<Noisy> for Wrap {
    type Output = usize;
    fn index(&self, key: Noisy) -> &usize {
        key.touch();
        &1
    }
}
#[explicit_fsm]
async fn run() -> usize {
    let (wrap, key, low, _last) = (Wrap(noisy("wrap")), noisy("key"), noisy("low"), noisy("last"));
    let range = low..step("high", noisy("high")).await;
    let size = wrap[key] + step("a", 1).await;
    -wrap + step("b", size).await + range.start.touch()
}
fn main() {
    drive(run);
}
