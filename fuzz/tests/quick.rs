//! A small batch of the generator, and checks that it can tell when something is wrong.

use clap::ValueEnum;
use explicit_fsm_fuzz::{Function, Judge, Options, Result, Tally, Topic, Verdict, shrink};

fn judge() -> Result<Judge> {
    Judge::new(&Options::default())
}

#[test]
fn generated_functions_behave_the_same() -> Result<()> {
    let functions: Vec<_> = (0..60).map(Function::generate).collect();
    for topic in Topic::value_variants() {
        assert!(functions.iter().any(|each| each.topics.contains(topic)), "none is on {topic}");
    }
    let mut tally = Tally::default();
    judge()?.each(functions.into_iter(), |_, function, verdict| tally.add(function, &verdict))?;
    assert_eq!(tally.count("differs") + tally.count("invalid"), 0, "\n{tally}");
    assert!(tally.count("same") >= 48, "too many are refused\n{tally}");
    Ok(())
}

/// Tells the two copies of a function apart.
const LOWERED: &str = "const LOWERED: bool = module_path!().as_bytes()[\"batch::\".len()] == b'l';";

/// Drops two values in an order that depends on its argument, but only if its event panics.
const SWAPPED: &str = "fn swapped(swap: bool) {
    let (a, b) = (lease(1), lease(2));
    let both = if swap { [b, a] } else { [a, b] };
    event(0);
    std::mem::forget(both);
}";

