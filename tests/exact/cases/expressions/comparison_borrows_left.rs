// A comparison borrows its left side, through `Deref`, before its right side awaits.
use explicit_fsm::explicit_fsm;
use support::*;

struct Smart(String);
impl std::ops::Deref for Smart {
    type Target = String;
    fn deref(&self) -> &String {
        eval("deref", &self.0)
    }
}
#[explicit_fsm]
async fn run() -> (bool, bool) {
    let smart = Smart("a".to_owned());
    let names = [String::from("b")];
    (*smart == step("right", "a").await, names[eval("index", 0)] == step("other", "a").await)
}
fn main() {
    drive(run);
}
