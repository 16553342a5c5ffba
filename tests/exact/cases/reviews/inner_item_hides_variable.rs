//! An item of an inner block hides a variable.
#![allow(warnings)]

/// An inner function has the name of a variable without a slot.
mod inner_fn_hides {
    use explicit_fsm::explicit_fsm;
    use support::*;

    #[explicit_fsm]
    async fn run() {
        let f = || record("variable");
        let g = noisy("g");
        {
            fn f() {
                record("item")
            }
            fn g() {}
            f();
            let h = g;
            let k = move || g();
            record("made");
            k();
        }
        record("end");
        pause("a").await;
    }
    pub fn main() {
        drive(run);
    }
}

/// An inner function has the name of a variable, and is moved.
mod inner_fn_hides_moved {
    use explicit_fsm::explicit_fsm;
    use support::*;

    #[explicit_fsm]
    async fn run() {
        let g = noisy("g");
        {
            fn g() {}
            let h = g;
        }
        pause("a").await;
        record("end");
    }
    pub fn main() {
        drive(run);
    }
}

fn main() {
    inner_fn_hides::main();
    inner_fn_hides_moved::main();
}
