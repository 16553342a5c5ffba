// Each type comes from the signature, a `let` or a cast, so every future lies inline.
use explicit_fsm::explicit_fsm;
use std::future::IntoFuture;
use support::*;

#[explicit_fsm(name = Delayed)]
async fn delayed<F: Future + Send>(nap: Step<()>, inner: F, label: Noisy) -> (Noisy, F::Output) {
    nap.await;
    let output = inner.await;
    (label, output)
}

#[explicit_fsm(name = Each)]
async fn each<I>(jobs: I, log: &Noisy) -> usize
where
    I: IntoIterator<Item: IntoFuture<Output = usize>>,
{
    let mut total: usize = 0;
    for job in jobs {
        let note: Noisy = noisy("note");
        let part = job.await;
        if part == 0 {
            continue;
        }
        total += part + note.touch() + log.touch();
        if total > 40 {
            break;
        }
    }
    total
}

#[explicit_fsm(name = Indexed)]
async fn indexed<const N: usize>(bytes: [u8; N], _unused: Noisy, _: Noisy) -> Option<u8> {
    let index = (step("index", 1usize) as Step<usize>).await;
    let byte: u8 = *bytes.get(index)?;
    (pause("later") as Step<()>).await;
    Some(byte)
}

#[explicit_fsm(name = Retry)]
async fn retry(limit: u32, (first, second): (Noisy, Noisy)) -> Result<u32, String> {
    let mut attempt: u32 = 0;
    while attempt < limit {
        let reply = if attempt == 2 { Err("closed".to_owned()) } else { Ok(attempt) };
        match (step("connect", reply) as Step<Result<u32, String>>).await? {
            1 if limit == 2 => return Ok(first.touch() as u32),
            _ => (pause("back off") as Step<()>).await,
        }
        attempt += 1;
    }
    Ok(second.touch() as u32)
}

#[explicit_fsm(name = Chosen)]
async fn chosen<const FIRST: bool, const N: usize>() -> usize {
    (pause("choose") as Step<()>).await;
    if FIRST { N } else { 0 }
}

#[explicit_fsm(name = Immediate)]
async fn immediate<T>(value: T, _guard: Noisy) -> T {
    value
}

fn main() {
    drive(|| chosen::<true, 3>());
    drive(|| require_send(delayed(pause("nap"), step("inner", noisy("reply")), noisy("label"))));
    let log = noisy("log");
    drive(|| each([0, 3, 50, 4].map(|part| step("job", part)), &log));
    drive(|| indexed([1, 2], noisy("named"), noisy("unnamed")));
    drive(|| indexed([1], noisy("named"), noisy("unnamed")));
    for limit in [1, 2, 5] {
        drive(|| retry(limit, (noisy("first"), noisy("second"))));
    }
    drive(|| immediate(noisy("value"), noisy("guard")));
}
