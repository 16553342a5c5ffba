// Jumps between nested loops, labelled blocks, `let else` and a guard that awaits.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
#[explicit_fsm]
async fn run(c: bool) -> u32 {
    let mut n = 0;
    let mut v = Vec::new();
    'o: for i in 0..3 {
        let a = noisy(i);
        'm: while step("w", n < 9).await {
            n += 1;
            let Some(k) = (n % 2 == 0).then_some(n) else {
                pause("else").await;
                if c {
                    continue 'o;
                }
                continue;
            };
            'b: {
                loop {
                    match k {
                        2 => break 'b,
                        4 if step("g", c).await => continue 'm,
                        6 => {
                            v.push(a);
                            break 'm;
                        }
                        _ => {
                            pause("x").await;
                            break;
                        }
                    }
                }
                pause("y").await;
            }
        }
    }
    n + v.len() as u32
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
