// The base of a struct literal takes its type from the literal, and what is left of it outlasts the await.
use explicit_fsm::explicit_fsm;
use support::*;

struct Options<T> {
    name: Noisy,
    extra: Noisy,
    tries: T,
}

impl<T: Default> Default for Options<T> {
    fn default() -> Self {
        Self { name: noisy("name"), extra: noisy("extra"), tries: T::default() }
    }
}

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        dropped(format_args!("{}", self.0));
    }
}

struct Pair {
    left: Loud,
    right: Loud,
}

impl Pair {
    const PLAIN: Self = Self { left: Loud("left"), right: Loud("right") };
}

async fn open(options: Options<u8>) -> usize {
    options.name.inspect().await + options.extra.touch() + usize::from(options.tries)
}

async fn measure(pair: Pair) -> usize {
    step("measure", pair.left.0.len() + pair.right.0.len()).await
}

#[explicit_fsm]
async fn start() -> usize {
    let mut sum = open(Options { tries: 2, ..Default::default() }).await;
    sum += open(Options { extra: noisy("own"), ..(Default::default()) }).await;
    sum += open(Options { name: step("name", noisy("late")).await, ..Default::default() }).await;
    sum += open(Options { name: noisy("early"), ..step("base", Options::default()).await }).await;
    sum + measure(Pair { left: Loud("own"), ..Pair::PLAIN }).await
}

fn main() {
    drive(start);
}
