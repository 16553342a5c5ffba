#![allow(unused, nonstandard_style)]
use std::ops::*;
use support::*;
struct S<'a> {
    r: &'a mut Vec<String>,
}
struct Cow<'s, 'a> {
    shared: &'s S<'a>,
    own: S<'a>,
}
impl<'a> Deref for Cow<'_, 'a> {
    type Target = S<'a>;
    fn deref(&self) -> &S<'a> {
        self.shared
    }
}
impl<'a> DerefMut for Cow<'_, 'a> {
    fn deref_mut(&mut self) -> &mut S<'a> {
        &mut self.own
    }
}
fn wipe(v: &mut Vec<String>) {
    v.clear()
}
#[explicit_fsm::explicit_fsm]
async fn run() {
    let (mut a, mut b) = (vec![String::from("shared text")], vec![]);
    let shared = S { r: &mut a };
    let text: &str = &shared.r[0];
    let mut w = Cow { shared: &shared, own: S { r: &mut b } };
    pause("a").await;
    wipe(w.r);
    record(format!("{:?}", text.as_bytes()));
    pause("b").await;
}
fn main() {
    drive(run)
}
