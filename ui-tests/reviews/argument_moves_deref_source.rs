// An argument moves the field behind which the receiver lies.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Config {
    port: u64,
}
struct Conn {
    inner: Box<Config>,
}
impl std::ops::Deref for Conn {
    type Target = Config;
    fn deref(&self) -> &Config {
        &self.inner
    }
}
fn close(_: Box<Config>) -> u64 {
    1
}

#[explicit_fsm]
async fn run() {
    let x = Conn { inner: Box::new(Config { port: 7 }) };
    record(x.port.max(close(x.inner)));
    pause("k").await;
}

fn main() {
    drive(run)
}
