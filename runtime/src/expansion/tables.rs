//! Hands a machine what it needs of its layout and its plan, without the lifetimes in the layout.

#[cfg(debug_assertions)]
use super::{Contents, Outline};
use super::{DropFn, Dropping, Exit, Layout, Lists, Place, Plan, Tail, Ty};
use core::marker::PhantomData;

/// An optimised build reads these only at compile time, and so has none of them in its code.
pub struct Tables {
    pub places: &'static [Place],
    pub drops: &'static [Option<DropFn>],
    pub states: usize,
    /// The bytes of the machine, and those among them of the drop flags and the tag.
    pub size: usize,
    pub tail: usize,
    pub(super) dropping: Dropping,
    #[cfg(debug_assertions)]
    pub(super) contents: &'static [Contents],
    #[cfg(debug_assertions)]
    pub(super) outline: &'static Outline,
}

impl Tables {
    /// # Safety
    /// [storage] `base` points at a machine of these tables, which outlives every use of the tail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) unsafe fn tail(&self, base: *mut u8) -> Tail {
        Tail::new(base, self.size, self.states)
    }
}

/// The tables, with the types that a poll needs.
pub struct Typed<P, Output, Stack, Pages> {
    pub(super) tables: &'static Tables,
    types: PhantomData<fn(P, Stack, Pages) -> Output>,
}

/// The one closure that knows the layout of a machine.
pub trait GivesTables:
    Fn() -> Typed<Self::Plan, Self::Value, Self::Stack, Self::Pages> + Copy
{
    type Plan: Plan;
    /// What the function returns.
    type Value;
    /// Room for the slots that lie on the stack of `poll`.
    type Stack;
    /// Room for the ledger.
    type Pages: super::Pages;
}

impl<P: Plan, Value, Stack, Pages: super::Pages, F> GivesTables for F
where
    F: Fn() -> Typed<P, Value, Stack, Pages> + Copy,
{
    type Plan = P;
    type Value = Value;
    type Stack = Stack;
    type Pages = Pages;
}

/// Works out the tables of layout `L`, once rustc has inferred the parameters.
pub struct Tabled<P, L: Layout, Room, Stack, Output> {
    pub typed: Typed<P, Output, Stack, L::Pages>,
    types: PhantomData<fn(L, Room)>,
}

impl<P: Plan, L: Layout, Room, Stack, Output> Tabled<P, L, Room, Stack, Output> {
    const TABLES: &'static Tables = &Tables {
        places: L::PLACES,
        drops: L::DROPS,
        states: P::OUTLINE.drops.len(),
        size: size_of::<Room>(),
        tail: L::TAIL + 1,
        dropping: Lists::<P, L, Room>::DROPPING,
        #[cfg(debug_assertions)]
        contents: L::CONTENTS,
        #[cfg(debug_assertions)]
        outline: &P::OUTLINE,
    };

    pub const NEW: Self = {
        assert!(
            L::ENDS.0 + L::TAIL < size_of::<Room>() && align_of::<L::Align>() <= align_of::<Room>()
        );
        assert!(
            L::ENDS.1 <= size_of::<Stack>() && align_of::<L::StackAlign>() <= align_of::<Stack>()
        );
        Self { typed: Typed { tables: Self::TABLES, types: PhantomData }, types: PhantomData }
    };

    /// In code that never runs, tells rustc the parameters.
    pub fn of<X: Exit<Output = Output>, F>(
        &self,
        _: Ty<L>,
        _: Ty<Room>,
        _: Ty<Stack>,
        _: Ty<(X, F)>,
    ) {
    }
}
