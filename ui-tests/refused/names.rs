//! Refusals that rustc finds as it resolves names.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod lower_case_constant {
    use super::*;

    #[allow(non_upper_case_globals)]
    const limit: u8 = 3;

    #[explicit_fsm]
    async fn run(n: u8) -> u8 {
        match n {
            limit => ready(1).await + limit,
            _ => 0,
        }
    }
}

mod capitalised_variable {
    use super::*;

    #[explicit_fsm]
    async fn run(n: Option<u8>) -> u8 {
        match n {
            Some(Other) => ready(1).await + Other,
            None => 0,
        }
    }
}

mod capitalised_function {
    use super::*;

    fn Measure(text: &String) -> usize {
        text.len()
    }

    #[explicit_fsm]
    async fn run() -> usize {
        let size = Measure(&String::new());
        ready(()).await;
        size
    }
}

mod standard_macro_redefined {
    use super::*;

    use std::vec as format;

    #[explicit_fsm]
    async fn run() -> Vec<u8> {
        format![ready(1).await]
    }
}

mod own_standard_variant {
    use super::*;

    enum Status {
        Ok(u8),
        Bad,
    }
    use Status::*;

    #[explicit_fsm]
    async fn run(status: Status) {
        if let Ok(n) = status {
            ready(n).await;
        }
    }
}

mod unit_struct_in_let {
    use super::*;

    struct Token;

    #[explicit_fsm]
    async fn run(token: Token) {
        ready(()).await;
        let Token = token;
    }
}

mod variant_of_alias {
    use super::*;

    type Maybe<'a> = Option<&'a String>;

    #[explicit_fsm]
    async fn run() {
        let _found = Maybe::Some(&String::new());
        ready(()).await;
    }
}

mod macro_makes_closure_in_closure {
    use super::*;

    macro_rules! later {
        ($e:expr) => {
            move || $e
        };
    }

    #[explicit_fsm]
    async fn run(n: u8) -> u8 {
        let make = || later!(n + 1);
        ready(make()()).await
    }
}

fn main() {}
