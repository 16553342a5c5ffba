// `<Mode>::None` is taken for the prelude's `None`, so a value with a destructor drops early.
use explicit_fsm::explicit_fsm;
use support::*;
enum Mode {
    None,
    Full,
}
impl Drop for Mode {
    fn drop(&mut self) {
        record("drop mode");
    }
}

#[explicit_fsm]
async fn run() {
    let mode = if eval("none", true) { Mode::None } else { Mode::Full };
    pause("a").await;
    match mode {
        <Mode>::None => record("none"),
        _ => record("full"),
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
