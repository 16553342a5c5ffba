// One state more than an optimised build merges.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) {
    let v0 = noisy(0);
    pause("p").await;
    let v1 = noisy(1);
    pause("p").await;
    let v2 = noisy(2);
    pause("p").await;
    if c {
        drop(v1);
    }
    let v3 = noisy(3);
    pause("p").await;
    let v4 = noisy(4);
    pause("p").await;
    let v5 = noisy(5);
    pause("p").await;
    if c {
        drop(v4);
    }
    let v6 = noisy(6);
    pause("p").await;
    let v7 = noisy(7);
    pause("p").await;
    let v8 = noisy(8);
    pause("p").await;
    if c {
        drop(v7);
    }
    let v9 = noisy(9);
    pause("p").await;
    let v10 = noisy(10);
    pause("p").await;
    let v11 = noisy(11);
    pause("p").await;
    if c {
        drop(v10);
    }
    let v12 = noisy(12);
    pause("p").await;
    let v13 = noisy(13);
    pause("p").await;
    let v14 = noisy(14);
    pause("p").await;
    if c {
        drop(v13);
    }
    let v15 = noisy(15);
    pause("p").await;
    let v16 = noisy(16);
    pause("p").await;
    let v17 = noisy(17);
    pause("p").await;
    if c {
        drop(v16);
    }
    let v18 = noisy(18);
    pause("p").await;
    let v19 = noisy(19);
    pause("p").await;
    let v20 = noisy(20);
    pause("p").await;
    if c {
        drop(v19);
    }
    let v21 = noisy(21);
    pause("p").await;
    let v22 = noisy(22);
    pause("p").await;
    let v23 = noisy(23);
    pause("p").await;
    if c {
        drop(v22);
    }
    let v24 = noisy(24);
    pause("p").await;
    let v25 = noisy(25);
    pause("p").await;
    let v26 = noisy(26);
    pause("p").await;
    if c {
        drop(v25);
    }
    let v27 = noisy(27);
    pause("p").await;
    let v28 = noisy(28);
    pause("p").await;
    let v29 = noisy(29);
    pause("p").await;
    if c {
        drop(v28);
    }
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
