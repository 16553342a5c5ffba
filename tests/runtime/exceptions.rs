//! The ways in which a machine may differ from the plain `async fn`, as `docs/attribute.md` lists them.

use explicit_fsm::leaf::yield_once;
use explicit_fsm::{block_on, explicit_fsm};
use std::cell::{Cell, RefCell};
use std::ops::Deref;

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

macro_rules! leave {
    ($value:expr) => {
        $value.0.strip_prefix("no")?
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
            pub async fn rest(in_place: &Cell<Option<bool>>) {
                let pair = (String::from("moved"), Watched(Cell::new(0), in_place));
                pair.1.look();
                drop(pair.0);
                yield_once().await;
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
fn the_rest_of_a_partly_moved_value_is_dropped_elsewhere() {
    let in_place = Cell::new(None);
    block_on(plain::rest(&in_place));
    assert_eq!(in_place.take(), Some(true));
    block_on(lowered::rest(&in_place));
    assert_eq!(in_place.take(), Some(false));
}
