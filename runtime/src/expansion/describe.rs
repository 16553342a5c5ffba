//! The tables that inspection reads. They are compiled only into programs that ask for them.

use super::{Ask, Layout, Lowered, Place, Plan, Row, Tail, Ty, Value, Yes};
use core::ops::Deref;
use core::pin::Pin;

/// A machine of either form, as plain data.
#[derive(Clone, Copy)]
pub struct Description {
    pub function: &'static str,
    /// The path of an item that is declared in the function, which has the type of a method.
    pub item_path: fn() -> &'static str,
    pub file: &'static str,
    pub rows: &'static [Row],
    pub form: Form,
    pub size: usize,
    pub native_size: usize,
}

/// How a machine stores its values.
#[derive(Clone, Copy)]
pub enum Form {
    Slots(Slots),
    /// An ordinary enum. The two functions take its storage.
    Enum {
        /// By state.
        fields: &'static [&'static [Field]],
        state: unsafe fn(*const u8) -> usize,
        awaited: unsafe fn(*const u8) -> Option<(Description, *const u8)>,
    },
}

/// A [`Plan`] and a [`Layout`], as plain data.
#[derive(Clone, Copy)]
pub struct Slots {
    /// By state. See [`Outline::drops`](super::Outline::drops).
    pub drops: &'static [&'static [u16]],
    /// By slot, as are `values` and `places`.
    pub names: &'static [&'static str],
    pub values: &'static [Option<Value>],
    pub places: &'static [Place],
    /// The bytes of the drop flags and the tag, which lie at the end.
    pub tail: usize,
}

/// A value that a state holds.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub size: usize,
    pub align: usize,
    pub type_name: fn() -> &'static str,
    /// Known only of a slot.
    pub offset: usize,
    /// What it is known to be, if it is the awaited future.
    pub awaited: Option<Child>,
}

impl Description {
    /// The number of the state that a machine is in.
    ///
    /// # Safety
    /// [storage] `storage` is that of a borrowed machine of this description.
    pub unsafe fn state(&self, storage: *const u8) -> usize {
        match self.form {
            Form::Slots(_) => Tail::new(storage.cast_mut(), self.size, self.rows.len()).state(),
            Form::Enum { state, .. } => state(storage),
        }
    }

    /// The description and storage of the machine that a machine awaits, if it is known to be one.
    ///
    /// # Safety
    /// As for [`state`](Self::state).
    #[cfg(feature = "alloc")]
    pub(crate) unsafe fn awaited(&self, storage: *const u8) -> Option<(Self, *const u8)> {
        if let Form::Enum { awaited, .. } = self.form {
            return awaited(storage);
        }
        let future = crate::held::awaited_in(self, self.state(storage))?;
        // SAFETY: [plan] A machine at an await point owns the future in this slot.
        future.awaited?.enter(storage.add(future.offset))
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
            form: Form::Slots(Slots {
                drops: P::OUTLINE.drops,
                names: P::OUTLINE.slots,
                values: L::VALUES,
                places: L::PLACES,
                tail: L::TAIL + 1,
            }),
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

impl Child {
    /// The description and storage of the machine.
    ///
    /// # Safety
    /// [storage] `future` points at a borrowed future of the type that this is about.
    pub(super) unsafe fn enter(self, future: *const u8) -> Option<(Description, *const u8)> {
        let (Self::Inline(describe, enter) | Self::Behind(describe, enter)) = self else {
            return None;
        };
        Some((describe(), enter(future)))
    }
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
