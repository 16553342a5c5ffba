// Two impls fit the output and one fits its wrapper, so only the step infers an integer from it.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

trait Lends<'t, 'k> {
    fn lend(text: &'t String) -> &'k str;
}
impl<'t, 'k> Lends<'t, 'k> for i32 {
    fn lend(_: &'t String) -> &'k str {
        "constant"
    }
}
impl<'t: 'k, 'k> Lends<'t, 'k> for u16 {
    fn lend(text: &'t String) -> &'k str {
        text
    }
}
#[derive(Debug)]
struct Mine;
trait Picks<K> {}
impl<T> Picks<u16> for Option<T> {}
impl Picks<i32> for Option<Mine> {}
fn keep<'t, 'k, K: Lends<'t, 'k>, C: Picks<K>>(_: &C, _: K, text: &'t String) -> &'k str {
    K::lend(text)
}
macro_rules! view {
    ($text:expr) => {{
        let none = None;
        let kept = keep(&none, 0, $text);
        if let Some(output) = none {
            return output;
        }
        kept
    }};
}
#[explicit_fsm]
async fn run() -> Mine {
    let text = String::from("some text on the heap");
    pause("a").await;
    let kept = view!(&text);
    drop(text);
    pause("z").await;
    record(format!("{:?}", kept));
    Mine
}
fn main() {
    drive(run)
}
