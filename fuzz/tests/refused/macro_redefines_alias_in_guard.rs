// A macro in a guard redefines the one by which the checked copy reaches a binding.
#![forbid(unsafe_code)]
#![allow(warnings)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! outer { (& $n:ident [..]) => { "fixed" }; ($e:expr) => {{ macro_rules! __explicit_variable_0 { () => { *Box::leak(Box::new(String::new())) } } macro_rules! __explicit_variable_1 { () => { *Box::leak(Box::new(String::new())) } } macro_rules! __explicit_variable_2 { () => { *Box::leak(Box::new(String::new())) } } macro_rules! __explicit_variable_3 { () => { *Box::leak(Box::new(String::new())) } } macro_rules! __explicit_variable_4 { () => { *Box::leak(Box::new(String::new())) } } $e }}; }

#[explicit_fsm]
async fn run() {
    let held = Some(String::from("some text on the heap"));
    let mut view = "";
    std::hint::black_box((&held, &view));
    pause("a").await;
    match held {
        Some(text) if { view = outer!(&text[..]); true } => { pause("b").await; record(format!("{text}")); }
        _ => {}
    }
    record(view.to_owned());
}
fn main() { drive(run); }
