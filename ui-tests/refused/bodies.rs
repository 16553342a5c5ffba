//! Bodies that the attribute itself refuses.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod macro_in_pattern {
    use super::*;

    macro_rules! some {
        ($name:ident) => {
            Some($name)
        };
    }

    #[explicit_fsm]
    async fn run(input: Option<u8>) {
        if let some!(n) = input {
            ready(n).await;
        }
    }
}

mod jump_out_of_macro {
    use super::*;

    macro_rules! run {
        ($e:expr) => {
            $e
        };
    }

    #[explicit_fsm]
    async fn run() {
        loop {
            run!(if ready(true).await {
                break;
            });
        }
    }
}

mod loop_of_macro {
    use super::*;

    macro_rules! run {
        ($e:expr) => {
            $e
        };
    }

    #[explicit_fsm]
    async fn run() {
        loop {
            let done = ready(true).await;
            run!(if done {
                break;
            });
        }
    }
}

mod cfg_on_argument {
    use super::*;

    #[explicit_fsm]
    async fn run() -> Vec<u8> {
        vec![
            #[cfg(any())]
            1,
            ready(2).await,
        ]
    }
}

mod variable_in_definition {
    use super::*;

    #[explicit_fsm]
    async fn run(n: u8) -> u8 {
        macro_rules! next {
            () => {
                n + 1
            };
        }
        ready(next!()).await
    }
}

mod item_name {
    use super::*;

    fn size() -> u8 {
        1
    }

    #[explicit_fsm]
    async fn run() -> u8 {
        let inner = {
            fn size() -> u8 {
                2
            }
            ready(size()).await
        };
        inner + size()
    }
}

mod guard_pattern {
    use super::*;

    #[explicit_fsm]
    async fn run(input: &u8) {
        match input {
            &n if ready(n > 1).await => {}
            _ => {}
        }
    }
}

mod if_let_guard {
    use super::*;

    #[explicit_fsm]
    async fn run(input: &str) {
        match input {
            text if let Ok(n) = text.parse::<u8>() => {
                ready(n).await;
            }
            _ => {}
        }
    }
}

mod assignment_in_operand {
    use super::*;

    #[explicit_fsm]
    async fn run(mut n: u32) -> u32 {
        n.pow(
            ready({
                n = 2;
                3
            })
            .await,
        )
    }
}

mod macro_initialises {
    use super::*;

    macro_rules! set {
        ($place:expr, $value:expr) => {
            $place = $value
        };
    }

    #[explicit_fsm]
    async fn run() {
        let text: String;
        set!(text, String::new());
        ready(&text).await;
    }
}

mod macro_defined_again {
    use super::*;

    #[explicit_fsm]
    async fn run() -> u8 {
        macro_rules! one {
            () => {
                1
            };
        }
        let first = ready(one!()).await;
        macro_rules! one {
            () => {
                2
            };
        }
        first + one!()
    }
}

mod item_leaves_constant {
    use super::*;

    const LIMIT: u8 = 1;

    #[explicit_fsm]
    async fn run() {
        if true {
            const LIMIT: u8 = 2;
            fn limit() -> u8 {
                LIMIT
            }
            ready(limit()).await;
        }
    }
}

mod macro_jumps_to_label {
    use super::*;

    macro_rules! leave {
        ($label:lifetime) => {
            break $label
        };
    }

    #[explicit_fsm]
    async fn run() {
        'all: loop {
            ready(()).await;
            leave!('all);
        }
    }
}

mod reserved_name {
    use super::*;

    #[explicit_fsm]
    async fn run() {
        let __explicit_size = 1;
        ready(()).await;
    }
}

mod large_pattern {
    use super::*;

    type Either = Result<String, String>;

    #[explicit_fsm]
    async fn run(all: (Either, Either, Either, Either, Either, Either, Either, String)) {
        ready(&all).await;
        let (
            Ok(a) | Err(a),
            Ok(b) | Err(b),
            Ok(c) | Err(c),
            Ok(d) | Err(d),
            Ok(e) | Err(e),
            Ok(f) | Err(f),
            Ok(g) | Err(g),
            _,
        ) = all;
        ready(()).await;
    }
}

mod cast_of_labelled_block {
    use super::*;

    #[explicit_fsm]
    async fn run() -> f32 {
        ('a: {
            ready(()).await;
            0.1
        }) as f32
    }
}

mod macro_left_of_compound {
    use super::*;

    macro_rules! pick {
        ($key:expr) => {
            $key % 2
        };
    }

    #[explicit_fsm]
    async fn run(rows: &mut [u8], key: usize) {
        rows[pick!(key)] += ready(1).await;
    }
}

mod index_after_macro {
    use super::*;

    macro_rules! pairs {
        () => {
            ready([(1, 2)])
        };
    }

    #[explicit_fsm]
    async fn run(n: usize) -> u8 {
        let (a, b) = pairs!().await[n - 1];
        a + b
    }
}

mod name_after_format {
    use super::*;

    macro_rules! say {
        ($($input:tt)*) => {
            println!($($input)*)
        };
    }

    macro_rules! size {
        ($name:ident) => {
            $name.len()
        };
    }

    #[explicit_fsm]
    async fn run(text: String) -> usize {
        say!("{text}");
        let size = size!(text);
        ready(size).await + text.len()
    }
}

fn main() {}
