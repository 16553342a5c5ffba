//! Refusals that rustc finds as it expands macros.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod macro_declares {
    use super::*;

    macro_rules! declare {
        ($name:ident) => {
            let $name = 2;
        };
    }

    #[explicit_fsm]
    async fn run() -> u8 {
        declare!(size);
        ready(()).await;
        size
    }
}

mod macro_is_empty {
    use super::*;

    macro_rules! skip {
        ($e:expr) => {};
    }

    #[explicit_fsm]
    async fn run() {
        skip!(1);
        ready(()).await;
    }
}

mod select_variable {
    use super::*;

    macro_rules! fused {
        ($out:pat = $future:expr => $then:expr $(,)?) => {{
            let $out = (&mut $future).await;
            $then
        }};
    }
    use fused as select;

    #[explicit_fsm]
    async fn run() -> u8 {
        let mut next = ready(1);
        select! { n = next => n }
    }
}

fn main() {}
