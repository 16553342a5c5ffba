// No trait and no type of the user's is taken for the expansion's, or the other way round.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! methods {
    ($($name:ident)*) => {
        #[allow(dead_code)]
        trait Everything: Sized {
            $(fn $name<T>(self, _: T) {
                record(stringify!($name))
            })*

            fn take(self) {}
            fn keep(self) {}
            fn ptr(self) {}
            fn hand_on(self) {}
            fn pending(self) {}
        }
    };
}

methods!(end own put reserve poll set ready state is);

impl<T> Everything for T {}

#[derive(Clone, Copy)]
enum Status {
    Done = 200,
}

struct Plan(u16);

mod fsm {
    pub const ONE: u16 = 1;
}

macro_rules! code {
    () => {
        Plan(Status::Done as u16 + fsm::ONE).0
    };
}

#[explicit_fsm]
async fn status(mut item: Noisy) -> u16 {
    step("one", noisy("temporary").touch()).await;
    item.touch();
    item = step("two", noisy("next")).await;
    step("three", item).await;
    code!()
}

fn main() {
    drive(|| status(noisy("item")));
}
