// A temporary that its call moves, and the value of a branch, are gone before the next await.
use explicit_fsm::explicit_fsm;
use std::error::Error;
use support::*;

fn port(text: &str) -> Result<u16, Box<dyn Error>> {
    Ok(eval("parse", text).parse()?)
}

#[explicit_fsm]
async fn temporary(text: &str) -> u16 {
    if let Some(next) = port(text).ok().map(|port| port + 1) {
        record(step("next", next).await);
    }
    step("port", port(text).unwrap_or(80)).await
}

#[explicit_fsm]
async fn branch(text: &str) -> u16 {
    let found = if text.is_empty() { port("80") } else { port(step("text", text).await) }.ok();
    step("port", found.unwrap_or(0)).await
}

fn main() {
    for text in ["", "8080", "x"] {
        drive(|| require_send(temporary(text)));
        drive(|| require_send(branch(text)));
    }
}
