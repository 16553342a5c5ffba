// An `$n:expr` is one operand, in the signature, in items, in types and in the input of a macro.
#![allow(unused_parens)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! worker {
    ($n:expr, $minus:literal, $some:pat, $ty:ty) => {
        #[explicit_fsm]
        #[cfg(all())]
        async fn run(given: [u8; $n * 2], text: Option<$ty>) -> [u8; 20 - $n] {
            const SLOTS: usize = $n * 2;
            fn triple() -> usize {
                3 * $n
            }
            let buffer: [u8; $n * 2] = [0; 2 * $n];
            pause("one").await;
            record(format!("{SLOTS} {} {} {text:?}", triple(), buffer.len() + given.len()));
            record(format!("{} {}", $n * step("two", 2).await, stringify!($n * 2)));
            record(matches!(step("three", -2i8).await, $minus..=0));
            let (bound @ $some) = step("four", 2u8).await else { return [1; 20 - $n] };
            [bound; 20 - $n]
        }
    };
}

worker!(3 + 1, -2, 1 | 2, &'static str);

fn main() {
    drive(|| run([0; 8], Some("text")));
}
