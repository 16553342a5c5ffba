// A closure in the input of a macro does not change the edition of the code around it.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! id {
    ($e:expr) => {
        $e
    };
}
struct Owner(Noisy);
impl Owner {
    fn both<A, B>(self, _: A, second: B) {
        drop(second);
        record("in");
    }
}

#[explicit_fsm]
#[allow(array_into_iter)]
async fn run() {
    let (first, second) = (Owner(noisy("first")), Owner(noisy("second")));
    first.0.touch();
    second.0.touch();
    pause("a").await;
    let pair = (noisy("0"), noisy("1"));
    id!(first.both(|| 1, move || pair.0.touch()));
    id!(second.both(|| 1, record([1_u8].into_iter().map(|n| size_of_val(&n)).sum::<usize>())));
    record("after");
}

fn main() {
    drive(run)
}
