// Names in format strings are written raw, with escapes, and as widths.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() -> String {
    let (name, width, r#type) = (noisy("name"), 7, 1.5);
    pause("between").await;
    format!("\u{7b}name\x7d|{}|{:width$}|{width:#x}", format!(r#"{name:?}"#), r#type)
        + &format!("{name}", name = 3)
}
fn main() {
    drive(run);
}
