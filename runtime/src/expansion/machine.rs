//! The future that an annotated function returns.

use super::{Description, Flags, Layout, Place, Plan, Slot, Tail, Ty};
use crate::StateMachine;
use core::cell::UnsafeCell;
use core::marker::{PhantomData, PhantomPinned};
use core::mem::{ManuallyDrop, MaybeUninit};
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::pin::Pin;
use core::task::{Context, Poll};

/// Is told each await point that a poll arrives at.
pub type Observer<'a> = Option<&'a mut dyn FnMut(usize)>;

/// The methods behind [`StateMachine`].
///
/// # Safety
/// [storage] `storage` points at the bytes that `describe` describes.
pub unsafe trait Lowered: Future + Sized {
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
    #[inline]
    unsafe fn write(self, base: *mut u8, places: &[Place]) {
        base.add(places[0].offset).cast::<T>().write(self.0);
        self.1.write(base, &places[1..]);
    }

    #[inline]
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

/// What a machine needs to know of its layout outside a poll.
pub struct Tables {
    pub places: &'static [Place],
    /// The bytes of the drop flags and the tag.
    pub tail: usize,
    pub cancel: unsafe fn(*mut u8, Flags, usize),
}

/// Makes a closure that captures nothing.
///
/// # Safety
/// [captureless] `C` is a closure. Being zero-sized, it has no state to make up.
#[inline]
pub(super) unsafe fn conjure<C>() -> C {
    const { assert!(size_of::<C>() == 0, "explicit_fsm missed a use of a variable") };
    core::ptr::dangling::<C>().read()
}

/// The closures of a machine. They are the only ones to know its [`Layout`], whose lifetimes, being
/// those of self-borrows, must stay out of the machine's type.
pub trait Parts {
    type Plan: Plan;
    type Arguments: Arguments;
    type Native: Future;
    type Original: Fn(Self::Arguments) -> Self::Native;
    type Resume: Fn(
        (*mut u8, Tail),
        &mut Context<'_>,
        Observer<'_>,
    ) -> Poll<<Self::Native as Future>::Output>;
    type Tables: Fn() -> Tables;
    type Describe: Fn() -> Description;
}

impl<P, A, N, O, R, T, D> Parts for (P, A, N, O, R, T, D)
where
    P: Plan,
    A: Arguments,
    N: Future,
    O: Fn(A) -> N,
    R: Fn((*mut u8, Tail), &mut Context<'_>, Observer<'_>) -> Poll<N::Output>,
    T: Fn() -> Tables,
    D: Fn() -> Description,
{
    type Plan = P;
    type Arguments = A;
    type Native = N;
    type Original = O;
    type Resume = R;
    type Tables = T;
    type Describe = D;
}

/// A machine. It has the size of `Room` and the auto traits of rustc's own future, `Native`.
pub struct Machine<Room, Native, C: Parts> {
    storage: Storage<Room>,
    native: PhantomData<(Native, PhantomPinned)>,
    parts: PhantomData<fn(C) -> C>,
}

/// The empty array is the shortest way to the layout of `Room`, and rustc limits how deep layouts nest.
struct Storage<Room>([Room; 0], UnsafeCell<MaybeUninit<Room>>);

// SAFETY: [auto traits] The bytes hold only what `Native` would, and `Machine` has its bounds.
unsafe impl<Room> Send for Storage<Room> {}
// SAFETY: [auto traits] As above.
unsafe impl<Room> Sync for Storage<Room> {}
impl<Room> UnwindSafe for Storage<Room> {}
impl<Room> RefUnwindSafe for Storage<Room> {}

/// Makes a machine in its `Start` state.
///
/// # Safety
/// [plan] The closures come from one expansion, and `Room` holds its layout.
#[inline]
pub unsafe fn new<Room, P, A, N, O, R, T, D>(
    arguments: A,
    _: (P, Room, O),
    _: R,
    _: T,
    _: D,
) -> Machine<Room, N, (P, A, N, O, R, T, D)>
where
    P: Plan,
    A: Arguments,
    N: Future,
    O: Fn(A) -> N,
    R: Fn((*mut u8, Tail), &mut Context<'_>, Observer<'_>) -> Poll<N::Output>,
    T: Fn() -> Tables,
    D: Fn() -> Description,
{
    let tables = conjure::<T>()();
    let mut room = MaybeUninit::<Room>::uninit();
    let base = room.as_mut_ptr().cast::<u8>();
    arguments.write(base, tables.places);
    base.add(size_of::<Room>() - tables.tail).write_bytes(0, tables.tail);
    Machine { storage: Storage([], UnsafeCell::new(room)), native: PhantomData, parts: PhantomData }
}

impl<L: Layout> Ty<L> {
    /// Checks that the bytes of `Room` are enough for this layout.
    #[inline]
    pub fn fits<Room>(self, room: Room) -> Room {
        const {
            assert!(
                L::ENDS.0 + L::TAIL < size_of::<Room>()
                    && align_of::<L::Align>() <= align_of::<Room>()
            )
        };
        room
    }
}

impl<Room, N, C: Parts> Machine<Room, N, C> {
    #[inline]
    fn bytes(&self) -> (*mut u8, Tail) {
        let base = self.storage.1.get().cast();
        // SAFETY: [storage]
        (base, unsafe { Tail::new(base, size_of::<Room>(), const { C::Plan::STATES.len() }) })
    }
}

impl<Room, N: Future, C: Parts<Native = N>> Future for Machine<Room, N, C> {
    type Output = N::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<N::Output> {
        #[cfg(feature = "dump")]
        if crate::dump::watch::is_watching() {
            return crate::dump::watch::poll_watched(self, context, &mut |_| {});
        }
        // SAFETY: [captureless]
        unsafe { conjure::<C::Resume>()(self.bytes(), context, None) }
    }
}

impl<Room, N, C: Parts> Drop for Machine<Room, N, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        #[cfg(feature = "dump")]
        crate::dump::watch::forget_machine(self);
        let (base, tail) = self.bytes();
        // SAFETY: [owned] The machine is in this state, and is not used again.
        unsafe {
            let tables = conjure::<C::Tables>()();
            match tail.state() {
                ended if ended >= const { C::Plan::STATES.len() - 2 } => {}
                0 => drop(C::Arguments::read(base, tables.places)),
                waiting => (tables.cancel)(base, tail.flags(), waiting),
            }
        }
    }
}

