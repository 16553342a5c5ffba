//! The ways in which a machine may differ from the plain `async fn`, as `docs/attribute.md` lists them.

use explicit_fsm::leaf::yield_once;
use explicit_fsm::{block_on, explicit_fsm};
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};

struct Logged<'a>(Vec<usize>, &'a RefCell<Vec<&'static str>>);

impl Deref for Logged<'_> {
    type Target = Vec<usize>;

    fn deref(&self) -> &Vec<usize> {
        self.1.borrow_mut().push("deref");
        &self.0
    }
}

async fn argument(log: &RefCell<Vec<&'static str>>) -> usize {
    log.borrow_mut().push("argument");
    0
}

macro_rules! quoted {
    ($value:expr) => {
        (stringify!($value), $value.len()).0
    };
}

struct Noted<'a>(&'static str, &'a RefCell<Vec<&'static str>>);

impl Drop for Noted<'_> {
    fn drop(&mut self) {
        self.1.borrow_mut().push(self.0);
    }
}

struct Bomb;

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("in a destructor");
    }
}

macro_rules! leave {
    ($value:expr) => {
        $value.0.strip_prefix("no")?
    };
}

macro_rules! leave_by_name {
    ($log:ident) => {
        Noted("temporary", $log).0.strip_prefix("no")?
    };
}

/// Notes whether it is dropped where it was last seen.
struct Watched<'a>(Cell<usize>, &'a Cell<Option<bool>>);

impl Watched<'_> {
    fn look(&self) {
        self.0.set(std::ptr::from_ref(self).addr());
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.1.set(Some(self.0.get() == std::ptr::from_ref(self).addr()));
    }
}

/// Counts its drops, and can be called.
struct Hook(fn(usize) -> usize);

thread_local!(static HOOKS_DROPPED: Cell<usize> = const { Cell::new(0) });

impl Deref for Hook {
    type Target = fn(usize) -> usize;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        HOOKS_DROPPED.set(HOOKS_DROPPED.get() + 1);
    }
}

const HOOK: Hook = Hook(|_| HOOKS_DROPPED.replace(0));

async fn hooks_dropped(_: usize) -> usize {
    HOOKS_DROPPED.get()
}

macro_rules! unused {
    ($key:ident = $value:expr) => {{
        let _ = $value;
    }};
}

// Under this name the attribute finds no definition, as for a macro of another crate.
use unused as disabled;

fn failure<T>() -> Result<T, &'static str> {
    Err(std::any::type_name::<T>())
}

fn first<T>(value: T, log: &RefCell<Vec<&'static str>>, _: usize) -> T {
    log.borrow_mut().push(std::any::type_name::<T>());
    value
}

macro_rules! fail {
    () => {
        return failure()
    };
}

fn declared() -> &'static str {
    "outer"
}

/// As with another crate's macro, no text shows what it declares.
macro_rules! declare {
    ($keyword:tt) => {
        $keyword declared() -> &'static str {
            "inner"
        }
    };
}

