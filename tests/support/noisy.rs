//! A value that logs what happens to it.

use crate::anchor::Anchor;
use crate::{dropped, event, pause};
use std::fmt::{self, Debug, Display};
use std::sync::Mutex;

/// A value that logs its creation, uses and drop. It owns heap memory, so valgrind sees
/// it leak or be freed twice.
pub struct Noisy {
    name: String,
    anchor: Anchor,
    serial: usize,
}

/// By serial number, whether a value is yet to be dropped. Its name cannot show a second drop, as
/// another value may have got the freed memory.
static ALIVE: Mutex<Vec<bool>> = Mutex::new(Vec::new());

/// Creates a [`Noisy`].
pub fn noisy(name: impl Display) -> Noisy {
    let name = name.to_string();
    event(format_args!("new {name}"));
    let mut alive = ALIVE.lock().unwrap();
    alive.push(true);
    Noisy { name, anchor: Anchor::default(), serial: alive.len() - 1 }
}

impl Noisy {
    /// Uses the value by reference; returns the length of its name.
    pub fn touch(&self) -> usize {
        self.name().len()
    }

    /// Uses the value by reference, and lends out part of it.
    pub fn name(&self) -> &str {
        event(format_args!("use {}{}", self.name, self.anchor.drift()));
        &self.name
    }

    /// Uses the value by mutable reference; later log lines show the change.
    pub fn mark(&mut self) {
        self.touch();
        self.name.push('+');
    }

    /// Uses the value up.
    pub fn consume(self) -> usize {
        self.touch()
    }

    /// From now on every use, and the drop, logs `(MOVED)` if the address has changed.
    pub fn stay(&self) {
        self.anchor.set();
        self.touch();
    }

    /// Uses the value by reference on both sides of a suspension.
    pub async fn inspect(&self) -> usize {
        self.touch();
        pause("inspect").await;
        self.touch()
    }

    /// Uses the value up, after a suspension.
    pub async fn close(self) -> usize {
        pause("close").await;
        self.touch()
    }
}

impl Clone for Noisy {
    fn clone(&self) -> Self {
        noisy(format_args!("{}'", self.name))
    }
}

impl Drop for Noisy {
    fn drop(&mut self) {
        let was_alive = ALIVE.lock().unwrap().get_mut(self.serial).is_some_and(std::mem::take);
        let again = if was_alive { "" } else { " (AGAIN)" };
        dropped(format_args!("{}{}{again}", self.name, self.anchor.drift()));
    }
}

impl Debug for Noisy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", self.name)
    }
}

impl Display for Noisy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
