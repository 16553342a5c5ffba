// A closure in braces, as an argument of a probed call, gets its signature from the bound only in the copy.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Keep<'t, 'k> {
    fn keep(text: &'t String, kept: &mut &'k str) -> Self;
}
impl<'t: 'k, 'k> Keep<'t, 'k> for u8 {
    fn keep(text: &'t String, kept: &mut &'k str) -> Self {
        *kept = text;
        1
    }
}
impl<'t, 'k> Keep<'t, 'k> for u32 {
    fn keep(_: &'t String, _: &mut &'k str) -> Self {
        1
    }
}
trait Pow: Sized {
    fn pow(self, _: u8) -> Self {
        self
    }
}
impl Pow for u8 {}
impl Pow for u16 {}
struct Owner(String);
impl Owner {
    fn with<F: FnOnce(u8)>(&self, call: F, _: u8) {
        call(2)
    }
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let (owner, mut kept) = (Owner(String::new()), "");
    pause("a").await;
    owner.with({ |v| _ = [v, 1][0].pow(Keep::keep(&text, &mut kept)) }, eval("last", 0));
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
