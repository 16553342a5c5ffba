//! Holds what `explain` says about `Pin` to where the borrows of rustc's futures point.

use crate::Folder;
use explicit_fsm::block_on;
use explicit_fsm::leaf::yield_once;
use serde_json::Value;
use std::cell::Cell;
use std::fmt;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

thread_local! {
    /// The address that a function last used after an await.
    static USED: Cell<usize> = const { Cell::new(0) };
}

fn used<T: ?Sized>(value: &T) {
    USED.set(std::ptr::from_ref(value).addr());
}

struct Probe(u8);

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        used(self);
        self.0.fmt(f)
    }
}

impl PartialEq<()> for Probe {
    fn eq(&self, (): &()) -> bool {
        used(self);
        true
    }
}

impl Future for Probe {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        used(&*self);
        Poll::Ready(())
    }
}

async fn send<T: ?Sized>(value: &T) {
    yield_once().await;
    used(value);
}

fn copy(value: &u8) -> impl Future<Output = ()> + use<> {
    used(&*Box::new(*value));
    yield_once()
}

async fn formatted() {
    let probe = Probe(1);
    _ = format!("{} {:?}", probe, yield_once().await);
}

async fn compared() {
    let probe = Probe(1);
    _ = probe == yield_once().await;
}

async fn pinned() {
    let probe = pin!(Probe(1));
    probe.await;
}

async fn lends_array() {
    let bytes = [0u8; 4];
    send(&bytes[1..]).await;
}

async fn keeps_reference() {
    let text = String::from("x");
    let reference = &text;
    yield_once().await;
    used(reference);
}

async fn lends_text() {
    let text = String::from("x");
    send::<str>(&text).await;
}

async fn lends_string() {
    let text = String::from("x");
    send::<String>(&text).await;
}

async fn lends_element() {
    let texts = [String::from("x")];
    send::<str>(&texts[0]).await;
}

async fn lends_for_a_copy() {
    let number = 1;
    copy(&number).await;
}

async fn moves() {
    let text: &str = "x";
    send(text).await;
}

fn points_into_itself(future: impl Future<Output = ()>) -> bool {
    let mut future = Box::pin(future);
    USED.set(0);
    block_on(future.as_mut());
    assert_ne!(USED.get(), 0);
    let start = std::ptr::from_ref(&*future).addr();
    (start..start + size_of_val(&*future)).contains(&USED.get())
}

#[test]
fn a_sure_answer_is_true_of_the_compiled_future() {
    let folder = Folder::with("a.rs", include_str!("pinning.rs"));
    macro_rules! cases {
        ($($name:ident: $answer:literal,)*) => {
            [$((stringify!($name), $answer, points_into_itself($name()))),*]
        };
    }
    for (name, expected, truth) in cases! {
        formatted: "yes",
        compared: "yes",
        pinned: "yes",
        lends_array: "yes",
        keeps_reference: "yes",
        lends_text: "depends_on_types",
        lends_string: "depends_on_types",
        lends_element: "depends_on_types",
        lends_for_a_copy: "depends_on_types",
        moves: "no",
    } {
        let json: Value = folder.output(&format!("explain --json a.rs {name}")).parse().unwrap();
        let answer = &json["functions"][0]["borrows_itself"];
        assert_ne!(answer, if truth { "no" } else { "yes" }, "{name}");
        assert_eq!(answer, expected, "{name}");
    }
}