macro_rules! functions {
    ($module:ident $(, #[$attribute:meta])?) => {
        mod $module {
            use super::*;

            $(#[$attribute])?
            pub async fn receiver(log: &RefCell<Vec<&'static str>>) -> usize {
                let list = Logged(vec![1], log);
                let first = list.get(argument(log).await).map_or(0, |first| *first);
                first + list[argument(log).await]
            }

            $(#[$attribute])?
            pub async fn quote(name: String) -> &'static str {
                let text = quoted!(&name);
                yield_once().await;
                text
            }

            $(#[$attribute])?
            pub async fn left(log: &RefCell<Vec<&'static str>>) -> Option<()> {
                std::future::ready((Noted("operand", log), leave!(Noted("temporary", log)))).await;
                Some(())
            }

            $(#[$attribute])?
            pub async fn left_by_name(log: &RefCell<Vec<&'static str>>) -> Option<()> {
                drop((Noted("operand", log), leave_by_name!(log)));
                yield_once().await;
                log.take();
                Some(())
            }

            $(#[$attribute])?
            pub async fn rest(in_place: &Cell<Option<bool>>) {
                let pair = (String::from("moved"), Watched(Cell::new(0), in_place));
                pair.1.look();
                drop(pair.0);
                yield_once().await;
            }

            $(#[$attribute])?
            pub async fn constant() -> usize {
                hooks_dropped(HOOK(0)).await
            }

            $(#[$attribute])?
            pub async fn part(log: &RefCell<Vec<&'static str>>) {
                let value = Noted("value", log);
                disabled!(key = value);
                argument(log).await;
            }

            $(#[$attribute])?
            pub async fn item() -> &'static str {
                fn inner() {}
                std::any::type_name_of_val(&inner)
            }

            $(#[$attribute])?
            pub async fn before_item() -> [&'static str; 2] {
                let before = declared();
                declare!(fn);
                [before, declared()]
            }

            $(#[$attribute])?
            pub async fn hidden_return() -> Result<u8, &'static str> {
                fail!();
            }

            $(#[$attribute])?
            pub async fn inferred(log: &RefCell<Vec<&'static str>>) -> usize {
                let array = [1, 2];
                let view: &[u8] = first(&array, log, argument(log).await);
                view.len()
            }

            $(#[$attribute])?
            pub async fn leak(log: &RefCell<Vec<&'static str>>) {
                let _value = {
                    let _bomb = Bomb;
                    yield_once().await;
                    Noted("value", log)
                };
            }
        }
    };
}

functions!(plain);
functions!(lowered, #[explicit_fsm]);

#[test]
fn a_receivers_deref_runs_after_an_argument_that_awaits() {
    let log = RefCell::default();
    assert_eq!(block_on(plain::receiver(&log)), 2);
    assert_eq!(log.take(), ["deref", "argument", "deref", "argument"]);
    assert_eq!(block_on(lowered::receiver(&log)), 2);
    assert_eq!(log.take(), ["argument", "deref", "argument", "deref"]);
}

#[test]
fn an_unknown_macro_sees_other_text_for_a_held_value() {
    assert_eq!(block_on(plain::quote(String::new())).replace(' ', ""), "&name");
    assert!(block_on(lowered::quote(String::new())).contains("held"));
}

#[test]
fn an_unknown_macro_that_is_left_early_drops_its_temporaries_first() {
    let log = RefCell::default();
    assert_eq!(block_on(plain::left(&log)), None);
    assert_eq!(log.take(), ["operand", "temporary"]);
    assert_eq!(block_on(lowered::left(&log)), None);
    assert_eq!(log.take(), ["temporary", "operand"]);
}

#[test]
fn so_does_one_that_gets_the_name_of_a_held_value() {
    let log = RefCell::default();
    assert_eq!(block_on(plain::left_by_name(&log)), None);
    assert_eq!(log.take(), ["operand", "temporary"]);
    assert_eq!(block_on(lowered::left_by_name(&log)), None);
    assert_eq!(log.take(), ["temporary", "operand"]);
}

#[test]
fn the_rest_of_a_partly_moved_value_is_dropped_elsewhere() {
    let in_place = Cell::new(None);
    block_on(plain::rest(&in_place));
    assert_eq!(in_place.take(), Some(true));
    block_on(lowered::rest(&in_place));
    assert_eq!(in_place.take(), Some(false));
}

#[test]
fn a_constant_that_is_called_drops_before_the_await() {
    assert_eq!(block_on(plain::constant()), 0);
    assert_eq!(block_on(lowered::constant()), 1);
}

#[test]
fn a_value_that_a_macro_only_matches_on_drops_with_the_statement() {
    let log = RefCell::default();
    block_on(plain::part(&log));
    assert_eq!(log.take(), ["argument", "value"]);
    block_on(lowered::part(&log));
    assert_eq!(log.take(), ["value", "argument"]);
}

#[test]
fn an_item_that_a_macro_declares_is_not_seen_before_it() {
    assert_eq!(block_on(plain::before_item()), ["inner", "inner"]);
    assert_eq!(block_on(lowered::before_item()), ["outer", "inner"]);
}

#[test]
fn names_of_types_differ() {
    assert!(block_on(plain::item()).ends_with("::item::{{closure}}::inner"));
    assert!(block_on(lowered::item()).ends_with("::item::inner"));
    assert_eq!(block_on(plain::hidden_return()), Err("u8"));
    assert!(block_on(lowered::hidden_return()).unwrap_err().ends_with("ReturnHiddenInAMacro<u8>"));
}

#[test]
fn a_value_that_rustc_leaks_is_dropped() {
    let log = RefCell::default();
    catch_unwind(AssertUnwindSafe(|| block_on(plain::leak(&log)))).unwrap_err();
    assert!(log.take().is_empty());
    catch_unwind(AssertUnwindSafe(|| block_on(lowered::leak(&log)))).unwrap_err();
    assert_eq!(log.take(), ["value"]);
}

#[test]
fn an_argument_before_an_await_is_not_coerced_to_the_expected_result() {
    let log = RefCell::default();
    block_on(plain::inferred(&log));
    assert_eq!(log.take(), ["argument", "&[u8]"]);
    block_on(lowered::inferred(&log));
    assert_eq!(log.take(), ["argument", "&[u8; 2]"]);
}

/// The test runs itself again, as a process that may abort.
#[test]
fn a_called_constant_that_panics_between_states_aborts() {
    struct Loud(Bomb);

    impl Deref for Loud {
        type Target = fn() -> u8;

        fn deref(&self) -> &Self::Target {
            &(u8::default as fn() -> u8)
        }
    }

    const LOUD: Loud = Loud(Bomb);

    #[explicit_fsm]
    #[allow(clippy::match_single_binding)]
    async fn call() {
        match LOUD() {
            _number => yield_once().await,
        }
    }

    const AGAIN: &str = "EXPLICIT_FSM_TEST_ABORTS";
    if std::env::var_os(AGAIN).is_some() {
        return block_on(call());
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.args(["between_states", "--nocapture"]).env(AGAIN, "").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(printed.contains("a destructor panicked between two states"), "{printed}");
    assert!(printed.contains("aborting"), "{printed}");
}
