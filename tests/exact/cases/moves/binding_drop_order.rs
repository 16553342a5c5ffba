// Bindings drop in the reverse of the order in which the pattern names them.
#![allow(unreachable_patterns)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Named {
    a: Noisy,
    b: Noisy,
    c: Option<Noisy>,
}
#[explicit_fsm]
async fn run(
    Named { b: _b, a: _a, .. }: Named,
    (ref _kept, _): (Noisy, Noisy),
    _whole @ Named { .. }: Named,
) {
    let Named { c: Some(_c) | Some(_c), b: _y, a: _x } = named("local") else { return };
    pause("hold").await;
}
fn named(name: &str) -> Named {
    Named {
        a: noisy(format!("{name} a")),
        b: noisy(format!("{name} b")),
        c: Some(noisy(format!("{name} c"))),
    }
}
fn main() {
    drive(|| run(named("first"), (noisy("kept"), noisy("ignored")), named("whole")));
}
