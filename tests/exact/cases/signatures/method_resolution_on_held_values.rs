// A held value picks the same method by value, reference or `Deref`.
use explicit_fsm::explicit_fsm;
use support::*;

struct Plain(Noisy);
trait Which {
    fn which(self) -> &'static str;
}
impl Which for &Plain {
    fn which(self) -> &'static str {
        "shared"
    }
}
impl Which for &mut Plain {
    fn which(self) -> &'static str {
        "mutable"
    }
}
impl Plain {
    fn keep(&self) -> usize {
        self.0.touch()
    }
    fn take(&self) -> usize {
        7
    }
    fn put(&self) -> usize {
        8
    }
}
#[explicit_fsm]
async fn run() -> ([&'static str; 3], usize) {
    let (mut a, b) = (Plain(noisy("a")), Plain(noisy("b")));
    let lent = &mut a;
    pause("built").await;
    let size = b.keep() + b.take() + b.put();
    ([lent.which(), step("shared", &b).await.which(), b.which()], step("end", size).await)
}
fn main() {
    drive(run);
}
