// A `move` closure takes the only field with a destructor from a type that has a `Deref`. The rest stays.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Token(u8);
struct Config {
    name: Noisy,
    token: Token,
    port: u16,
}
impl std::ops::Deref for Config {
    type Target = u16;
    fn deref(&self) -> &u16 {
        &self.port
    }
}
fn config(name: &'static str) -> Config {
    Config { name: noisy(name), token: Token(1), port: 80 }
}

#[explicit_fsm]
async fn reads_rest() -> u16 {
    let x = config("x");
    pause("a").await;
    let finish = move || drop(x.name);
    pause("b").await;
    finish();
    x.port
}

#[explicit_fsm]
async fn after_update() {
    let x = config("x");
    pause("a").await;
    let y = Config { name: noisy("y"), ..x };
    let finish = move || drop(x.name);
    pause("b").await;
    finish();
}

struct Guarded(Noisy, Noisy);
impl Drop for Guarded {
    fn drop(&mut self) {
        record("guarded");
    }
}

#[explicit_fsm]
async fn takes_whole_and_refills() {
    let mut x = Guarded(noisy("a"), noisy("b"));
    for round in 0..3 {
        pause("a").await;
        if round != 1 {
            let look = move || _ = &x.0;
            pause("b").await;
            x = Guarded(noisy("c"), noisy("d"));
        }
    }
    let look = move || _ = &x.1;
    pause("c").await;
}

fn main() {
    drive(reads_rest);
    drive(after_update);
    drive(takes_whole_and_refills);
}
