#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! m {
    ($a:ident . $b:tt, $e:expr) => {
        1
    };
    ($a:expr, $e:expr) => {
        $e
    };
}
use m as format;
struct N(u64);
impl std::ops::AddAssign<u64> for N {
    fn add_assign(&mut self, n: u64) {
        self.0 += n
    }
}
async fn first(v: &mut Vec<N>) -> &mut N {
    pause("f").await;
    &mut v[0]
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut v = vec![N(1)];
    let y = (1, noisy("y"));
    *first(&mut v).await += format!(y.0, {
        v.reserve(999);
        1u64
    });
    pause("b").await;
}
fn main() {
    drive(run)
}
