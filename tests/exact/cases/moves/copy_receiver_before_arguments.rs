// A receiver that is `Copy` is read before the arguments, which may change it.
#![allow(unused_assignments)]
use explicit_fsm::explicit_fsm;
use support::*;

#[derive(Clone, Copy)]
struct Point {
    x: usize,
}

impl Point {
    fn plus(self, n: usize) -> usize {
        self.x + n
    }
}

fn bump(n: &mut usize) -> usize {
    *n += 10;
    1
}

#[explicit_fsm]
async fn changed() -> [usize; 4] {
    let (mut point, mut count, mut pair) = (Point { x: 1 }, 1usize, (1usize, 2));
    let mut callee: fn(usize) -> usize = |n| n + 1;
    bump(&mut point.x);
    pause("before").await;
    let all = [
        point.plus(bump(&mut point.x)),
        count.wrapping_add({
            count = 10;
            1
        }),
        pair.0.max({
            pair.0 = 7;
            0
        }),
        callee({
            callee = |n| n + 100;
            0
        }),
    ];
    pause("after").await;
    event(count + pair.0 + pair.1 + callee(0));
    all
}

fn main() {
    drive(changed);
}
