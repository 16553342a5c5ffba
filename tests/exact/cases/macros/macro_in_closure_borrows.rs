// A closure lends held values to a macro, which reads and changes them in place.
use explicit_fsm::explicit_fsm;
use support::*;

macro_rules! add {
    ($total:expr, $value:expr) => {
        $total += $value.touch()
    };
}

#[explicit_fsm]
async fn lent(value: Noisy) -> usize {
    let mut totals = (0, 0);
    pause("before").await;
    let mut count = || add!(totals.0, value);
    count();
    async {
        add!(totals.1, value);
        pause("inner").await;
        add!(totals.1, value)
    }
    .await;
    totals.0 + totals.1
}

fn main() {
    drive(|| lent(noisy("value")));
}
