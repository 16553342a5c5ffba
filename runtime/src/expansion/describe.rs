//! The tables that inspection reads. They are compiled only into programs that ask for them.

use super::{Ask, Layout, Lowered, Place, Plan, Row, Tail, Ty, Value};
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

pub trait ChildKind<F> {
    const CHILD: Child;
}

/// The try at which [`Ask`] found what a future is.
pub struct Kind<const HOW: u8>;

impl<M: Lowered> ChildKind<M> for Kind<0> {
    // SAFETY: [storage] The slot holds an `M`.
    const CHILD: Child =
        Child::Inline(M::describe, |slot| unsafe { (*slot.cast::<M>()).storage() });
}

impl<P: Deref<Target = M>, M: Lowered> ChildKind<Pin<P>> for Kind<1> {
    // SAFETY: [storage] The slot holds a `Pin<P>`.
    const CHILD: Child =
        Child::Behind(M::describe, |slot| unsafe { (**slot.cast::<Pin<P>>()).storage() });
}

impl<F> ChildKind<F> for Kind<2> {
    const CHILD: Child = Child::Foreign;
}

impl<M: Lowered> Ask<M, 0> {
    pub fn kind(&self) -> Kind<0> {
        Kind
    }
}

impl<P: Deref<Target = M>, M: Lowered> Ask<Pin<P>, 1> {
    pub fn kind(&self) -> Kind<1> {
        Kind
    }
}

impl<F> Ask<F, 2> {
    pub fn kind(&self) -> Kind<2> {
        Kind
    }
}
