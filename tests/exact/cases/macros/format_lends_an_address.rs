// Formatting borrows a value, which keeps its address afterwards.
use explicit_fsm::explicit_fsm;
use support::*;

struct Spy(u64);
thread_local!(static SEEN: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
impl std::fmt::Display for Spy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        SEEN.set(std::ptr::from_ref(self).addr());
        self.0.fmt(f)
    }
}
impl Drop for Spy {
    fn drop(&mut self) {
        record(SEEN.get() == std::ptr::from_ref(self).addr());
    }
}
impl PartialEq<u64> for Spy {
    fn eq(&self, _: &u64) -> bool {
        SEEN.set(std::ptr::from_ref(self).addr());
        true
    }
}
#[explicit_fsm]
async fn run() {
    {
        let spy = Spy(1);
        record(format!("{spy}"));
        pause("first").await;
    }
    {
        let spy = Spy(1);
        record(format!("{}", spy));
        pause("second").await;
    }
    {
        let spy = Spy(1);
        record(spy == 1);
        pause("third").await;
    }
}
fn main() {
    drive(run);
}
