// A static that a macro declares has one address, and is handed to the linker once.
use explicit_fsm::explicit_fsm;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use support::*;

static REGISTERED: AtomicUsize = AtomicUsize::new(0);

macro_rules! at_start {
    ($weight:expr) => {
        const _: () = {
            extern "C" fn add() {
                REGISTERED.fetch_add($weight, Relaxed);
            }
            #[used]
            #[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
            static START: extern "C" fn() = add;
        };
    };
}

macro_rules! plug_in {
    () => {
        at_start!(10);
    };
}

macro_rules! counter {
    () => {{
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        &COUNT
    }};
}

#[explicit_fsm]
async fn run() -> usize {
    at_start!(1);
    if REGISTERED.load(Relaxed) == 0 {
        plug_in!();
        const _: () = {
            at_start!(100);
        };
    }
    {
        const HITS: &AtomicUsize = counter!();
        HITS.store(5, Relaxed);
        pause("between").await;
        HITS.load(Relaxed)
    }
}

fn main() {
    drive(run);
    record(REGISTERED.load(Relaxed));
}
