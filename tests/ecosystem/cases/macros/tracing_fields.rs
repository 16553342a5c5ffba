// `tracing` takes the names of its fields from held values.
use explicit_fsm::explicit_fsm;
use support::*;
use tracing::{Instrument, debug, info, info_span, trace, warn};

struct Peer {
    port: u16,
    name: Noisy,
}

#[explicit_fsm]
async fn greet(peer: Peer, attempt: u32) -> usize {
    let greeting = step("greeting", noisy("hello")).await;
    info!(attempt, %greeting, ?peer.name, peer.port, "greeting {greeting}");
    debug!(attempt = attempt + 1, size = greeting.touch(), peer = %peer.name);
    trace!(never = greeting.touch());
    info!(attempt = attempt + 1, "attempt {attempt}");
    let span = info_span!("reply", attempt, port = peer.port);
    let size = greeting.close().instrument(span).await;
    warn!(size, "done after {} attempts", attempt);
    size
}

fn main() {
    listeners::listen();
    drive(|| greet(Peer { port: 80, name: noisy("peer") }, 2));
}
