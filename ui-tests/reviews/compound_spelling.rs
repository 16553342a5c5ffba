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
struct N(u64);
impl std::ops::AddAssign<u64> for N {
    fn add_assign(&mut self, n: u64) {
        self.0 += n
    }
}
fn first(v: &mut Vec<N>) -> &mut N {
    &mut v[0]
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut v = vec![N(1)];
    let y = (1, noisy("y"));
    *first(&mut v) += {
        m!(y.0, drop(std::mem::take(&mut v)));
        step("a", 1).await
    };
    pause("b").await;
}
fn main() {
    drive(run)
}
