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
async fn run() -> u8 {
    let y = (1, noisy("y"));
    let v = Some(vec![1u8; 8]);
    let mut p = &0u8;
    match v {
        Some(s)
            if {
                m!(y.0, p = &s[0]);
                step("a", false).await
            } =>
        {
            return 0;
        }
        _ => {}
    }
    drop(v);
    *p
}
fn main() {
    drive(run)
}
