//! A small batch of the generator, and checks that it can tell when something is wrong.

use explicit_fsm_fuzz::{Function, Judge, Result, Tally, Toolchain, Verdict, shrink};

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

/// Tells the two copies of a function apart.
const LOWERED: &str = "const LOWERED: bool = module_path!().as_bytes()[\"batch::\".len()] == b'l';";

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
            {LOWERED}
            fn main() {{ explore(|| async {{ {body} }}) }}"
        );
        Function::written(code)
    });
    let kinds: Vec<_> = judge()?.verdicts(&functions)?.iter().map(Verdict::kind).collect();
    let kinds: Vec<_> = kinds.iter().filter_map(|kind| kind.split(':').next()).collect();
    assert_eq!(kinds, cases.map(|(_, kind)| kind));
    Ok(())
}

#[test]
fn shrinking_keeps_only_what_differs() -> Result<()> {
    let pauses = |function: &Function| function.code.matches("pause(").count();
    let mut function = (0..).map(Function::generate).find(|each| pauses(each) > 2).ok_or("none")?;
    function.code = function.code.replace("#[explicit_fsm]", "");
    function.code += LOWERED;
    function.code += "async fn pause(_: &str) { event(LOWERED) }";
    let (small, verdict) = shrink(&judge()?, function)?;
    assert_eq!(verdict.kind(), "differs");
    assert_eq!(small.code.matches(".await").count(), 1, "{}", small.plain());
    Ok(())
}
