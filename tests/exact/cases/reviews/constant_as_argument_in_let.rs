// Statics and promoted constants stay so in the arguments of a `let`.
#![allow(unused, nonstandard_style, const_item_mutation)]
use explicit_fsm::explicit_fsm;
use support::*;
static S: std::sync::Mutex<u8> = std::sync::Mutex::new(1);
const N: u8 = 3;
struct T;
impl T {
    fn f<X>(x: &'static X) -> u8 {
        1
    }
    fn g(x: &Option<u8>, y: &mut [u8]) {}
}
fn f<X>(x: &'static X) -> &'static X {
    x
}
#[explicit_fsm]
async fn run() {
    let _ = T::f(&S);
    let _ = T::f(&N);
    let _ = T::f(&[N, 2]);
    let _ = T::g(&None, &mut [1, N]);
    let _ = T::g(&None, &mut []);
    let _ = f(&N);
    let (a, _) = (f(&S), 1);
    let k = f(&N);
    record(k);
    pause("a").await;
    record(a.lock().unwrap());
}
fn main() {
    drive(run)
}
