// Fields, patterns and a closure take other parts of one value in each pass.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;
struct S {
    a: Noisy,
    b: (Noisy, Noisy),
    e: Result<(Noisy, Noisy), Noisy>,
    x: Box<(Noisy, Noisy)>,
}
#[explicit_fsm]
async fn run(c: bool) {
    for i in 0..3 {
        let s = S {
            a: noisy("a"),
            b: (noisy("b0"), noisy("b1")),
            e: if c { Ok((noisy("e0"), noisy("e1"))) } else { Err(noisy("e")) },
            x: Box::new((noisy("x0"), noisy("x1"))),
        };
        pause("p").await;
        if i == 0 {
            drop(s.b);
        } else if i == 1 {
            s.b.1.close().await;
        }
        match s.e {
            Ok((_, k)) | Err(k) if i > 0 => {
                k.inspect().await;
            }
            Ok((k, _)) => drop(k),
            _ => {}
        }
        if i == 2 {
            let f = move || s.a.touch();
            pause("f").await;
        } else {
            drop(s.x.1);
        }
        pause("q").await;
    }
}
fn main() {
    for c in [false, true] {
        drive(|| run(c))
    }
}
