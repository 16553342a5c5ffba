// A macro that is defined in the same expansion rebinds a name that its call does not mention.
#![allow(unused_variables)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! define {
    ($size:ident) => {
        macro_rules! reset {
            () => {
                let $size = 10;
            };
        }
        #[explicit_fsm]
        async fn run() -> u32 {
            let $size = step("size", 3).await;
            pause("between").await;
            reset!();
            $size
        }
    };
}
define!(size);
fn main() {
    drive(run);
}
