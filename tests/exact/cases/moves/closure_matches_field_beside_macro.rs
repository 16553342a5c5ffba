// A `move` closure has a macro statement, and matches a field of a held value against constants.
use explicit_fsm::explicit_fsm;
use support::*;

enum Mode {
    Fast,
    Slow(usize),
}

struct Settings {
    mode: Mode,
    name: Noisy,
}

macro_rules! note {
    ($text:expr) => {
        record($text)
    };
}

#[explicit_fsm]
async fn run(mode: Mode) {
    let settings = Settings { mode, name: noisy("name") };
    pause("before").await;
    let delay = move || {
        use Mode::*;
        note!("asked");
        match settings.mode {
            Fast => 0,
            Slow(ref steps) => *steps,
        }
    };
    pause("after").await;
    record(delay() + settings.name.touch());
}

fn main() {
    drive(|| run(Mode::Fast));
    drive(|| run(Mode::Slow(2)));
}
