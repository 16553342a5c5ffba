// `log` evaluates its arguments only at a level that is enabled.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn handle(request: Noisy, attempt: u32) {
    log::info!("handling {request}, attempt {attempt}");
    let size = request.inspect().await;
    log::trace!("never {}", request.touch());
    log::debug!(target: "sizes", "{size} of {:?}", request);
    log::warn!("awaited {}", request.inspect().await);
    log::trace!("never awaited {}", request.inspect().await);
    pause("end").await;
}

fn main() {
    listeners::listen();
    drive(|| handle(noisy("request"), 2));
}
