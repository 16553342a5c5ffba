//! Labels that a macro names.

use explicit_fsm_lowering::{Edition, Options, lower};

fn is_refused(body: &str) -> bool {
    let function = syn::parse_str(&format!("async fn run() {{ {body} }}")).unwrap();
    let refusal = lower(&function, &Options::new(Edition::E2024)).err();
    refusal.is_some_and(|error| error.to_string().contains("cannot let a macro jump"))
}

#[test]
fn a_macro_cannot_name_the_label_of_what_awaits() {
    let definition = "macro_rules! leave { () => { break 'outer } }";
    assert!(is_refused(&format!("'outer: loop {{ {definition} f().await; leave!(); }}")));
    assert!(is_refused(&format!("'outer: {{ f().await; {{ {definition} leave!(); }} }}")));
    assert!(is_refused("'outer: loop { f().await; leave!('outer); }"));
    assert!(!is_refused(&format!("f().await; 'outer: loop {{ {definition} leave!(); }}")));
    assert!(!is_refused("'outer: loop { f().await; 'outer: loop { leave!('outer); } }"));
}
