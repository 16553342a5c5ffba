//! The future that an annotated function returns.

use super::drive::{self, Polling};
use super::{Description, Exit, GivesTables, Pages, Place, Plan, Slot, Tables, Turn, Ty, Typed};
use crate::StateMachine;
use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::pin::Pin;
use core::task::{Context, Poll};

/// Is told each await point that a poll arrives at.
pub type Observer<'a> = dyn FnMut(usize) + 'a;

/// The methods behind [`StateMachine`].
///
/// # Safety
/// [storage] `storage` points at the bytes that `describe` describes.
pub unsafe trait Lowered: Future + Sized {
    /// A type of the same size.
    type Room;

    fn describe() -> Description;

    fn storage(&self) -> *const u8;

    /// Polls, and tells `observer` the number of each await point that it arrives at.
    fn poll_observed(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        observer: &mut dyn FnMut(usize),
    ) -> Poll<Self::Output>;

    /// rustc's own future for the same call. A machine that can still be moved was never polled.
    fn into_native(self) -> impl Future<Output = Self::Output>;
}

/// The arguments of a call, as `(a, (b, ()))`. They fill the first slots.
pub trait Arguments {
    /// # Safety
    /// [storage] `places` lie in the machine at `base`, and are those of these types.
    unsafe fn write(self, base: *mut u8, places: &[Place]);

    /// # Safety
    /// As for `write`, which was called before; and the values are read once.
    unsafe fn read(base: *mut u8, places: &[Place]) -> Self;
}

impl Arguments for () {
    #[inline]
    unsafe fn write(self, _: *mut u8, _: &[Place]) {}

    #[inline]
    unsafe fn read(_: *mut u8, _: &[Place]) {}
}

impl<T, Others: Arguments> Arguments for (T, Others) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn write(self, base: *mut u8, places: &[Place]) {
        base.add(places[0].offset).cast::<T>().write(self.0);
        self.1.write(base, &places[1..]);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn read(base: *mut u8, places: &[Place]) -> Self {
        (base.add(places[0].offset).cast::<T>().read(), Others::read(base, &places[1..]))
    }
}

impl<T, Others> Ty<(T, Others)> {
    /// Gives a slot the type of the first argument, and goes on to the others.
    #[inline]
    pub fn fills<const I: usize>(self, _: Slot<T, I>) -> Ty<Others> {
        Ty::NEW
    }
}

/// The type of the arguments.
#[inline]
pub fn type_of<A>(_: &A) -> Ty<A> {
    Ty::NEW
}

/// Tells rustc the signature of the closure that holds the original body. The arguments enter
/// through it, so rustc checks the body against their lifetimes.
#[inline]
pub fn original<A, N, F: Fn(A) -> N>(_: &A, original: F) -> F {
    original
}

/// Makes a closure that captures nothing.
///
/// # Safety
/// [captureless] `C` is a closure. Being zero-sized, it has no state to make up.
#[inline]
pub(super) const unsafe fn conjure<C>() -> C {
    const { assert!(size_of::<C>() == 0, "explicit_fsm missed a use of a variable") };
    union Nothing<C> {
        none: (),
        closure: ManuallyDrop<C>,
    }
    ManuallyDrop::into_inner(Nothing { none: () }.closure)
}

/// A machine. It has the size of `Room` and the auto traits of rustc's own future, `Native`.
///
/// `Original` makes `Native` from the arguments `A`. `Give` and `Describe` are the only ones to know
/// the layout, whose lifetimes, being those of self-borrows, must stay out of the machine's type.
/// `Checked` is the future of the checked copy, if a macro could make that hold other types.
/// `Step` is the step function, with the way in which it returns.
///
/// [plan] All four are closures of one expansion. No other crate can name this type, and so none
/// can put it together from others.
pub struct Machine<Room, Native, A: Arguments, Original, Give: GivesTables, Describe, Step, Checked>
{
    /// The shortest way to the layout of `Room`, as rustc limits how deep layouts nest.
    _align: [Room; 0],
    storage: UnsafeCell<MaybeUninit<Room>>,
    native: PhantomData<(Native, Checked)>,
    _closures: Ty<(A, Original, Give, Describe, Step)>,
}

