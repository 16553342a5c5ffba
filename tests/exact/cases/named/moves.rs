// A value stays unless the source shows that it moves.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm(name = Stated)]
async fn stated(request: Noisy, kept: Noisy) -> usize {
    let length: usize = { request }.consume() + kept.touch();
    (pause("sent") as Step<()>).await;
    length
}

#[explicit_fsm(name = OnOnePath)]
async fn on_one_path(early: bool, first: Noisy, parcel: Noisy, last: Noisy) -> usize {
    if early {
        drop(parcel);
    }
    (pause("one") as Step<()>).await;
    (pause("two") as Step<()>).await;
    first.touch() + last.touch()
}

#[explicit_fsm(name = Late)]
async fn late(early: bool) -> usize {
    let value: Noisy;
    let other: Noisy = noisy("other");
    if early {
        value = noisy("early");
        (pause("early") as Step<()>).await;
    } else {
        (pause("late") as Step<()>).await;
        value = noisy("late");
    }
    (pause("both") as Step<()>).await;
    value.touch() + other.touch()
}

#[explicit_fsm(name = Shadowed)]
async fn shadowed(future: Noisy, cx: Noisy) -> usize {
    let future: Noisy = future.clone();
    {
        let cx: Noisy = noisy("inner");
        (pause("inner") as Step<()>).await;
        cx.touch();
    }
    (pause("outer") as Step<()>).await;
    record(format!("{future} {cx}"));
    future.touch()
}

fn main() {
    drive(|| stated(noisy("request"), noisy("kept")));
    for early in [true, false] {
        drive(|| on_one_path(early, noisy("first"), noisy("parcel"), noisy("last")));
        drive(|| late(early));
    }
    drive(|| shadowed(noisy("future"), noisy("cx")));
}
