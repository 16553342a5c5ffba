//! What the attribute knows about a machine without seeing a type.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Gives an [`Outline`] a type. It is one constant, since rustc checks each as a function of its own.
///
/// # Safety
/// [plan] The outline agrees with the step function that it is handed over with.
pub unsafe trait Plan {
    const OUTLINE: Outline;
}

/// The tables of one function. States are numbered as in its enum: `Start`, the await points,
/// `Done`, `Panicked`. Joins take the numbers after those.
pub struct Outline {
    pub function: &'static str,
    pub file: &'static str,
    /// The name of the value in each slot.
    pub slots: &'static [&'static str],
    pub states: &'static [Row],
    /// For each state, the slots that cancelling there drops, in order. At an await point the
    /// first is the awaited future.
    pub drops: &'static [&'static [u16]],
    /// The states and joins in source order.
    pub order: &'static [u16],
    /// The joins at which a loop starts again.
    pub loops: &'static [u16],
}

/// One state.
#[derive(PartialEq, Eq)]
pub struct Row {
    pub name: &'static str,
    pub line: u32,
    /// Slots with nothing to drop that keep their room: the value is still read or borrowed.
    pub kept: &'static [u16],
    /// Slots, among those dropped or kept, whose value is past its last use. Such a value has room
    /// only if [`Place::lingers`](super::Place::lingers).
    pub idle: &'static [u16],
    /// Whether the awaited future is one that rustc made from a macro call.
    pub compiler_made: bool,
}

impl Row {
    pub const fn new(name: &'static str, line: u32) -> Self {
        Self { name, line, kept: &[], idle: &[], compiler_made: false }
    }

    pub const fn kept(self, kept: &'static [u16]) -> Self {
        Self { kept, ..self }
    }

    pub const fn idle(self, idle: &'static [u16]) -> Self {
        Self { idle, ..self }
    }

    pub const fn compiler_made(self) -> Self {
        Self { compiler_made: true, ..self }
    }
}

/// The end of a machine's bytes: the drop flags, and behind them the number of the state.
#[derive(Clone, Copy)]
pub struct Tail {
    tag: *mut u8,
    wide: bool,
}

impl Tail {
    /// How many bytes number this many states.
    pub const fn tag_size(states: usize) -> usize {
        if states > 256 { 2 } else { 1 }
    }

    /// # Safety
    /// [storage] `base` points at a machine of `size` bytes, which outlives every use of the tail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn new(base: *mut u8, size: usize, states: usize) -> Self {
        Self { tag: base.add(size - Self::tag_size(states)), wide: states > 256 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn state(self) -> usize {
        // SAFETY: [storage] The tag is written when the machine is made.
        unsafe {
            if self.wide {
                self.tag.cast::<u16>().read_unaligned().into()
            } else {
                self.tag.read().into()
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_state(self, state: usize) {
        // SAFETY: [storage]
        unsafe {
            if self.wide {
                self.tag.cast::<u16>().write_unaligned(state as u16)
            } else {
                self.tag.write(state as u8)
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn flags(self) -> Flags {
        Flags(self.tag)
    }
}

/// The drop flags, eight to a byte. All are clear when the machine is made.
#[derive(Clone, Copy)]
pub struct Flags(*mut u8);

impl Flags {
    /// # Safety
    /// [plan] The machine has a flag of this number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn get(self, flag: usize) -> bool {
        self.byte(flag) & (1 << (flag % 8)) != 0
    }

    /// The ledger may read a flag on another thread, in a closure that a macro made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn byte(self, flag: usize) -> u8 {
        let byte = self.0.sub(1 + flag / 8);
        if cfg!(debug_assertions) { AtomicU8::from_ptr(byte).load(Relaxed) } else { *byte }
    }

    /// # Safety
    /// As for [`get`](Self::get).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn replace(self, flag: usize, value: bool) -> bool {
        let (old, byte) = (self.get(flag), self.0.sub(1 + flag / 8));
        let new = self.byte(flag) & !(1 << (flag % 8)) | u8::from(value) << (flag % 8);
        if cfg!(debug_assertions) {
            AtomicU8::from_ptr(byte).store(new, Relaxed);
        } else {
            *byte = new;
        }
        old
    }

    /// # Safety
    /// As for [`get`](Self::get).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take(self, flag: usize) -> bool {
        self.replace(flag, false)
    }

    /// Clears these flags if all of them are set.
    ///
    /// # Safety
    /// As for [`get`](Self::get).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take_all<const N: usize>(self, flags: [usize; N]) -> bool {
        flags.iter().all(|&flag| self.get(flag)) && flags.iter().all(|&flag| self.take(flag))
    }
}
