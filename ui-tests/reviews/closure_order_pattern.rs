//! A closure takes part of an ordinary variable by a pattern, and then prints and takes a held value.
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let held = (noisy("held").touch(), noisy("h"));
    let text = Shown(noisy("text"));
    text.0.touch();
    pause("a").await;
    let pair = (noisy("p0"), noisy("p1"));
    let c = || {
        (
            match pair {
                (a, _) => drop(a),
            },
            println!("{text}"),
            drop(text),
        );
    };
    drop(c);
}
struct Shown(Noisy);
impl std::fmt::Display for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Ok(())
    }
}
fn main() {
    drive(run);
}
