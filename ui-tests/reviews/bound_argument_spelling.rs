#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! m {
    ($a:ident . $b:tt, $e:expr) => {
        ()
    };
    ($a:expr, $e:expr) => {
        $e
    };
}
#[explicit_fsm::explicit_fsm]
async fn run() -> usize {
    let y = (1, noisy("y"));
    let mut x = vec![1u8];
    x.into_iter2({
        m!(y.0, x.reserve(999));
        step("a", 1).await
    })
}
trait T {
    fn into_iter2(self, n: u8) -> usize;
}
impl T for Vec<u8> {
    fn into_iter2(self, n: u8) -> usize {
        self[0] as usize
    }
}
fn main() {
    drive(run)
}
