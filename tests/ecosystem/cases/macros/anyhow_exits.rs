// `bail!` and `ensure!` return between awaits, and name held values in their messages.
use anyhow::{Context, Result, anyhow, bail, ensure};
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn withdraw(account: Noisy, amount: &str) -> Result<u32> {
    let amount: u32 = step("read", amount).await.parse().with_context(|| format!("{account}"))?;
    ensure!(amount > 0, "{account} was asked for {amount}");
    let balance = step("balance", 10).await;
    let _hold = noisy("hold");
    if amount > balance {
        bail!("{account} has only {}", balance);
    }
    match step("audit", amount).await {
        7 => Err(anyhow!("{amount} is unlucky for {account}")),
        8 => bail!("no"),
        _ => Ok(balance - amount),
    }
}

fn main() {
    for amount in ["x", "0", "20", "7", "8", "3"] {
        drive(|| async { withdraw(noisy("account"), amount).await.map_err(|e| format!("{e:#}")) });
    }
}
