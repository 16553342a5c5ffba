//! The tables that inspection reads. They are compiled only into programs that ask for them.

use super::{Ask, Layout, Lowered, Place, Plan, Row, Tail, Ty, Value, Yes};
use core::ops::Deref;
use core::pin::Pin;

/// A machine's [`Plan`] and [`Layout`], as plain data.
#[derive(Clone, Copy)]
pub struct Description {
    pub function: &'static str,
    /// The path of an item that is declared in the function, which has the type of a method.
    pub item_path: fn() -> &'static str,
    pub file: &'static str,
    pub rows: &'static [Row],
    /// By state. See [`Outline::drops`](super::Outline::drops).
    pub drops: &'static [&'static [u16]],
    /// By slot, as are `values` and `places`.
    pub names: &'static [&'static str],
    pub values: &'static [Option<Value>],
    pub places: &'static [Place],
    /// The bytes of the drop flags and the tag, which lie at the end.
    pub tail: usize,
    pub size: usize,
    pub native_size: usize,
}

impl Description {
    /// The number of the state that a machine is in.
    ///
    /// # Safety
    /// [storage] `storage` is that of a machine of this description.
    pub unsafe fn state(&self, storage: *const u8) -> usize {
        Tail::new(storage.cast_mut(), self.size, self.rows.len()).state()
    }
}

impl<L: Layout> Ty<L> {
    /// All but the sizes, which only the machine knows.
    pub const fn describe<P: Plan>(self) -> Description {
        Description {
            function: P::OUTLINE.function,
            item_path: core::any::type_name::<P>,
            file: P::OUTLINE.file,
            rows: P::OUTLINE.states,
            drops: P::OUTLINE.drops,
            names: P::OUTLINE.slots,
            values: L::VALUES,
            places: L::PLACES,
            tail: L::TAIL + 1,
            size: 0,
            native_size: 0,
        }
    }
}

/// Leads from the slot of an awaited future to the storage of the machine in it or behind it.
pub type Enter = unsafe fn(*const u8) -> *const u8;

/// What an awaited future is known to be. A description is a function, so that recursion ends.
#[derive(Clone, Copy)]
pub enum Child {
    Inline(fn() -> Description, Enter),
    Behind(fn() -> Description, Enter),
    Foreign,
}

/// The answer of `machine` and `or_pinned_machine` about a future.
pub trait ChildKind<F> {
    /// A type as large as the future, which rustc lays out in as few steps as can be.
    type Room;
    const CHILD: Child;
}

impl<M: Lowered> ChildKind<M> for Yes<0> {
    type Room = M::Room;
    // SAFETY: [storage] The slot holds an `M`.
    const CHILD: Child =
        Child::Inline(M::describe, |slot| unsafe { (*slot.cast::<M>()).storage() });
}

impl<P: Deref<Target = M>, M: Lowered> ChildKind<Pin<P>> for Yes<1> {
    type Room = Pin<P>;
    // SAFETY: [storage] The slot holds a `Pin<P>`.
    const CHILD: Child =
        Child::Behind(M::describe, |slot| unsafe { (**slot.cast::<Pin<P>>()).storage() });
}

impl<F> ChildKind<F> for Ask<F> {
    type Room = F;
    const CHILD: Child = Child::Foreign;
}
