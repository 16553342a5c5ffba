//! A wrong decision of the lowering is no memory error in a debug build, thanks to its checks.

use explicit_fsm_fuzz::Result;
use explicit_fsm_fuzz::flip::{Choice, Flipper, Outcome, Table};

/// Between them, these have decisions of every kind.
const CASES: [&str; 5] = [
    "borrows/anchored_between_awaits",
    "editions/extended_temporaries",
    "macros/cfg_in_body",
    "moves/conditional_partial_move",
    "moves/struct_update",
];

const KINDS: &str =
    "Borrow Cfg DropList Edition Extension Jump LastUse Move Overlap PartialMove Promotion";

fn run(flipper: &Flipper, choice: &Choice) -> Result<Table> {
    let table = flipper.run(flipper.flips(choice)?, |flip, outcome, verdict, _| {
        if outcome == Outcome::MemoryError {
            println!("{}: {}\n{verdict}", flip.case, flip.decision);
        }
    })?;
    println!("{table}");
    Ok(table)
}

#[test]
fn only_the_checks_keep_flips_from_memory_errors() -> Result<()> {
    let (checked, case) = (Flipper::new(true)?, CASES.map(str::to_owned).into());
    let table = run(&checked, &Choice { sample: Some(2), case, ..Choice::default() })?;
    assert_eq!(Vec::from_iter(table.kinds()).join(" "), KINDS);
    assert_eq!(table.count(Outcome::MemoryError), 0);

    // These take values that are held together to be apart.
    let (case, only) = (vec!["moves/conditional_move".into()], vec!["Overlap true".into()]);
    let harmful = Choice { sample: Some(8), case, only, ..Choice::default() };
    assert_eq!(run(&checked, &harmful)?.count(Outcome::MemoryError), 0);
    assert!(run(&Flipper::new(false)?, &harmful)?.count(Outcome::MemoryError) > 0);
    Ok(())
}

/// The checked copy has no mailbox, so the attribute rechecks that one stays in its slot.
#[test]
fn a_mailbox_is_not_moved_from_under_its_future() -> Result<()> {
    let case = vec!["editions/macro_temporaries_drop_last".into()];
    let choice =
        Choice { case, only: vec!["Move walk.rs at_the_tail".into()], ..Choice::default() };
    let table = run(&Flipper::new(true)?, &choice)?;
    assert!(table.count(Outcome::CompileError) > 0);
    assert_eq!(table.count(Outcome::MemoryError), 0);
    Ok(())
}
