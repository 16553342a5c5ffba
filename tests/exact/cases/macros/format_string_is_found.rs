// Only a format string names variables, and it reads them when it is evaluated.
#![allow(clippy::literal_string_with_formatting_args)]
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! note {
    ($message:literal; $key:literal => $value:expr) => {
        event(format!($message))
    };
}

macro_rules! text {
    ($message:literal) => {
        format!($message, 0)
    };
}

#[explicit_fsm]
async fn widths() -> usize {
    let mut width = 1;
    pause("before").await;
    while format!("{:width$}", "").len() < 4 {
        width += 1;
        event(width);
    }
    while text!("{0:width$}").len() < 7 {
        width += 1;
        event(width);
    }
    pause("after").await;
    width
}

#[explicit_fsm]
async fn another_literal(name: Noisy) -> String {
    pause("before").await;
    let route = move || format!("{}/{}", eval("root", "api"), "{name}");
    pause("after").await;
    name.touch();
    route()
}

#[explicit_fsm]
async fn before_a_semicolon() {
    let name = noisy("outer");
    {
        let name = noisy("inner");
        pause("work").await;
        note!("got {name}"; "key" => 1);
    }
    drop(name);
}

#[explicit_fsm]
async fn in_a_guard(pair: (Noisy, Noisy)) {
    pause("before").await;
    match pair {
        (left, _) if !format!("{left}").is_empty() => drop(left),
        _ => {}
    }
    pause("after").await;
}

fn main() {
    drive(widths);
    drive(|| another_literal(noisy("name")));
    drive(before_a_semicolon);
    drive(|| in_a_guard((noisy("left"), noisy("right"))));
}
