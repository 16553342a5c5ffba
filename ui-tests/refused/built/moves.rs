//! Refusals that show only when code is generated.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod macro_in_closure_takes_field {
    use super::*;

    macro_rules! first_size {
        ($pair:expr) => {
            $pair.0.len()
        };
    }

    #[explicit_fsm]
    pub async fn run(pair: (String, String)) {
        ready(&pair).await;
        let size = move || first_size!(pair);
        ready(size()).await;
    }
}

mod field_of_box {
    use super::*;

    #[explicit_fsm]
    pub async fn run(pair: Box<(String, String)>) {
        ready(&pair).await;
        pair.0.into_bytes();
        ready(()).await;
    }
}

mod move_before_exit {
    use super::*;

    fn fail() -> ! {
        panic!()
    }

    #[explicit_fsm]
    pub async fn run(text: String, stop: bool) {
        ready(()).await;
        if stop {
            Box::new(text);
            fail();
        }
        ready(&text).await;
    }
}

mod field_before_exit {
    use super::*;

    fn fail() -> ! {
        panic!()
    }
    trait Join {
        fn join(self, _: u8);
    }
    impl Join for String {
        fn join(self, _: u8) {}
    }

    #[explicit_fsm]
    pub async fn run(pair: (String, String), stop: bool) {
        if stop {
            pair.0.join(ready(1).await);
            fail();
        }
        ready(pair).await;
    }
}

mod pattern_before_exit {
    use super::*;

    fn fail() -> ! {
        panic!()
    }

    #[explicit_fsm]
    pub async fn run(pair: (Option<String>, Option<String>)) {
        ready(&pair).await;
        match pair {
            (Some(a), _) => {
                ready(a).await;
                return;
            }
            (_, Some(b)) => {
                ready(b).await;
                fail();
            }
            _ => {}
        }
        ready(pair).await;
    }
}

mod closure_takes_two_fields {
    use super::*;

    #[derive(Default)]
    pub struct User {
        name: String,
        mail: String,
        city: String,
    }

    #[explicit_fsm]
    pub async fn run(user: User) {
        ready(&user).await;
        let size = move || user.name.len() + user.mail.len();
        ready(size()).await;
    }
}

fn main() {
    explicit_fsm::block_on(macro_in_closure_takes_field::run(Default::default()));
    explicit_fsm::block_on(field_of_box::run(Default::default()));
    explicit_fsm::block_on(move_before_exit::run(Default::default(), Default::default()));
    explicit_fsm::block_on(field_before_exit::run(Default::default(), Default::default()));
    explicit_fsm::block_on(pattern_before_exit::run(Default::default()));
    explicit_fsm::block_on(closure_takes_two_fields::run(Default::default()));
}
