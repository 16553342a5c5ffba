//! The ways in which a machine may differ under other crates' attributes, as `docs/attribute.md`
//! lists them.

use explicit_fsm::{block_on, explicit_fsm};
use std::sync::mpsc::{Sender, channel};

struct Noted(&'static str, Sender<&'static str>);

impl Drop for Noted {
    fn drop(&mut self) {
        self.1.send(self.0).unwrap();
    }
}

fn drops(run: fn(Noted, Noted)) -> Vec<&'static str> {
    let (log, dropped) = channel();
    run(Noted("a", log.clone()), Noted("b", log));
    dropped.iter().collect()
}

/// Defines a function twice: in the module `plain`, and with the attribute in `lowered`.
macro_rules! both {
    ($($function:tt)*) => {
        mod plain { use super::*; $($function)* }
        mod lowered { use super::*; #[explicit_fsm] $($function)* }
    };
}

mod harness {
    use super::*;

    both! {
        #[tokio::main(flavor = "current_thread")]
        pub async fn run(_a: Noted, b: Noted) {
            tokio::spawn(async move { std::future::pending::<()>().await; drop(b) });
        }
    }

    #[test]
    fn a_parameter_drops_before_the_runtime() {
        assert_eq!(drops(plain::run), ["b", "a"]);
        assert_eq!(drops(lowered::run), ["a", "b"]);
    }
}

mod instrument {
    use super::*;

    macro_rules! swapped {
        ($first:expr, $second:expr) => {
            [$second, $first]
        };
    }

    both! {
        #[tracing::instrument(skip_all)]
        pub async fn run(a: Noted, b: Noted) -> usize {
            swapped!(&a, &b).len()
        }
    }

    #[test]
    fn parameters_drop_in_the_order_of_the_text() {
        assert_eq!(drops(|a, b| _ = block_on(plain::run(a, b))), ["b", "a"]);
        assert_eq!(drops(|a, b| _ = block_on(lowered::run(a, b))), ["a", "b"]);
    }
}

mod linker {
    use super::*;
    use inventory::submit as register;

    struct Plugin(&'static str);

    inventory::collect!(Plugin);

    both! {
        pub async fn run() {
            register!(Plugin(module_path!()));
        }
    }

    #[test]
    fn an_unknown_macro_registers_in_each_copy() {
        block_on(async { (plain::run().await, lowered::run().await) });
        let count =
            |side| inventory::iter::<Plugin>().filter(|found| found.0.ends_with(side)).count();
        assert_eq!(count("plain"), 1);
        assert!(count("lowered") > 1);
    }
}
