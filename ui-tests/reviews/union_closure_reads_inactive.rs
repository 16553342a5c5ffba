// A move closure only writes a field of a union. The step reads that field, and its null is another variant.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
union Word {
    number: usize,
    pointer: &'static u8,
}
enum Job<F> {
    Call(F),
    Read(&'static usize),
}
#[explicit_fsm]
async fn run() {
    let mut word = Word { number: 0 };
    pause("first").await;
    {
        let address = eval("address", 8usize);
        let job = Job::Call(move || {
            word.pointer = &1;
            address
        });
        match std::hint::black_box(&job) {
            Job::Call(_) => event("call"),
            Job::Read(number) => event(number),
        }
    }
    pause("second").await;
}
fn main() {
    drive(run)
}
