//! The functions whose expansions lie beside this file. It is read, and not compiled.

async fn two_rolls(bonus: u32) -> u32 {
    let first = roll().await;
    let second = roll().await;
    first + second + bonus
}

async fn choose(request: Request) -> Option<Reply> {
    let Request { key, fresh } = request;
    if !fresh && let Some(reply) = cached(key).await {
        return Some(reply);
    }
    fetch(key).await
}

async fn copy_all<R: Source>(mut from: R, limit: usize) -> Result<usize, Closed> {
    let mut buffer = [0; 64];
    let mut total = 0;
    while total < limit {
        total += from.read(&mut buffer).await?;
    }
    Ok(total)
}

impl Basket {
    async fn total(&self) -> u32 {
        let mut total = 0;
        for item in &self.items {
            total += price(item).await;
        }
        total
    }
}

async fn race(mut inbox: Receiver<Job>, stop: Token) {
    loop {
        tokio::select! {
            Some(job) = inbox.recv() => run(job).await,
            _ = stop.cancelled() => return,
        }
    }
}
