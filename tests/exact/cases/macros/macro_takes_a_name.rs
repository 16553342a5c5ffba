// A macro that takes an `ident` gets the held value itself, where it lies.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! marked {
    ($value:ident) => {{
        $value.mark();
        $value.name()
    }};
}

macro_rules! compared {
    ($left:ident, $right:ident, $extra:expr) => {
        noisy("temporary").touch() + $right.touch() + $left.len() + $extra
    };
}

macro_rules! or_leave {
    ($found:ident) => {
        match $found.take() {
            Some(found) => found,
            None => return 0,
        }
    };
}

macro_rules! describe {
    ($name:ident) => {
        stringify!($name)
    };
    ($other:expr) => {
        "an expression"
    };
}

#[explicit_fsm]
async fn run(mut found: Option<Noisy>) -> usize {
    let (mut item, text) = (noisy("item"), String::from("text"));
    item.stay();
    pause("one").await;
    let name = marked!(item);
    event(step("name", name).await);
    let extra = 1;
    event(eval("sum", compared!(text, item, extra)) + eval("after", 1));
    assert_eq!(describe!(item), "item");
    step("size", compared!(text, item, 0)).await + or_leave!(found).touch() + step("last", 1).await
}

fn main() {
    drive(|| run(Some(noisy("found"))));
    drive(|| run(None));
}
