// A macro takes by name a variable that its own condition binds.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
macro_rules! lazy {
    ($e:expr) => {
        || $e
    };
}
macro_rules! push {
    ($list:ident, $f:ident) => {{
        $list.push(Box::new($f));
        true
    }};
}
#[explicit_fsm]
async fn run() {
    let text = String::from("hello");
    let mut list: Vec<Box<dyn Fn() -> usize>> = Vec::new();
    {
        let a = 0;
        let f = lazy!(String::len(&text));
        if let a = f
            && push!(list, a)
        {}
    }
    pause("b").await;
    record(list[0]());
}
fn main() {
    drive(run)
}
