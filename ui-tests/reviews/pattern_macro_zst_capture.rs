#![allow(unused, nonstandard_style)]
use support::*;
macro_rules! name {
    ($n:ident) => {
        $n
    };
}
struct Z;
impl Drop for Z {
    fn drop(&mut self) {}
}
struct V(Box<usize>);
impl V {
    fn with(&self, f: impl FnOnce()) -> usize {
        f();
        *self.0
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() -> usize {
    let v = V(Box::new(8));
    record(&v.0);
    let _ = &v;
    pause("a").await;
    {
        let name!(z) = Z;
        v.with(move || drop(z))
    }
}
fn main() {
    drive(run)
}
