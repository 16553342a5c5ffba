#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
struct W<'a>(&'a Noisy);
impl<'a> W<'a> {
    #[explicit_fsm]
    async fn run() {
        let picker = Picker(noisy("picker"));
        let r = self::W(&noisy("t"));
        let out = picker.pick(r);
        pause("a").await;
        out.0.touch();
    }
}
fn main() {
    drive(W::run)
}
