//! A wrong decision of the lowering is no memory error in a debug build, thanks to its checks.

use explicit_fsm_fuzz::Result;
use explicit_fsm_fuzz::flip::{Choice, Flipper, Outcome};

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

#[test]
fn only_the_checks_keep_flips_from_memory_errors() -> Result<()> {
    let case = CASES.map(str::to_owned).into();
    let choice = Choice { sample: Some(3), case, ..Choice::default() };
    let (checked, mut caught) = (Flipper::new(true)?, Vec::new());
    let table = checked.run(checked.flips(&choice)?, |flip, outcome, verdict, _| {
        assert_ne!(outcome, Outcome::MemoryError, "{}: {}\n{verdict}", flip.case, flip.decision);
        if let Outcome::CompileError | Outcome::Panic = outcome {
            caught.push(flip.clone());
        }
    })?;
    assert_eq!(Vec::from_iter(table.kinds()).join(" "), KINDS);

    let unchecked = Flipper::new(false)?.run(caught.into_iter().map(Ok), |_, _, _, _| {})?;
    println!("{table}\nThose that were caught, without the checks:\n{unchecked}");
    assert!(unchecked.count(Outcome::MemoryError) > 0);
    Ok(())
}
