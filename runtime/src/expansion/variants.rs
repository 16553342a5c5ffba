//! Makes a machine of the ordinary enum that `#[explicit_fsm(name = ..)]` writes.
//!
//! [named] The traits here are safe to implement: a wrong answer gives a wrong report or a panic.

use super::{Ask, Child, ChildKind, Description, Field, Form, Lowered, Observer, Row, Yes};
use core::marker::PhantomData;
use core::ops::Deref;
use core::pin::Pin;
use core::task::{Context, Poll};

/// The tables of one enum.
pub struct Variants {
    pub function: &'static str,
    pub file: &'static str,
    /// `Start`, the await points, `Done`, `Panicked`. The enum itself is never in the last.
    pub rows: &'static [Row],
    /// The fields of `Start` and of each await point.
    pub fields: &'static [&'static [Field]],
}

/// The body of an enum's `poll`.
pub trait Resume: Future {
    /// Shows `observer` the machine before each step.
    fn poll_telling(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        observer: impl FnMut(&Self),
    ) -> Poll<Self::Output>;
}

/// An enum with a variant for each state. No function takes `self`, which keeps them from hiding
/// the user's methods.
pub trait Named: Resume + Sized {
    const VARIANTS: Variants;

    fn finished() -> Self;

    /// The row of its state. A join counts as `Done`.
    fn row_of(machine: &Self) -> usize;

    /// The machine that it awaits, if it is known to await one.
    fn awaited_by(machine: &Self) -> Option<Borrowed<'_>>;

    /// rustc's own future for the same call, if it is in `Start`.
    fn native_for(machine: Self) -> Option<impl Future<Output = Self::Output>>;
}

/// `Future::poll` for an enum.
#[inline(always)]
pub fn poll_named<M: Named>(machine: Pin<&mut M>, context: &mut Context<'_>) -> Poll<M::Output> {
    #[cfg(feature = "dump")]
    if crate::dump::watch::is_watching() {
        return crate::dump::watch::poll_watched(machine, context, &mut |_| {});
    }
    poll_or_finish(machine, context, |_| {})
}

/// If the poll unwinds, the held values drop at once, and the machine cannot be resumed.
#[inline(always)]
fn poll_or_finish<M: Named>(
    machine: Pin<&mut M>,
    context: &mut Context<'_>,
    observer: impl FnMut(&M),
) -> Poll<M::Output> {
    struct Finish<'a, M: Named>(Pin<&'a mut M>);

    impl<M: Named> Drop for Finish<'_, M> {
        fn drop(&mut self) {
            self.0.set(M::finished());
        }
    }

    let mut guard = Finish(machine);
    let poll = guard.0.as_mut().poll_telling(context, observer);
    core::mem::forget(guard);
    poll
}

impl Description {
    /// All but the size of rustc's future, which no constant can ask for.
    pub(super) const fn of_enum<M: Named>() -> Self {
        let Variants { function, file, rows, fields } = M::VARIANTS;
        let form = Form::Enum {
            fields,
            // SAFETY: [storage] Both are called with the storage of a borrowed `M`.
            state: |storage| M::row_of(unsafe { &*storage.cast() }),
            awaited: |storage| M::awaited_by(unsafe { &*storage.cast() }).map(|it| it.machine),
        };
        Self { function, item_path: || "", file, rows, form, size: size_of::<M>(), native_size: 0 }
    }
}

// SAFETY: [storage] The description reads the enum only through `M`'s own safe functions.
#[diagnostic::do_not_recommend]
unsafe impl<M: Named> Lowered for M {
    type Room = Self;

    fn describe() -> Description {
        fn size_of_result<M, N>(_: impl Fn(M) -> Option<N>) -> usize {
            size_of::<N>()
        }
        Description { native_size: size_of_result(M::native_for), ..Description::of_enum::<M>() }
    }

    fn storage(&self) -> *const u8 {
        core::ptr::from_ref(self).cast()
    }

    fn poll_observed(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        observer: &mut Observer<'_>,
    ) -> Poll<M::Output> {
        let mut has_stepped = false;
        poll_or_finish(self, context, |machine| {
            let row = M::row_of(machine);
            if core::mem::replace(&mut has_stepped, true) && row < M::VARIANTS.fields.len() {
                observer(row);
            }
        })
    }

    fn into_native(self) -> impl Future<Output = M::Output> {
        M::native_for(self).expect("only a machine in `Start` has the arguments of its call")
    }
}

/// A borrowed machine of any type.
pub struct Borrowed<'a> {
    machine: (Description, *const u8),
    borrow: PhantomData<&'a ()>,
}

impl<'a> Borrowed<'a> {
    /// The machine in or behind a future, given the answer of `machine` and `or_pinned_machine`.
    pub fn within<F, Kind: ChildKind<F>>(future: &'a F, _: Kind) -> Option<Self> {
        // SAFETY: [storage] `Kind::CHILD` is about an `F`, which stays borrowed.
        let machine = unsafe { Kind::CHILD.enter(core::ptr::from_ref(future).cast()) }?;
        Some(Self { machine, borrow: PhantomData })
    }
}

/// The same two questions for a constant, which cannot call the methods of a trait.
pub trait NoMachine {
    const MACHINE: Child = Child::Foreign;
    const PINNED_MACHINE: Child = Child::Foreign;
}

impl<F> NoMachine for Ask<F> {}

impl<M: Lowered> Ask<M> {
    pub const MACHINE: Child = <Yes<0> as ChildKind<M>>::CHILD;
}

impl<P: Deref<Target: Lowered>> Ask<Pin<P>> {
    pub const PINNED_MACHINE: Child = <Yes<1> as ChildKind<Pin<P>>>::CHILD;
}

impl Field {
    pub const fn of<T>(name: &'static str) -> Self {
        Self {
            name,
            size: size_of::<T>(),
            align: align_of::<T>(),
            type_name: core::any::type_name::<T>,
            offset: 0,
            awaited: None,
        }
    }

    /// Marks the awaited future, given the answers to the two questions.
    pub const fn awaited(self, machine: Child, pinned_machine: Child) -> Self {
        let child = if let Child::Foreign = machine { pinned_machine } else { machine };
        Self { awaited: Some(child), ..self }
    }
}

/// The [`Field`] of an awaited future.
#[doc(hidden)]
#[macro_export]
macro_rules! __awaited_field {
    ($name:literal, $Future:ty) => {{
        #[allow(unused_imports)]
        use $crate::expansion::NoMachine as _;
        $crate::expansion::Field::of::<$Future>($name).awaited(
            <$crate::expansion::Ask<$Future>>::MACHINE,
            <$crate::expansion::Ask<$Future>>::PINNED_MACHINE,
        )
    }};
}

/// The machine in or behind a borrowed future, as a [`Borrowed`].
#[doc(hidden)]
#[macro_export]
macro_rules! __machine_within {
    ($future:ident) => {{
        #[allow(unused_imports)]
        use $crate::expansion::Otherwise as _;
        let kind = $crate::expansion::ask($future).machine().or_pinned_machine();
        $crate::expansion::Borrowed::within($future, kind)
    }};
}

pub use pin_project_lite::pin_project;
pub use {__awaited_field as awaited_field, __machine_within as machine_within};
