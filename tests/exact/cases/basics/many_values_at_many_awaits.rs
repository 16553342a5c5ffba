// So many values are held so often that an arm takes those it does not use under one guard.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(early: bool, _parameter: Noisy) -> Option<Noisy> {
    let _held0 = noisy("held 0");
    let _held1 = noisy("held 1");
    let _held2 = noisy("held 2");
    let _held3 = noisy("held 3");
    let _held4 = noisy("held 4");
    let _held5 = noisy("held 5");
    let _held6 = noisy("held 6");
    let _held7 = noisy("held 7");
    let _held8 = noisy("held 8");
    let _held9 = noisy("held 9");
    let _held10 = noisy("held 10");
    let _held11 = noisy("held 11");
    let (count, moved, _after) = (2, noisy("moved"), noisy("after"));
    for _ in 0..count {
        let (_a, _b, _c) = (noisy("a"), noisy("b"), noisy("c"));
        pause("loop").await;
        if early {
            break;
        }
        pause("end of loop").await;
    }
    {
        let (_d, _e, _f) = (noisy("d"), noisy("e"), noisy("f"));
        pause("block").await;
    }
    pause("0").await;
    pause("1").await;
    pause("2").await;
    pause("3").await;
    pause("4").await;
    pause("5").await;
    (!early).then_some(())?;
    drop(moved);
    pause("6").await;
    pause("7").await;
    pause("8").await;
    pause("9").await;
    pause("10").await;
    pause("11").await;
    pause("12").await;
    pause("13").await;
    Some(noisy("output"))
}
fn main() {
    for early in [true, false] {
        drive(|| run(early, noisy("parameter")));
    }
}
