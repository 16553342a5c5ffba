#![allow(unused)]
use support::*;
enum Own {
    Some(u8),
    Other(Noisy),
}
enum Maybe {
    Ok(u8),
    Err(u8),
}
mod m {
    pub struct Some(pub u8);
    impl Drop for Some {
        fn drop(&mut self) {
            support::record("drop Some");
        }
    }
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let x = m::Some(1);
    let p = &x;
    pause("a").await;
    {
        use m::Some;
        let Some(n) = x;
        event(n);
    }
    pause("b").await;
    event(p.0);
}
fn main() {
    drive(run)
}
