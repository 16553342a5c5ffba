// A macro gets a held value both in a format string and as a name before a colon.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Text<'a>(&'a str);
impl std::fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}
impl Text<'_> {
    fn get(&self) -> &'static str {
        "constant"
    }
}
trait Get<'a> {
    fn get(&self) -> &'a str;
}
impl<'a, P: std::ops::Deref<Target = Text<'a>>> Get<'a> for P {
    fn get(&self) -> &'a str {
        self.0
    }
}
macro_rules! field {
    ($format:literal, . $name:ident) => {{
        event(format!($format));
        $name.get()
    }};
}
#[explicit_fsm]
async fn run() -> String {
    let owner = String::from("on the heap");
    let text = Text(&owner);
    pause("a").await;
    let seen = field!("{text}", .text);
    drop(owner);
    pause("b").await;
    seen.to_owned()
}

fn main() {
    drive(run);
}
