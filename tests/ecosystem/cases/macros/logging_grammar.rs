// The options, keys and lists of `tracing` and `log`, with held values in each place.
use explicit_fsm::explicit_fsm;
use support::*;

use tracing::{Level, Span, event, info, info_span, span};

#[explicit_fsm]
async fn traced(id: Noisy, n: u32, r#type: u32, parent: Span) {
    pause("one").await;
    info!(target: "t", n, "got {id}");
    info!(name: "named", target: "{n}", parent: &parent, ?id, r#type);
    info!({ n, %id }, "in braces");
    info!({ n }, "alone");
    info!("a key" = n, route = "/{id}", n, "after literals");
    event!(Level::INFO, n, "with a level");
    let _span = span!(Level::INFO, "GET /{id}", n, %id);
    step("two", id).await;
    let _later = info_span!("GET /{id}", n);
}

#[explicit_fsm]
async fn logged(level: log::Level, error: Noisy, n: u32) {
    pause("one").await;
    log::log!(level, "at a level {n}");
    log::info!(error:%, n; "keys");
    log::info!(target: "t", error:debug, size:? = error.touch(), n = n + 1; "{error}");
    pause("two").await;
}

fn main() {
    listeners::listen();
    drive(|| traced(noisy("id"), 1, 2, Span::none()));
    drive(|| logged(log::Level::Warn, noisy("error"), 1));
}
