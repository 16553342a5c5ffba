#![allow(unused, nonstandard_style)]
use support::*;
#[explicit_fsm::explicit_fsm]
async fn run() -> usize {
    {
        trait Ext: Sized {
            fn len(self) -> usize {
                99
            }
        }
        impl Ext for [u8; 2] {}
        pause("a").await;
    }
    [1u8, 2].len()
}
fn main() {
    drive(run)
}
