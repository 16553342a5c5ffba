//! A small batch of the generator, and checks that it can tell when something is wrong.

use explicit_fsm_fuzz::{Function, Judge, Result, Tally, Toolchain, Verdict};

fn judge() -> Result<Judge> {
    Ok(Judge { toolchain: Toolchain::new(false)?, valgrind: false })
}

#[test]
fn generated_functions_behave_the_same() -> Result<()> {
    let mut tally = Tally::default();
    tally.add(&judge()?, 0..60)?;
    assert_eq!(tally.count("differs") + tally.count("invalid"), 0, "\n{tally}");
    assert!(tally.count("same") >= 54, "too many are refused\n{tally}");
    Ok(())
}

/// In each body, `LOWERED` tells the two copies apart.
#[test]
fn each_function_of_a_batch_gets_its_own_verdict() -> Result<()> {
    let cases = [
        ("event(LOWERED)", "differs"),
        ("if LOWERED { std::process::abort() }", "differs"),
        ("const { assert!(!LOWERED) }", "refused"),
        ("missing()", "invalid"),
        ("event(1)", "same"),
    ];
    let functions = cases.map(|(body, _)| {
        let code = format!(
            "use prelude::*;
            const LOWERED: bool = module_path!().len() == \"batch::lowered0\".len();
            fn main() {{ explore(|| async {{ {body} }}) }}"
        );
        Function::written(code)
    });
    let kinds: Vec<_> = judge()?.verdicts(&functions)?.iter().map(Verdict::kind).collect();
    let kinds: Vec<_> = kinds.iter().filter_map(|kind| kind.split(':').next()).collect();
    assert_eq!(kinds, cases.map(|(_, kind)| kind));
    Ok(())
}
