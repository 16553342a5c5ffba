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
use std::pin::Pin as Pin_fsm;
#[explicit_fsm::explicit_fsm]
async fn run() {
    let mut f = Box::new(async {
        let a = [7u8; 4];
        let r = &a;
        pause("in").await;
        record(r[0])
    });
    let y = (1, noisy("y"));
    pause("a").await;
    m!(
        y.0,
        (|| {
            let _ = y.0;
            let _ = Pin_fsm::new_unchecked(&mut *f)
                .poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
        })()
    );
    let g = {
        let f = f;
        *f
    };
    g.await;
}
fn main() {
    drive(run)
}
