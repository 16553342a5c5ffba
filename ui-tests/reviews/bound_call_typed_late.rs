// The step picks the method of a bound receiver before the arguments, and the copy again after them.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Lends<'t, 'k> {
    fn lend(text: &'t String) -> &'k str;
}
impl<'t, 'k> Lends<'t, 'k> for u8 {
    fn lend(_: &'t String) -> &'k str {
        "constant"
    }
}
impl<'t: 'k, 'k> Lends<'t, 'k> for u16 {
    fn lend(text: &'t String) -> &'k str {
        text
    }
}
trait Pow {
    fn pow(&self, _: u32) -> u16 {
        0
    }
}
impl Pow for u8 {}
impl Pow for u16 {}
fn keep<'t, 'k, K: Lends<'t, 'k>>(_: K, text: &'t String) -> &'k str {
    K::lend(text)
}
macro_rules! unless_named {
    ((&$text:ident), $value:expr) => {{
        $value;
        "constant"
    }};
    ($text:expr, $value:expr) => {
        keep($value, $text)
    };
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let n = 2;
    let same = n;
    pause("a").await;
    let power = n.pow({
        pause("b").await;
        let _: u8 = same;
        1
    });
    let kept = unless_named!((&text), power);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