#[test]
fn each_function_of_a_batch_gets_its_own_verdict() -> Result<()> {
    let cases = [
        ("event(LOWERED)", "differs"),
        ("if LOWERED { std::process::abort() }", "differs"),
        ("const { assert!(!LOWERED) }", "refused"),
        ("missing()", "invalid"),
        ("pass!(swapped(LOWERED))", "excepted"),
        ("swapped(LOWERED)", "differs"),
        ("pass!({ pause(\"p\").await; swapped(LOWERED) })", "differs"),
        ("event(1)", "same"),
        ("println!(\"no verdict\")", "same"),
    ];
    let functions = cases.map(|(body, _)| {
        let code = format!(
            "use prelude::*;
            {LOWERED}
            {SWAPPED}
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

#[test]
fn a_caller_can_be_in_another_crate() -> Result<()> {
    let functions = ["pub", "pub(crate)"].map(|visibility| {
        let caller = Function::CALLER;
        Function::written(format!(
            "{visibility} async fn case() {{}}\n{caller}\nfn main() {{ explore(case) }}"
        ))
    });
    let verdicts = judge()?.verdicts(&functions)?;
    assert!(matches!(verdicts[..], [Verdict::Same, Verdict::Invalid(_)]), "{verdicts:?}");
    Ok(())
}

#[test]
fn braces_get_the_other_edition() -> Result<()> {
    // The temporary is dropped before the variable only in edition 2024.
    let functions = [0, 1].map(|bits| {
        Function::written(format!(
            "use prelude::*;
            {LOWERED}
            fn own() -> usize {{ let _variable = lease(1); lease(2).id }}
            #[edition2018::braces({bits})]
            fn other() -> usize {{ let _variable = lease(1); lease(2).id }}
            fn main() {{ if LOWERED {{ other() }} else {{ own() }}; }}"
        ))
    });
    let verdicts = judge()?.verdicts(&functions)?;
    assert!(matches!(verdicts[..], [Verdict::Same, Verdict::Differs(_)]), "{verdicts:?}");
    Ok(())
}

/// The bits give the closure's braces, and not the body's, edition 2018.
#[test]
fn a_closure_of_two_editions_is_refused() -> Result<()> {
    let source = "use explicit_fsm::explicit_fsm;
        use prelude::*;
        #[edition2018::braces(2)]
        #[explicit_fsm]
        async fn case(both: Pair) { pause(\"p\").await; drop(move || { both.a.touch() }); event(1); }
        fn main() { explore(|| case(pair(0))) }";
    let verdicts = judge()?.verdicts(&[Function::written(source.to_owned())])?;
    assert!(verdicts[0].kind().contains("cannot tell what this captures"), "{}", verdicts[0]);
    Ok(())
}

/// The closure needs the captures of 2021, and all of a hidden expression has one edition.
#[test]
fn code_of_2018_beside_a_lent_closure_is_refused() -> Result<()> {
    let source = "//@ edition: 2018
        use explicit_fsm::explicit_fsm;
        use prelude::*;
        macro_rules! id { ($e:expr) => { $e } }
        #[explicit_fsm]
        async fn case(n: usize) {
            let seen = &n;
            pause(\"p\").await;
            event(*seen + id!((|| n + [1_u8].into_iter().map(|x| size_of_val(&x)).sum::<usize>())()));
        }
        fn main() { explore(|| case(1)) }";
    let verdicts = judge()?.verdicts(&[Function::written(source.to_owned())])?;
    assert!(verdicts[0].kind().contains("cannot keep edition 2018"), "{}", verdicts[0]);
    Ok(())
}

/// Before edition 2024 the temporaries of a tail outlast the variables, and only the lowering's has one.
#[test]
fn a_macro_temporary_must_not_borrow_from_its_block() -> Result<()> {
    let source = "//@ edition: 2021
        use explicit_fsm::explicit_fsm;
        use prelude::*;
        struct Reader<'a>(&'a str);
        impl Drop for Reader<'_> { fn drop(&mut self) { event(self.0) } }
        macro_rules! size { (0, $name:ident . 0) => { 1 }; (0, $text:expr) => { Reader(&$text).0.len() }; }
        #[explicit_fsm]
        async fn case() -> usize {
            let text = (String::from(\"text\"),);
            size!(0, text.0) + step(\"p\", 1usize).await
        }
        fn main() { explore(case) }";
    let verdicts = judge()?.verdicts(&[Function::written(source.to_owned())])?;
    assert!(verdicts[0].kind().contains("E0716"), "{}", verdicts[0]);
    Ok(())
}

/// The value of the block takes the bytes of `grid`, which the destructor of `_reader` still reads.
#[test]
fn the_value_of_a_block_must_not_overwrite_what_its_variables_borrow() -> Result<()> {
    let source = "//@ edition: 2021
        use explicit_fsm::explicit_fsm;
        use prelude::*;
        struct Grid(u64);
        impl<'a> std::ops::Index<usize> for &'a Grid {
            type Output = &'a Grid;
            fn index(&self, _: usize) -> &&'a Grid { self }
        }
        struct Reader<'a>(&'a &'a Grid);
        impl Drop for Reader<'_> { fn drop(&mut self) { event(self.0.0) } }
        static GRID: Grid = Grid(7);
        #[explicit_fsm]
        async fn case(early: bool, late: bool) {
            let value = if late {
                let grid = &GRID;
                let mut list = Vec::new();
                if early { list.push(1_u8); pause(\"a\").await; return; }
                list.push(2);
                let _reader = Reader(&grid[0]);
                let made = [8_usize; 32];
                made
            } else {
                pause(\"b\").await;
                [8; 32]
            };
            event(value[0]);
        }
        fn main() { explore(|| case(false, true)) }";
    let verdicts = judge()?.verdicts(&[Function::written(source.to_owned())])?;
    assert!(verdicts[0].kind().contains("E0506"), "{}", verdicts[0]);
    Ok(())
}

/// The temporaries of its tail outlast a labelled block too, and only the lowering's macro has one.
#[test]
fn a_labelled_block_keeps_its_edition() -> Result<()> {
    let source = "//@ edition: 2021
        use explicit_fsm::explicit_fsm;
        use prelude::*;
        struct Reader<'a>(&'a String);
        impl Drop for Reader<'_> { fn drop(&mut self) { event(self.0.len()) } }
        macro_rules! size { (0, $name:ident . 0) => { 0 }; (0, $value:expr) => { Reader(&$value).0.len() }; }
        #[explicit_fsm]
        async fn case(mut text: (String,)) {
            pause(\"p\").await;
            let _both = ('a: { std::future::ready(size!(0, text.0)).await }, text.0.clear());
        }
        fn main() { explore(|| case((String::new(),))) }";
    let verdicts = judge()?.verdicts(&[Function::written(source.to_owned())])?;
    assert!(verdicts[0].kind().contains("E0502"), "{}", verdicts[0]);
    Ok(())
}

/// The programs in `ui-tests` are all of edition 2024.
#[test]
fn dangling_borrows_of_older_editions_are_refused() -> Result<()> {
    let programs = [
        (include_str!("refused/tail_argument_frees_then_returns.rs"), "E0505"),
        (include_str!("refused/tail_call_never_returns.rs"), "E0716"),
        (include_str!("refused/tail_closure_is_pointer.rs"), "E0716"),
        (include_str!("refused/tail_closure_keeps_receiver.rs"), "E0716"),
        (include_str!("refused/tail_result_borrows_argument.rs"), "E0506"),
        (include_str!("refused/tail_result_is_covariant.rs"), "E0716"),
        (include_str!("refused/tail_result_outlasts_variable.rs"), "E0716"),
    ];
    are_refused(&programs)
}

#[test]
fn programs_that_type_the_copy_otherwise_are_refused() -> Result<()> {
    are_refused(&[
        (include_str!("refused/closure_ignores_moved_value.rs"), "E0505"),
        (include_str!("refused/closure_discards_field_in_vec.rs"), "E0080"),
        (include_str!("refused/unparsed_macro_redefines_vec.rs"), "E0505"),
        (include_str!("refused/assert_calls_own_panic.rs"), "no rules expected"),
        (include_str!("refused/input_redefines_vec.rs"), "E0505"),
        (include_str!("refused/raw_name_redefines_vec.rs"), "E0505"),
        (include_str!("refused/known_macro_ignores_field.rs"), "E0080"),
        (include_str!("refused/macro_redefines_alias.rs"), "macro expansion ignores"),
        (include_str!("refused/macro_redefines_alias_in_guard.rs"), "macro expansion ignores"),
        (include_str!("refused/macro_spells_alias.rs"), "#[explicit_fsm] keeps the name"),
        (include_str!("refused/macro_spells_that_of_child.rs"), "#[explicit_fsm] keeps the name"),
        (include_str!("refused/nested_move_closure_matches_field.rs"), "E0505"),
        (include_str!("refused/outer_macro_redefines_vec.rs"), "E0505"),
        (include_str!("refused/packed_field_in_unknown_macro.rs"), "E0080"),
        (include_str!("refused/packed_field_moved_by_assert.rs"), "E0080"),
        (include_str!("refused/packed_field_moved_by_demoted_call.rs"), "E0080"),
        (include_str!("refused/stream_spells_alias.rs"), "#[explicit_fsm] keeps the name"),
        (include_str!("refused/unparsed_macro_in_vec.rs"), "E0505"),
    ])
}

fn are_refused(programs: &[(&str, &str)]) -> Result<()> {
    let functions =
        Vec::from_iter(programs.iter().map(|(code, _)| Function::written((*code).to_owned())));
    for (verdict, (_, error)) in judge()?.verdicts(&functions)?.iter().zip(programs) {
        assert!(verdict.kind().starts_with(&format!("refused: {error}")), "{verdict}");
    }
    Ok(())
}
