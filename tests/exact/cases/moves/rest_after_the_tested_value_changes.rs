// What is left of a value is found again, whatever has become of the parts that its pattern tested.
use explicit_fsm::explicit_fsm;
use support::*;

enum State {
    Idle,
    Open(usize),
}

enum Message {
    Ping(Noisy),
    Close(Noisy, Noisy),
    Wrapped(Option<Noisy>, Option<Noisy>),
}

#[explicit_fsm]
async fn through_a_reference(state: &mut State, message: Message) {
    match (&*state, message) {
        (State::Open(id), Message::Close(reason, _)) => {
            step("send", (*id, reason)).await;
            *state = State::Idle;
        }
        (State::Idle, Message::Ping(_)) => {}
        _ => pause("other").await,
    }
}

#[explicit_fsm]
async fn beside_the_part(mut pair: (Option<usize>, Message)) {
    if let (Some(n), Message::Close(_, last)) = pair {
        step("send", (n, last)).await;
        pair.0.take();
    }
    pause("after").await;
    event(pair.0.is_some());
}

#[explicit_fsm]
async fn alternatives(message: Message, wanted: &str) {
    match message {
        Message::Ping(text) | Message::Close(text, _) | Message::Close(_, text) if text.name() == wanted => {
            step("wanted", text).await;
        }
        Message::Wrapped(Some(first), Some(second)) => drop(step("both", (second, first)).await),
        Message::Wrapped(Some(only), _) | Message::Wrapped(_, Some(only)) => drop(only),
        _ => {}
    }
    pause("after").await;
}

fn close() -> Message {
    Message::Close(noisy("a"), noisy("b"))
}

fn main() {
    drive(|| async { through_a_reference(&mut State::Open(1), close()).await });
    drive(|| async { through_a_reference(&mut State::Idle, Message::Ping(noisy("ping"))).await });
    drive(|| beside_the_part((Some(1), close())));
    for wanted in ["a", "b", "neither"] {
        drive(|| alternatives(close(), wanted));
    }
    drive(|| alternatives(Message::Wrapped(Some(noisy("a")), Some(noisy("b"))), ""));
    drive(|| alternatives(Message::Wrapped(None, Some(noisy("b"))), ""));
}
