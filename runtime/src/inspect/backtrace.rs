//! Where a machine is parked.

use super::type_name::qualified;
use super::{COMPILER_MADE, shorten};
use crate::expansion::{Child, Description, Lowered};
use crate::held::awaited_in;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Deep recursion prints no further to the right than this many levels.
const DEEPEST_INDENT: usize = 20;

/// The await at which each of some nested machines is parked. It prints a line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backtrace {
    /// Outermost first. Each frame is followed by those of the machines that it waits for.
    pub frames: Vec<Frame>,
}

/// One machine in a [`Backtrace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The name of its function.
    pub function: &'static str,
    /// The same, after its type if it is a method, such as `Client::get`.
    pub name: String,
    /// The source file.
    pub file: &'static str,
    /// The source line of the await. For the other states, the line of the function's name.
    pub line: u32,
    /// The name of its state.
    pub state: &'static str,
    /// How many machines it is nested in. In a task dump, joined machines have the same depth.
    pub depth: usize,
    /// The shortened type of the awaited future, unless that is known to be a machine. There is
    /// none either in `Start`, `Done` and `Panicked`.
    pub awaits: Option<String>,
    /// Whether the awaited future is one that rustc made from a macro call.
    pub compiler_made: bool,
}

impl Backtrace {
    /// The shortened type of the future at which the last chain of awaits ends.
    pub fn leaf(&self) -> Option<&str> {
        self.frames.last()?.awaits.as_deref()
    }

    pub(crate) fn of<M: Lowered>(machine: &M) -> Self {
        Chain::of(machine).backtrace()
    }
}

/// A machine and those that it awaits, each with its state. It is much cheaper than a backtrace.
#[derive(Default)]
pub(crate) struct Chain(Vec<(Description, usize)>);

impl Chain {
    pub(crate) fn of<M: Lowered>(machine: &M) -> Self {
        // SAFETY: [storage] `storage` points at the machine that `describe` describes.
        unsafe { Self::walk(M::describe(), machine.storage()) }
    }

    /// # Safety
    /// [storage] `storage` is that of a borrowed machine of this description.
    unsafe fn walk(mut description: Description, mut storage: *const u8) -> Self {
        let mut machines = Vec::new();
        loop {
            // SAFETY: [storage] The caller says so of the first machine, and `awaited` of the others.
            let state = unsafe { description.state(storage) };
            machines.push((description, state));
            // SAFETY: [storage] As above.
            let Some(awaited) = (unsafe { description.awaited(storage) }) else { break };
            (description, storage) = awaited;
        }
        Self(machines)
    }

    pub(crate) fn backtrace(&self) -> Backtrace {
        let machines = self.0.iter().enumerate();
        let frames = machines.map(|(depth, (machine, state))| Frame::new(machine, *state, depth));
        Backtrace { frames: frames.collect() }
    }
}

impl Frame {
    pub(crate) fn new(description: &Description, state: usize, depth: usize) -> Self {
        let row = &description.rows[state];
        let foreign =
            awaited_in(description, state).filter(|it| matches!(it.awaited, Some(Child::Foreign)));
        Self {
            function: description.function,
            name: qualified(description.function, (description.item_path)()),
            file: description.file,
            line: row.line,
            state: row.name,
            depth,
            awaits: foreign.map(|future| shorten((future.type_name)())),
            compiler_made: row.compiler_made,
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}:{}, in state {}", self.name, self.file, self.line, self.state)?;
        match &self.awaits {
            Some(_) if self.compiler_made => write!(f, ", awaits a {COMPILER_MADE}"),
            Some(future) => write!(f, ", awaits {future}"),
            None => Ok(()),
        }
    }
}

impl Backtrace {
    /// Prints each frame on a new line, indented under what has been printed.
    #[cfg(feature = "std")]
    pub(crate) fn fmt_below(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.frames.iter().try_for_each(|frame| write!(f, "\n  {}", Indented(frame)))
    }
}

impl fmt::Display for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.frames.iter().enumerate().try_for_each(|(index, frame)| {
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, Indented(frame))
        })
    }
}

struct Indented<'a>(&'a Frame);

impl fmt::Display for Indented<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.0, indent = 2 * self.0.depth.min(DEEPEST_INDENT))
    }
}
