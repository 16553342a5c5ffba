//@ edition: 2021
// The result of a call that consumes a temporary borrows an argument, which is static only without the attribute.
use explicit_fsm::explicit_fsm;
use support::*;

struct Name(&'static str);
struct Guard<'a>(&'a String);
impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}
impl Guard<'_> {
    fn pick<T>(self, other: &T) -> &T {
        other
    }
}

#[explicit_fsm]
async fn run() -> usize {
    let name = {
        let text = String::from("some text on the heap");
        step("pick", Guard(&text).pick(&Name("static text"))).await
    };
    let filler = [7_usize; 32];
    pause("after").await;
    record(name.0);
    filler[3]
}

fn main() {
    drive(run)
}