// SAFETY: [storage] `new` wrote the bytes by the same layout and plan.
unsafe impl<Room, N: Future, C: Parts<Native = N>> Lowered for Machine<Room, N, C> {
    fn describe() -> Description {
        // SAFETY: [captureless]
        let description = unsafe { conjure::<C::Describe>()() };
        Description { size: size_of::<Self>(), native_size: size_of::<N>(), ..description }
    }

    fn storage(&self) -> *const u8 {
        self.bytes().0
    }

    fn poll_observed(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        observer: &mut dyn FnMut(usize),
    ) -> Poll<N::Output> {
        // SAFETY: [captureless]
        unsafe { conjure::<C::Resume>()(self.bytes(), context, Some(observer)) }
    }

    fn into_native(self) -> impl Future<Output = N::Output> {
        let this = ManuallyDrop::new(self);
        // SAFETY: [pinned] A machine is not `Unpin`, so this one is in `Start` and has its arguments.
        unsafe {
            conjure::<C::Original>()(Arguments::read(
                this.bytes().0,
                conjure::<C::Tables>()().places,
            ))
        }
    }
}

impl<Room, N: Future, C: Parts<Native = N>> StateMachine for Machine<Room, N, C> {}

/// Puts a machine together.
///
/// The async block is never run. It has the size of the layout, and its type hides the lifetimes.
#[doc(hidden)]
#[macro_export]
macro_rules! __machine {
    ($Plan:ident, $layout:ident, $arguments:ident, $original:ident, $step:ident $(, max_size = $max:expr)?) => {{
        #[allow(clippy::all)]
        let room = $crate::__ty!($layout).fits(async {
            let (align, bytes) = $crate::__ty!($layout).room();
            $crate::expansion::pending::<()>().await;
            $crate::expansion::forget((align, bytes));
        });
        $(
            const { $crate::expansion::Budget::check($Plan, $max) }
                .covers($crate::__ty!($layout), &room);
        )?
        // SAFETY: [plan] The attribute wrote all five from one lowering.
        #[allow(clippy::all)]
        unsafe {
            $crate::expansion::new(
                $arguments,
                ($Plan, room, $original),
                #[cfg_attr(not(debug_assertions), inline(always))]
                move |bytes, context, observer| {
                    $crate::__ty!($layout).resume($Plan, $step, bytes, context, observer)
                },
                || $crate::__ty!($layout).tables($Plan),
                || $crate::__ty!($layout).describe($Plan),
            )
        }
    }};
}
