// Only one of the two copies of this call has its closure in a probe.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use std::{
    cell::RefCell,
    ops::{Deref, DerefMut},
};
use support::*;

struct Port(u64);
impl Port {
    fn bump(&mut self, _: (), _: impl Fn()) -> usize {
        self.0 += 1;
        0
    }
}
struct Config {
    port: Port,
}
type Inner = RefCell<Box<Config>>;
fn inner() -> Inner {
    RefCell::new(Box::new(Config { port: Port(7) }))
}
fn reset(cell: &Inner) {
    cell.swap(&inner())
}
struct Plain {
    port: Port,
    inner: Inner,
}
struct Conn {
    inner: Inner,
}
impl Deref for Conn {
    type Target = Config;
    fn deref(&self) -> &Config {
        unreachable!()
    }
}
impl DerefMut for Conn {
    fn deref_mut(&mut self) -> &mut Config {
        self.inner.get_mut()
    }
}
// The plain function takes the first rule. With `y` held, the machine takes the second.
macro_rules! make {
    ($y:ident . 0) => {
        Plain { port: Port(7), inner: inner() }
    };
    ($e:expr) => {
        Conn { inner: inner() }
    };
}

#[explicit_fsm]
async fn run() {
    let y = (1,);
    let mut x = make!(y.0);
    let mut texts = [String::new()];
    texts[x.port.bump(reset(&x.inner), || ())] += step("k", "s").await;
}

fn main() {
    drive(run)
}
