//! What generated functions call. It is compiled once for each run of the generator.

mod contract;
mod data;
mod later;
mod macros;

pub use data::*;
pub use later::{install, post, remember};
pub use macros::{enter, leave};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::ops::{Add, AddAssign, Deref};
use std::sync::mpsc;
use std::time::Duration;
pub use std::{convert::identity, mem::replace, pin::pin, sync::Arc};
pub use support::*;

thread_local! {
    static COINS: Cell<u32> = const { Cell::new(0) };
    static PASSES: RefCell<HashMap<usize, usize>> = RefCell::default();
}

/// Drives a function along two paths through its branches, the second the opposite of the first.
pub fn explore<F: Future<Output: Debug>>(make: impl Fn() -> F) {
    for coins in [0x6B4D_9A35, !0x6B4D_9A35] {
        drive(|| {
            restart(coins);
            make()
        });
    }
    later::run_posted();
}

#[inline(never)]
fn restart(coins: u32) {
    later::run_posted();
    COINS.set(coins);
    PASSES.take();
}

/// The `main` of a batch. Compares its functions from the one that the command line names, and
/// prints a line for each.
pub fn compare_all(functions: &[(fn(), fn())], is_plain_form: bool) {
    let (progress, watched) = mpsc::channel();
    std::thread::spawn(move || {
        while watched.recv_timeout(Duration::from_secs(60)).is_ok() {}
        eprintln!("hangs");
        std::process::abort();
    });
    listeners::listen();
    support::POLLS_AFTER_A_PANIC.set(!is_plain_form);
    let first = std::env::args().nth(1).map_or(0, |index| index.parse().unwrap());
    for &(plain, lowered) in &functions[first..] {
        progress.send(()).unwrap();
        let is_excused = if is_plain_form { contract::is_within_contract } else { only_leaks_less };
        println!("\nverdict:{}", difference_beyond(plain, lowered, is_excused).unwrap_or_default().replace('\n', "\t"));
    }
    std::process::exit(0);
}

#[inline(never)]
pub fn flip() -> bool {
    COINS.replace(COINS.get().rotate_right(1)) % 2 == 1
}

/// Lets the loop with this number make two passes at a time.
pub fn again(id: usize) -> bool {
    PASSES.with_borrow_mut(|passes| *passes.entry(id).and_modify(|n| *n += 1).or_insert(1) % 3 != 0)
}

pub fn limit<T>(id: usize, next: Option<T>) -> Option<T> {
    next.filter(|_| again(id))
}

/// Fails one time in four.
pub fn attempt<T>(value: T) -> Result<T, Noisy> {
    if flip() && flip() { Err(noisy("error")) } else { Ok(value) }
}

/// A value that outlives the function.
pub fn kept<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}

#[derive(Debug)]
pub struct Pair {
    pub a: Noisy,
    pub b: Noisy,
}

#[derive(Debug)]
pub struct Nest {
    pub pair: Pair,
    pub spare: Option<Noisy>,
    pub count: usize,
}

#[derive(Debug)]
pub enum Message {
    Two(Noisy, Noisy),
    One { only: Noisy },
    Nothing,
}

#[derive(Debug)]
pub struct Ticket {
    pub name: Noisy,
    pub number: usize,
}

#[derive(Debug)]
pub struct Lease {
    pub id: usize,
    pub retries: usize,
}

#[derive(Debug)]
pub struct Smart(pub Noisy);

pub struct Guard<'a>(pub &'a Noisy);

pub struct Sink;

pub fn pair(id: usize) -> Pair {
    Pair { a: noisy(format_args!("{id}a")), b: noisy(format_args!("{id}b")) }
}

pub fn nest(id: usize) -> Nest {
    Nest { pair: pair(id), spare: maybe(id), count: id }
}

pub fn maybe(id: usize) -> Option<Noisy> {
    (flip() || id % 2 == 0).then(|| noisy(id))
}

pub fn message(id: usize) -> Message {
    match (flip(), id % 2 == 0) {
        (true, _) => Message::Two(noisy(format_args!("{id}a")), noisy(format_args!("{id}b"))),
        (false, true) => Message::One { only: noisy(id) },
        (false, false) => Message::Nothing,
    }
}

pub fn reply(id: usize) -> Result<Message, Noisy> {
    if id % 3 == 0 && flip() { Err(noisy(id)) } else { Ok(message(id)) }
}

pub fn array(id: usize) -> [Noisy; 3] {
    ["a", "b", "c"].map(|part| noisy(format_args!("{id}{part}")))
}

