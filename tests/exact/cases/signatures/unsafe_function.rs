// An `async unsafe fn` may call unsafe code in its body.
//@ edition: 2021
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async unsafe fn read(pointer: *const u32) -> u32 {
    pause("before").await;
    *pointer
}
fn main() {
    drive(|| unsafe { read(&7) });
}
