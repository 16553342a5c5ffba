//! Follows the orders in the comments of the file that is being compiled.
//!
//! | Line | Effect |
//! |---|---|
//! | `//@ flip: DECISION` | Reverses that decision. |
//! | `//@ unchecked` | Leaves out the checks that the lowering makes of itself. |
//! | `//@ notes` | Lists each decision, and a hash of each expansion, in `FILE.notes`. |

use super::Kind;
use proc_macro2::{Ident, TokenStream};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::panic::Location;
use std::path::PathBuf;

pub const IS_ON: bool = true;

#[derive(Default)]
struct Orders {
    function: String,
    flip: Option<String>,
    is_unchecked: bool,
    notes: Option<PathBuf>,
    decisions: BTreeSet<String>,
    /// How many decisions each line of the lowering has made.
    counts: HashMap<&'static Location<'static>, usize>,
}

thread_local! {
    static ORDERS: RefCell<Orders> = RefCell::default();
}

/// Reads the orders for the function of this name.
pub fn begin(name: &Ident) {
    let file = name.span().local_file().unwrap_or_default();
    let source = std::fs::read_to_string(&file).unwrap_or_default();
    let order = |start| source.lines().find_map(|line| line.strip_prefix(start));
    ORDERS.set(Orders {
        function: format!("{name}:{}", name.span().start().line),
        flip: order("//@ flip: ").map(str::to_owned),
        is_unchecked: order("//@ unchecked").is_some(),
        notes: order("//@ notes").map(|_| file.with_extension("notes")),
        ..Orders::default()
    });
}

pub fn end(expansion: &TokenStream) {
    let Orders { notes: Some(file), decisions, .. } = ORDERS.take() else { return };
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(expansion.to_string());
    let lines: String = decisions.iter().map(|decision| format!("{decision}\n")).collect();
    let file = std::fs::File::options().create(true).append(true).open(file);
    file.and_then(|mut file| writeln!(file, "{lines}#{hash}")).expect("the notes can be written");
}

pub fn keeps_checks() -> bool {
    ORDERS.with_borrow(|orders| !orders.is_unchecked)
}

/// A decision that is made once.
#[track_caller]
pub fn decide(kind: Kind, verdict: bool) -> bool {
    let place = Location::caller();
    let count = ORDERS.with_borrow_mut(|orders| {
        *orders.counts.entry(place).and_modify(|count| *count += 1).or_default()
    });
    decide_for(kind, || count, verdict)
}

/// A question that may be asked again. It gets the same answer for the same `subject`.
#[track_caller]
pub fn decide_for<K: Debug>(kind: Kind, subject: impl FnOnce() -> K, verdict: bool) -> bool {
    let (place, subject) = (Location::caller(), subject());
    ORDERS.with_borrow_mut(|orders| {
        let decision = format!("{kind:?} {place} {verdict} for {subject:?} in {}", orders.function);
        let is_flipped = orders.flip.as_ref() == Some(&decision);
        orders.decisions.insert(decision);
        verdict != is_flipped
    })
}
