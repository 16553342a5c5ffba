// Macros after an await declare items, and are given names that earlier statements have too.
use explicit_fsm::explicit_fsm;
use support::*;

fn level() -> u8 {
    1
}
macro_rules! declare {
    ($name:ident: $ty:ty = $value:expr, $label:ident) => {
        #[allow(dead_code)]
        fn $name(_: $ty) {}
        event(stringify!($label));
        event($value);
    };
}
macro_rules! inside {
    () => {{
        fn level() -> u8 {
            3
        }
        event(level());
    }};
}
#[explicit_fsm]
async fn run() {
    for round in 0..2_u8 {
        let count: u8 = [level()].len() as u8 + round;
        event(stringify!(total));
        event(vec![count].len());
        pause("a").await;
        declare!(first: u8 = level() + count + round, total);
        declare!(second: u8 = vec![count].len() as u8, len);
        inside!();
    }
}
fn main() {
    drive(run)
}
