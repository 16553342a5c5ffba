// `line!`, `column!` and the caller's location are those of the source.
use explicit_fsm::explicit_fsm;
use support::*;

#[track_caller]
fn here<T>(_: T) -> (u32, u32) {
    let at = std::panic::Location::caller();
    (at.line(), at.column())
}
trait Here: Sized {
    #[track_caller]
    fn here(self, _: u32) -> (u32, u32) {
        here(())
    }
}
impl Here for Noisy {}
#[explicit_fsm]
async fn run() -> [(u32, u32); 5] {
    let (held, other) = (noisy("held"), noisy("other"));
    [
        (line!(), column!()),
        here(step("argument", 1).await),
        held.here(1),
        other.here(step("s", 1).await),
        step("t", noisy("t")).await.here(2),
    ]
}
fn main() {
    drive(run);
}
