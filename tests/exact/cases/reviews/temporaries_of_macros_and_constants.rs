//! Temporaries that are easily taken for none drop when they should.
#![allow(warnings)]

/// An `assert_eq!` is an operand before an await, and has a temporary.
mod assert_eq_temporaries {
    use explicit_fsm::explicit_fsm;
    use support::*;

    #[explicit_fsm]
    async fn run() {
        let _ = (assert_eq!(noisy("a").touch(), 1), pause("p").await);
    }
    pub fn main() {
        drive(run);
    }
}

/// A macro is imported as `error!`, and its value leaves a temporary in a statement that awaits.
mod macro_named_like_logging {
    use explicit_fsm::explicit_fsm;
    use support::*;

    macro_rules! code {
        ($e:expr) => {
            noisy($e).touch()
        };
    }
    use code as error;
    #[explicit_fsm]
    async fn run() -> usize {
        step("s", error!("t")).await
    }
    pub fn main() {
        drive(run);
    }
}

/// A constant with a destructor is cast and borrowed over an await.
mod cast_constant_borrowed {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct G;
    impl Drop for G {
        fn drop(&mut self) {
            record("drop G")
        }
    }
    #[explicit_fsm]
    async fn b() {
        let g = &(G as G);
        pause("a").await;
    }
    #[explicit_fsm]
    async fn c() {
        match G as G {
            _ => pause("a").await,
        }
    }
    pub fn main() {
        drive(b);
        drive(c);
    }
}

/// A `let` borrows the result of an overloaded operator whose operands are a literal and a constant in parentheses.
mod operator_on_parenthesised_constant {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct Unit;
    impl std::ops::Mul<Unit> for u8 {
        type Output = Noisy;
        fn mul(self, _: Unit) -> Noisy {
            noisy("product")
        }
    }
    #[explicit_fsm]
    async fn run() {
        let _kept = &(2 * (Unit));
        pause("a").await;
    }
    pub fn main() {
        drive(run);
    }
}

/// An associated function gets a borrowed temporary in a `let` that binds nothing.
mod function_borrows_temporary {
    use explicit_fsm::explicit_fsm;
    use support::*;

    #[explicit_fsm]
    async fn run() {
        let _ = Noisy::touch(&noisy("t"));
        let _ = String::from(&format!("a")[..]);
        let _n = Noisy::touch(&noisy("u"));
        pause("a").await;
    }
    pub fn main() {
        drive(run);
    }
}

fn main() {
    assert_eq_temporaries::main();
    macro_named_like_logging::main();
    cast_constant_borrowed::main();
    operator_on_parenthesised_constant::main();
    function_borrows_temporary::main();
}
