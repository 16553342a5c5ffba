// `write!` borrows its target before its arguments suspend.
use explicit_fsm::explicit_fsm;
use std::fmt::Write;
use support::*;
#[explicit_fsm]
async fn run() -> Result<String, std::fmt::Error> {
    let mut out = String::new();
    write!(eval("target", &mut out), "{} {}", noisy("first"), step("second", 2).await)?;
    writeln!(out, "{}", step("third", 3).await)?;
    Ok(out)
}
fn main() {
    drive(run);
}
