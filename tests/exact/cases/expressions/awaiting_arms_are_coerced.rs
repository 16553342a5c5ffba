// The arms of a branch that awaits are coerced to the type that its context expects.
use explicit_fsm::explicit_fsm;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};
use support::*;

type Shown = Box<dyn Debug>;

#[derive(Debug)]
struct Reply {
    first: Noisy,
    body: Shown,
}

impl Reply {
    fn with(self, body: Shown) -> Self {
        Self { body, ..self }
    }

    #[explicit_fsm]
    async fn replace(&mut self, flag: bool) {
        self.body = if flag { Box::new(step("a", noisy("a")).await) } else { Box::new(2) };
        self.first.touch();
    }
}

fn length(text: &str) -> usize {
    text.len()
}

#[explicit_fsm]
async fn tail(flag: bool) -> Shown {
    if flag { Box::new(step("a", noisy("a")).await) } else { Box::new(step("b", 2).await) }
}

#[explicit_fsm]
async fn wrapped(flag: bool) -> Result<Option<(u8, Shown)>, ()> {
    if step("early", false).await {
        return Ok(Some((0, (if flag { Box::new(pause("unit").await) } else { Box::new(1) }))));
    }
    Ok(Some((
        1,
        match flag {
            true => Box::new(step("a", noisy("a")).await),
            false => Box::new(step("b", 2).await),
        },
    )))
}

#[explicit_fsm]
async fn arguments(flag: bool) -> (usize, Reply) {
    let name = String::from("name");
    let size = length(if step("flag", flag).await { &name } else { "other" });
    let text = if step("flag", flag).await { &name } else { "other" };
    event(format_args!("{text}"));
    let reply = Reply {
        first: noisy("first"),
        body: if flag { Box::new(step("a", noisy("a")).await) } else { Box::new(2) },
    };
    let reply = reply.with(if flag { Box::new(step("b", 1).await) } else { Box::new(noisy("b")) });
    let mut reply =
        Reply { body: if flag { Box::new(step("c", 1).await) } else { Box::new(()) }, ..reply };
    reply.replace(flag).await;
    (size, reply)
}

#[explicit_fsm]
async fn bound(flag: bool) -> String {
    let mut kept: Option<Shown> = Some('found: {
        if flag {
            break 'found Box::new(step("a", noisy("a")).await);
        }
        Box::new(2)
    });
    event(format_args!("{kept:?}"));
    drop(kept);
    kept = if flag {
        None
    } else {
        Some(if step("b", true).await { Box::new(1) } else { Box::new("b") })
    };
    let shared: Arc<Mutex<dyn Debug>> =
        Arc::new(Mutex::new(if flag { step("c", noisy("c")).await } else { noisy("d") }));
    let bytes: Box<[u8]> = Box::new(if flag { step("e", [1, 2]).await } else { [3, 4] });
    format!("{kept:?} {shared:?} {bytes:?}")
}

fn main() {
    for flag in [true, false] {
        drive(|| tail(flag));
        drive(|| wrapped(flag));
        drive(|| arguments(flag));
        drive(|| bound(flag));
    }
}