pub fn list(id: usize) -> Vec<Noisy> {
    <[Noisy; 2]>::from(pair(id).split()).into()
}

pub fn ticket(name: Noisy) -> Ticket {
    Ticket { name, number: 1 }
}

pub fn lease(id: usize) -> Lease {
    event("new lease");
    Lease { id, retries: 0 }
}

pub fn guard(value: &Noisy) -> Guard<'_> {
    Guard(value)
}

pub fn first<A, B>(kept: A, dropped: B) -> A {
    drop(dropped);
    kept
}

pub fn beside<T>(used: &Noisy, value: T) -> T {
    used.touch();
    value
}

pub fn call<T>(closure: impl FnOnce() -> T) -> T {
    closure()
}

/// Makes a closure capture this place.
pub fn mention<T>(_: &T) {}

pub fn describe(value: Box<dyn Debug>) {
    event(format_args!("{value:?}"));
}

pub fn look(value: &Noisy, extra: usize) -> usize {
    value.touch() + extra
}

pub fn poke(value: &mut Noisy, extra: usize) -> usize {
    value.grow(extra).touch()
}

pub fn length(text: &str, extra: usize) -> usize {
    event(text);
    text.len() + extra
}

pub async fn fill(value: &mut Noisy, extra: usize) -> usize {
    pause("fill").await;
    poke(value, extra)
}

/// Methods that look alike at the call, and take their receiver in different ways.
pub trait Methods: Sized {
    fn weigh(&self, extra: usize) -> usize;
    fn spend(self, extra: usize) -> usize;
    fn then(self, extra: usize) -> Noisy;
    fn child(&self, extra: usize) -> Noisy;
    fn grow(&mut self, extra: usize) -> &mut Noisy;
    fn itself(&self) -> &Noisy;
    /// From now on the value must keep its address.
    fn anchored(&self) -> &Noisy;
    fn relay(self) -> Step<Noisy>;

    fn spend_on(self, make: impl FnOnce() -> Noisy) -> Noisy {
        first(make(), self)
    }

    fn lend_to(&self, make: impl FnOnce() -> Noisy) -> Noisy {
        make().then(self.weigh(0))
    }
}

impl Methods for Noisy {
    fn weigh(&self, extra: usize) -> usize {
        look(self, extra)
    }

    fn spend(self, extra: usize) -> usize {
        self.consume() + extra
    }

    fn then(mut self, extra: usize) -> Noisy {
        self.grow(extra);
        self
    }

    fn child(&self, extra: usize) -> Noisy {
        noisy(format_args!("{self}/{extra}"))
    }

    fn grow(&mut self, extra: usize) -> &mut Noisy {
        event(extra);
        self.mark();
        self
    }

    fn itself(&self) -> &Noisy {
        beside(self, self)
    }

    fn anchored(&self) -> &Noisy {
        self.stay();
        self
    }

    fn relay(self) -> Step<Noisy> {
        step("relay", self)
    }
}

impl Pair {
    pub fn split(self) -> (Noisy, Noisy) {
        (self.a, self.b)
    }

    pub fn left(self) -> Noisy {
        self.a
    }

    pub async fn both(&self, extra: usize) -> usize {
        self.a.inspect().await + look(&self.b, extra)
    }
}

impl Default for Pair {
    fn default() -> Self {
        pair(0)
    }
}

impl Default for Nest {
    fn default() -> Self {
        nest(0)
    }
}

impl Default for Ticket {
    fn default() -> Self {
        ticket(noisy(0))
    }
}

impl Default for Lease {
    fn default() -> Self {
        lease(0)
    }
}

impl Default for Parcel {
    fn default() -> Self {
        parcel(0)
    }
}

impl PartialEq for Pair {
    fn eq(&self, other: &Self) -> bool {
        self.a.touch() == other.b.touch()
    }
}

impl AddAssign<Noisy> for Pair {
    fn add_assign(&mut self, value: Noisy) {
        self.b = value;
    }
}

impl Add<Noisy> for Pair {
    type Output = Self;

    fn add(mut self, value: Noisy) -> Self {
        self += value;
        self
    }
}

impl Deref for Smart {
    type Target = Noisy;

    fn deref(&self) -> &Noisy {
        eval("deref", &self.0)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.number = 0;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        dropped(format_args!("{self:?}"));
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        record(format_args!("release {}", self.0));
    }
}

impl Sink {
    pub fn write_fmt(&self, line: fmt::Arguments<'_>) -> fmt::Result {
        event(line);
        Ok(())
    }
}
