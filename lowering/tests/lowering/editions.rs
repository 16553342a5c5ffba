//! Refusals that the UI tests cannot show, since they are in edition 2024.

use explicit_fsm_lowering::{Edition, Options, lower};

#[test]
fn a_macro_on_a_variable_in_the_tail_of_an_operand_is_refused_before_2024() {
    let refusal = |function: &str, edition: Edition| {
        let lowered = lower(&syn::parse_str(function).unwrap(), &Options::new(edition));
        lowered.err().map(|error| error.to_string())
    };
    let in_tail = "async fn run() { ready({ let n = 1; double!(n) }).await; }";
    let bound = "async fn run() { let value = { let n = 1; double!(n) }; ready(value).await; }";
    assert!(refusal(in_tail, Edition::E2021).unwrap().contains("cannot pass this variable"));
    assert_eq!(refusal(in_tail, Edition::E2024), None);
    assert_eq!(refusal(bound, Edition::E2021), None);
}

#[test]
fn temporaries_on_both_sides_of_a_compound_tail_are_refused_before_2024() {
    let refusal = |end: &str, edition: Edition| {
        let function =
            format!("async fn run() {{ let () = {{ f().await; *a() += b().len(){end} }}; }}");
        let lowered = lower(&syn::parse_str(&function).unwrap(), &Options::new(edition));
        lowered.err().map(|error| error.to_string())
    };
    assert!(refusal("", Edition::E2021).unwrap().contains("temporaries of both sides"));
    assert_eq!(refusal("", Edition::E2024), None);
    assert_eq!(refusal(";", Edition::E2021), None);
}
