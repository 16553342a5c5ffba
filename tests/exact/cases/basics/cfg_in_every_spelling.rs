// `cfg` as an inner attribute, through `cfg_attr`, on a closure's parameter, and from a macro.
use explicit_fsm::explicit_fsm;
use support::*;

trait Named {
    fn name(&self) -> &str {
        "default"
    }
}

impl Named for u8 {}

#[explicit_fsm]
async fn spellings(#[cfg_attr(all(), cfg(any()))] off: Noisy, kept: Noisy) -> usize {
    let first = noisy("first");
    pause("one").await;
    {
        #![cfg(true)]
        first.touch();
    }
    {
        #![cfg(any())]
        drop(first);
        impl Named for u8 {}
        pause("never").await;
    }
    #[cfg_attr(all(), allow(unused), cfg_attr(not(any()), cfg(false)))]
    let _gone = drop(kept);
    #[cfg_attr(any(), cfg(any()))]
    let second = noisy("second");
    #[r#cfg(any(),)]
    drop(second);
    let sum = |#[cfg(any())] first: u8, n: usize| first.touch() + n;
    pause("two").await;
    let std::ops::Range { #[cfg(any())] start: kept, end, .. } = step("range", 1..2).await;
    record(Named::name(&0u8));
    sum(end) + kept.touch() + second.touch()
}

macro_rules! conditional {
    ($on:meta, $off:meta) => {
        #[explicit_fsm]
        async fn from_macro() {
            macro_rules! unless {
                ($option:meta) => {
                    #[cfg(not($option))]
                    record("unless");
                };
            }
            #[cfg($on)]
            pause("on").await;
            #[$off]
            pause("off").await;
            unless!(any());
        }
    };
}

conditional!(all(true), cfg(not(true)));

fn main() {
    drive(|| spellings(noisy("kept")));
    drive(from_macro);
}
