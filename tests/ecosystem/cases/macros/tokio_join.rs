// `join!` and `try_join!` borrow one held value and move another.
use explicit_fsm::explicit_fsm;
use support::*;

async fn check(value: Noisy, passes: bool) -> Result<usize, Noisy> {
    if step("check", passes).await { Ok(value.touch()) } else { Err(value) }
}

#[explicit_fsm]
async fn gather(passes: bool) -> Result<usize, Noisy> {
    let (lent, given, checked) = (noisy("lent"), noisy("given"), noisy("checked"));
    lent.stay();
    pause("start").await;
    let (a, b) = tokio::join!(lent.inspect(), given.close());
    let (c, d) = tokio::try_join!(check(checked, passes), async {
        Ok(lent.inspect().await + lent.inspect().await + a)
    })?;
    Ok(step("end", b + c + d).await)
}

fn main() {
    drive(|| gather(true));
    drive(|| gather(false));
}
