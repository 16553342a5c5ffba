// Each form of a branch that tokio's and futures' `select!` take.
use explicit_fsm::explicit_fsm;
use futures::FutureExt;
use support::*;

#[explicit_fsm]
async fn configured() -> usize {
    let mut passes = 0;
    loop {
        tokio::select! {
            biased;
            #[cfg(any())]
            missing = absent() => missing.await,
            #[cfg(all())]
            mut first = step("first", noisy("first")), if passes == 0 => {
                first.mark();
                passes += first.inspect().await;
            }
            (ref kept, _) = step("pair", (noisy("kept"), noisy("rest"))), if passes < 20 => {
                passes += 20 + kept.inspect().await;
            }
            else => break passes,
        }
    }
}

#[explicit_fsm]
async fn patterns(count: usize) -> usize {
    let first = tokio::select! {
        biased;
        0 | 1 = step("small", 2) => 0,
        &n = step("shared", &3) => if n > 2 { n } else { 0 } + step("more", 1).await,
    };
    tokio::select! {
        ref n @ (1 | 4) = step("bound", count) => first + step("last", *n).await
    }
}

#[explicit_fsm]
async fn only_else() -> usize {
    tokio::select! {
        #[cfg(any())]
        _ = absent() => 0,
        else => step("else", 1).await,
    }
}

#[explicit_fsm]
async fn no_branch() {
    pause("before").await;
    tokio::select! {
        #[cfg(any())]
        _ = absent() => (),
    }
}

#[explicit_fsm]
async fn with_words() -> usize {
    let mut first = Box::pin(step("first", noisy("first"))).fuse();
    loop {
        futures::select_biased! {
            complete => break step("complete", 0).await,
            mut won = first => { won.mark(); pause("won").await }
            default => pause("default").await,
        }
    }
}

macro_rules! racing {
    ($name:ident, $future:expr) => {
        #[explicit_fsm]
        async fn fragment() {
            let mut $name = Box::pin(step("raced", noisy("raced"))).fuse();
            let _ = &mut $name;
            futures::select! {
                _ = $future => pause("won").await,
                default => pause("default").await,
            }
            pause("after").await;
        }
    };
}

racing!(raced, raced);

fn main() {
    drive(configured);
    drive(|| patterns(4));
    drive(only_else);
    drive(no_branch);
    drive(with_words);
    drive(fragment);
}