/// A step function, with the way in which it returns.
pub trait Steps {
    type Exit: Exit;
    type Function: Fn(Turn<'_, Self::Exit>) -> <Self::Exit as Exit>::Carrier + Copy;
}

impl<X: Exit, F: Fn(Turn<'_, X>) -> X::Carrier + Copy> Steps for (X, F) {
    type Exit = X;
    type Function = F;
}

/// The tables that a closure gives. As a macro it adds no function to compile.
macro_rules! tables {
    ($Give:ty) => {
        (const { conjure::<$Give>() })().tables
    };
}

/// Polls the machine at `$base`, given the types of two of its closures.
macro_rules! poll {
    ($Give:ident, $Step:ident, $base:expr, $context:ident, $observer:expr) => {{
        let mut stack = const { MaybeUninit::<$Give::Stack>::uninit() };
        let mut pages = $Give::Pages::BLANK;
        let (step, stack) = (const { conjure::<$Step::Function>() }, &raw mut stack as *mut u8);
        let polling = &Polling::new(tables!($Give), $base, stack, &mut pages, $context, $observer);
        #[cfg(not(debug_assertions))]
        return drive::descend::<$Give::Plan, $Step::Exit, _, _>(step, polling);
        #[cfg(debug_assertions)]
        drive::run!(step as $Step::Exit, polling)
    }};
}

macro_rules! auto_traits {
    ($($($safety:ident)? : $Trait:ident $(and $Also:ident)?;)*) => {$(
        $($safety)? impl<Room, N: $Trait, A: Arguments, O, S: GivesTables, D, F, C $(: $Also)?> $Trait
            for Machine<Room, N, A, O, S, D, F, C> {}
    )*};
}

// SAFETY: [auto traits] The bytes hold only what `Native` or `Checked` would.
auto_traits!(unsafe: Send and Send; unsafe: Sync and Sync; : UnwindSafe; : RefUnwindSafe;);

/// Makes a machine in its `Start` state.
///
/// # Safety
/// [plan] The closures come from one expansion, and `Room` holds its layout.
#[inline]
pub unsafe fn new<
    Room,
    N: Future,
    A: Arguments,
    O: Fn(A) -> N,
    S: Fn() -> Typed<P, N::Output, Stack, Ledger> + Copy,
    D: Fn() -> Description,
    F,
    C,
    P: Plan,
    Stack,
    Ledger: Pages,
>(
    arguments: A,
    _: Ty<Room>,
    _: O,
    _: PhantomData<C>,
    _: Ty<F>,
    give: S,
    _: D,
) -> Machine<Room, N, A, O, S, D, F, C> {
    let mut room = const { UnsafeCell::new(MaybeUninit::<Room>::uninit()) };
    start(arguments, &raw mut room as *mut u8, give().tables);
    Machine { _align: [], storage: room, native: PhantomData, _closures: Ty::NEW }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn start<A: Arguments>(arguments: A, base: *mut u8, tables: &Tables) {
    arguments.write(base, tables.places);
    base.add(tables.size - tables.tail).write_bytes(0, tables.tail);
}

/// # Safety
/// [owned] The machine at `base` is not used again.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn discard<A: Arguments>(base: *mut u8, tables: &'static Tables) {
    match tables.tail(base).state() {
        ended if ended >= tables.states - 2 => {}
        0 => drop(A::read(base, tables.places)),
        waiting => tables.dropping.cancel(base, waiting),
    }
}

impl<
    Room,
    N: Future,
    A: Arguments,
    O: Fn(A) -> N,
    S: GivesTables<Value = N::Output>,
    D: Fn() -> Description,
    F: Steps,
    C,
> Future for Machine<Room, N, A, O, S, D, F, C>
{
    type Output = N::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<N::Output> {
        #[cfg(feature = "dump")]
        if crate::dump::watch::is_watching() {
            return crate::dump::watch::poll_watched(self, context, &mut |_| {});
        }
        // SAFETY: [storage] The machine is its bytes, and nothing moves them.
        unsafe { poll!(S, F, core::mem::transmute::<Pin<&mut Self>, *mut u8>(self), context, None) }
    }
}

impl<Room, N, A: Arguments, O, S: GivesTables, D, F, C> Drop
    for Machine<Room, N, A, O, S, D, F, C>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        #[cfg(feature = "dump")]
        crate::dump::watch::forget_machine(self);
        // SAFETY: [owned] The machine is not used again.
        unsafe { discard::<A>(&raw mut *self as *mut u8, tables!(S)) }
    }
}

