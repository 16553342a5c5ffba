//! Which functions the attribute on an `impl`, a trait or a module turns into machines.

use explicit_fsm::{StateMachine, block_on, explicit_fsm};

#[explicit_fsm]
mod shop {
    pub struct Till;

    impl Till {
        pub async fn count(&self) -> u8 {
            std::future::ready(1).await
        }
    }

    pub mod back {
        pub async fn sort() {}

        #[cfg_attr(all(), explicit_fsm(skip))]
        pub async fn sweep() {}
    }

    #[explicit_fsm(skip)]
    pub mod closed {
        pub async fn wait() {}
    }

    pub trait Door {
        async fn open(&self) {}
    }
}

#[explicit_fsm(max_size = 0)]
impl shop::Till {
    #[explicit_fsm(max_size = 64)]
    async fn own_budget(&self) {}
}

impl shop::Door for u8 {}

/// It compiles only because the default method does not promise a machine.
impl shop::Door for u16 {
    async fn open(&self) {}
}

fn is_machine<F: Future>(future: F) -> bool {
    let name = std::any::type_name_of_val(&future);
    block_on(future);
    name.starts_with("explicit_fsm::")
}

#[test]
fn members_are_machines() {
    assert_eq!(shop::Till.count().state().name(), "Start");
    assert_eq!(shop::back::sort().state().name(), "Start");
    assert!(is_machine(shop::Till.own_budget()));
    assert!(is_machine(shop::Door::open(&0u8)));
}

#[test]
fn skipped_members_are_left_to_rustc() {
    assert!(!is_machine(shop::back::sweep()));
    assert!(!is_machine(shop::closed::wait()));
    assert!(!is_machine(shop::Door::open(&0u16)));
}
