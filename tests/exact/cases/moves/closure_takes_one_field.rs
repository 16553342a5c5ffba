// A `move` closure takes a field, or all of a value that has a `Deref` or a destructor.
use explicit_fsm::explicit_fsm;
use support::*;

use std::rc::Rc;

struct Config {
    url: Noisy,
    tries: usize,
    inner: (Noisy, Noisy),
}

struct Guarded(Noisy, Noisy);

impl Drop for Guarded {
    fn drop(&mut self) {
        dropped(format_args!("guarded {}", self.1));
    }
}

fn config() -> Config {
    Config { url: noisy("url"), tries: 2, inner: (noisy("left"), noisy("right")) }
}

#[explicit_fsm]
async fn fields(config: Config, early: bool) -> usize {
    pause("before").await;
    let job = async move { config.url.inspect().await + config.tries };
    if early {
        return (0..config.tries).map(move |n| n + config.inner.1.touch()).sum::<usize>() + job.await;
    }
    let both = move || config.inner.1.touch() + config.inner.0.touch();
    step("job", job).await.await + both() + config.tries
}

#[explicit_fsm]
async fn whole(shared: Rc<Config>, guarded: Guarded) -> usize {
    let tries = shared.tries;
    let (url, first) = (move || shared.url.touch(), move || guarded.0.touch());
    pause("wait").await;
    url() + first() + tries
}

#[explicit_fsm]
async fn copied(config: Config) -> usize {
    let tries = move |extra| config.tries + extra;
    step("whole", config).await.url.touch() + tries(1)
}

fn main() {
    drive(|| fields(config(), false));
    drive(|| fields(config(), true));
    drive(|| whole(Rc::new(config()), Guarded(noisy("first"), noisy("second"))));
    drive(|| copied(config()));
}
