// The `join!` and `try_join!` of futures take held futures and temporaries.
use explicit_fsm::explicit_fsm;
use futures::{join, try_join};
use support::*;

#[explicit_fsm]
async fn gather(second: Result<u32, u32>) -> Result<usize, u32> {
    let file = noisy("file");
    let reading = file.inspect();
    pause("start").await;
    let (size, other) = join!(reading, step("other", noisy("other")));
    let pair = try_join!(step("second", second), step("third", Ok(other)))?;
    Ok(size + pair.1.close().await)
}

fn main() {
    drive(|| gather(Ok(1)));
    drive(|| gather(Err(2)));
}
