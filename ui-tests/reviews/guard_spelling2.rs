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
async fn run() {
    let mut v = Some(vec![1u8; 8]);
    let y = (1, noisy("y"));
    match v {
        Some(ref s)
            if {
                let p = &s[0];
                pause("a").await;
                m!(y.0, drop(v.take()));
                record(p);
                false
            } => {}
        _ => {}
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