// SAFETY: [storage] `new` wrote the bytes by the same layout and plan.
unsafe impl<
    Room,
    N: Future,
    A: Arguments,
    O: Fn(A) -> N,
    S: GivesTables<Value = N::Output>,
    D: Fn() -> Description,
    F: Steps,
    C,
> Lowered for Machine<Room, N, A, O, S, D, F, C>
{
    type Room = Room;

    fn describe() -> Description {
        // SAFETY: [captureless]
        let description = unsafe { conjure::<D>()() };
        Description { size: size_of::<Self>(), native_size: size_of::<N>(), ..description }
    }

    fn storage(&self) -> *const u8 {
        self.storage.get().cast()
    }

    fn poll_observed(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        observer: &mut Observer<'_>,
    ) -> Poll<N::Output> {
        // SAFETY: [storage] As for `poll`.
        unsafe { poll!(S, F, self.storage().cast_mut(), context, Some(observer)) }
    }

    fn into_native(self) -> impl Future<Output = N::Output> {
        let this = ManuallyDrop::new(self);
        // SAFETY: [pinned] A machine is not `Unpin`, so this one is in `Start` and has its arguments.
        unsafe { conjure::<O>()(A::read(this.storage().cast_mut(), tables!(S).places)) }
    }
}

impl<Room, N, A: Arguments, O, S: GivesTables, D, F, C> StateMachine
    for Machine<Room, N, A, O, S, D, F, C>
where
    Self: Lowered,
{
}

/// The type that a machine takes its size from: an async block that is never run. It has the size of
/// the layout, and hides the lifetimes in it.
#[doc(hidden)]
#[macro_export]
macro_rules! __room {
    ($layout:ident $(, $child:ident)*) => {{
        let room = $crate::expansion::Ty::NEW;
        $crate::__typed!(room.is(async {
            $({
                let child = $crate::__ty!($child).room();
                let _held = &child;
                $crate::expansion::pending::<()>().await;
            })*
            let (_aligned, _bytes) = $crate::__ty!($layout).bytes();
            $crate::expansion::pending::<()>().await;
        }););
        room
    }};
}

/// The type that gives the slots on the stack of `poll` their room, if there are any.
#[doc(hidden)]
#[macro_export]
macro_rules! __stack {
    ($layout:ident) => {
        $crate::expansion::Ty::<()>::NEW
    };
    ($layout:ident, $with_stack:ident) => {
        $crate::expansion::type_of(&async {
            let _slots = $crate::__ty!($layout).on_stack();
            $crate::expansion::pending::<()>().await;
        })
    };
}

/// Puts a machine together. It is unsafe, as [`new`] is.
#[doc(hidden)]
#[macro_export]
macro_rules! __machine {
    ($Plan:ident, $layout:ident, $room:ident, $arguments:ident, $original:ident, $checked:expr, $step:ident $(, $with_stack:ident)?) => {
        $crate::expansion::new(
            $arguments,
            $room,
            $original,
            $checked,
            $crate::__ty!($step),
            #[cfg_attr(not(debug_assertions), inline(always))]
            || {
                let tabled = $crate::expansion::Tabled::<$Plan, _, _, _, _>::NEW;
                #[allow(unreachable_code)]
                let () = $crate::__typed!($crate::expansion::Tabled::of(
                    &tabled,
                    $crate::__ty!($layout),
                    $crate::__ty!($room),
                    $crate::__stack!($layout $(, $with_stack)?),
                    $crate::__ty!($step),
                ););
                tabled.typed
            },
            || $crate::__ty!($layout).describe::<$Plan>(),
        )
    };
}
