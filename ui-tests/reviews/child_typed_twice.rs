// The step types a macro beside an await twice, and runs the second typing.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Keep<'t, 'k> {
    fn keep(text: &'t String, kept: &mut &'k str) -> Self;
}
impl<'t: 'k, 'k> Keep<'t, 'k> for u32 {
    fn keep(text: &'t String, kept: &mut &'k str) -> Self {
        *kept = text;
        1
    }
}
impl<'t, 'k> Keep<'t, 'k> for u8 {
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
macro_rules! power {
    ($n:expr, $by:expr) => {{
        let power = $n.pow($by);
        let _: u8 = $n;
        power
    }};
}
#[explicit_fsm]
async fn run() {
    let text = String::from("some text on the heap");
    let (n, mut kept) = (2, "");
    pause("a").await;
    let pair = (power!(n, Keep::keep(&text, &mut kept)), pause("b").await);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
}
fn main() {
    drive(run)
}
