// slog takes a logger where tracing takes a field, and `json!` borrows what it is given.
use explicit_fsm::explicit_fsm;
use support::*;

use serde_json::json;
use slog::info;

struct Service {
    log: slog::Logger,
    tags: Vec<String>,
    name: String,
}

#[explicit_fsm]
async fn report(service: Service, log: slog::Logger, n: usize) -> String {
    pause("one").await;
    info!(log, "hello"; "n" => n, "tags" => ?service.tags);
    slog::warn!(service.log, # "tag", "{n} of {}", service.tags.len(); "name" => %service.name);
    let body = json!({ "count": service.tags.len(), "route": "/{n}", "more": [Some(1).map(|x| x + n)] });
    let later = async move { json!({ "name": service.name }) };
    format!("{body} {}", step("two", later).await.await)
}

fn main() {
    let log = || slog::Logger::root(slog::Discard, slog::o!());
    drive(|| report(Service { log: log(), tags: vec!["a".into()], name: "b".into() }, log(), 1));
}
