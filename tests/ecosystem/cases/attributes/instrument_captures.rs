// `#[instrument]` with parameters that are used through a field, and with items in the body.
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Debug)]
struct Request {
    id: u32,
    body: Noisy,
}

struct Plugin;

inventory::collect!(Plugin);

#[explicit_fsm]
#[tracing::instrument(fields(id = request.id))]
async fn by_field(request: Request, (left, _): (Noisy, Noisy)) -> u32 {
    pause("one").await;
    left.touch();
    request.id
}

#[explicit_fsm]
#[tracing::instrument(skip_all, ret)]
async fn moves_field(first: Noisy, request: Request) -> usize {
    inventory::submit!(Plugin);
    request.body.close().await + first.touch()
}

fn main() {
    listeners::listen();
    let request = || Request { id: 1, body: noisy("body") };
    drive(|| by_field(request(), (noisy("left"), noisy("right"))));
    drive(|| moves_field(noisy("first"), request()));
    record(inventory::iter::<Plugin>().count());
}
