//! Lets rustc decide whether `value.method()` moves `value` or borrows it, while `value` stays put.
//!
//! The call is written in a closure that captures the receiver and nothing else. The closure is
//! written in code that never runs. It needs drop exactly if it captured by move, and is then
//! made from the bits of the value; otherwise it is made from the value's address.
//!
//! rustc relates the lifetimes of a closure's captures, arguments and result only where it is made in
//! reachable code. So that is where it stands, under an `if false`.

use super::{Answer, Destroy, Duty, Flag, Held, Not, Ty, Yes, type_only};
use core::cell::Cell;
use core::marker::{PhantomData, PhantomPinned};
use core::mem::needs_drop;
use core::panic::UnwindSafe;

/// Laid out like `T`, but always needs drop.
#[repr(transparent)]
pub struct Receiver<T> {
    pub value: T,
    _marker: NeedsDrop,
}

/// Its fields keep a receiver from being `Unpin` or `RefUnwindSafe`. See [`Borrows`].
struct NeedsDrop(PhantomPinned, PhantomData<Cell<()>>);

impl<T> UnwindSafe for Receiver<T> {}

/// Whether the closure of a call borrows its receiver, as a type.
///
/// A closure has the auto traits of what it captures. A reference to a receiver is `Unpin` and not
/// `UnwindSafe`, and a receiver is the reverse. So just one impl applies, and rustc infers `A`.
pub trait Borrows<A> {}

impl<C: Unpin> Borrows<Yes> for C {}
impl<C: UnwindSafe> Borrows<Not<Yes>> for C {}

impl Drop for NeedsDrop {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {}
}

/// In code that never runs, a receiver of the type of a place.
pub fn receiver<T>(_: *const T) -> Receiver<T> {
    type_only()
}

/// In code that never runs, a place whose own lifetimes may be shorter, as if it were moved to a later
/// variable. Those behind a `&mut` or in a cell stay as they are.
pub fn shortened<T>(_: *const T) -> *mut T {
    type_only()
}

/// In code that never runs, one of two values by the answer to a question.
pub fn either<Q: Answer, A, B>(_: &Q, _if_yes: A, _if_no: B) -> Q::Pick<A, B> {
    type_only()
}

pub fn moves_nothing(_: impl Fn()) {}

/// Gives a closure its signature and its token. A function would add a path that unwinds.
pub struct Probe<A, R, C: FnOnce(A) -> R> {
    pub token: Ty<C>,
    pub arguments: Ty<A>,
    pub closure: C,
}

impl<C> Ty<C> {
    /// The argument and result types of a closure.
    pub fn signature<A, R>(self) -> (Ty<A>, Ty<R>)
    where
        C: FnOnce(A) -> R,
    {
        (Ty::NEW, Ty::NEW)
    }

    /// Gives a token the answer to whether the closure of a call borrows its receiver.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn answers<A>(self, _: Ty<A>) -> Self
    where
        C: Borrows<A>,
    {
        self
    }

    /// In code that never runs, asks whether the closure of a call borrows its receiver.
    pub fn borrows<A>(self) -> A
    where
        C: Borrows<A>,
    {
        type_only()
    }
}

/// Where the bytes of closure `$C` are, which captures the `$T` at `$value`.
macro_rules! bytes_of {
    ($C:ty, $T:ty, $value:expr) => {{
        const {
            assert!(
                size_of::<$C>()
                    == if needs_drop::<$C>() { size_of::<$T>() } else { size_of::<*const $T>() }
            )
        };
        if const { needs_drop::<$C>() } {
            $value as *const $C
        } else {
            &raw const $value as *const $C
        }
    }};
}

impl<T, const I: usize, F: Flag, R: Destroy<T>, D: Duty> Held<T, I, F, R, D> {
    /// Makes the closure of a call on the value.
    ///
    /// # Safety
    /// [one capture] `C` captures one `Receiver<T>`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn bind<C>(&self, _: Ty<C>) -> C {
        let value = self.ptr();
        if const { needs_drop::<C>() } {
            self.give_up();
        }
        bytes_of!(C, T, value).read()
    }

    /// Makes the closure of a call on a field that is used again or lies behind a pointer, and so
    /// is not moved.
    ///
    /// # Safety
    /// [one capture] `C` captures one `Receiver<T>`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn bind_within<C>(&self, _: Ty<C>) -> C {
        const {
            assert!(
                !needs_drop::<C>(),
                "#[explicit_fsm] cannot move this field here: bind it with `let` before the call"
            )
        };
        let value = self.ptr();
        bytes_of!(C, T, value).read()
    }

    /// Where the receiver of [`Held::bind_part`] lies.
    ///
    /// # Safety
    /// [one capture] As for that method.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn receiver_of_part<A: Answer, P, Chosen>(
        &self,
        _: &A,
        field: impl FnOnce(*mut T) -> *const P,
        _: Ty<*mut Chosen>,
    ) -> *mut Chosen {
        if A::YES { self.address.cast() } else { field(self.address) as *mut Chosen }
    }

    /// Makes the closure of a call on a field that it may move. The answer says whether a `Deref`
    /// may lie on the way to the field, or it is only copied or reborrowed. In those cases the call is
    /// made on the whole value, where the field need not be aligned.
    ///
    /// # Safety
    /// [one capture] `C` captures one `Receiver`: of a `T` if the answer is yes, and otherwise of
    /// something that is laid out as a `P`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn bind_part<A: Answer, P, C>(
        &self,
        flag: usize,
        _: &A,
        field: impl FnOnce(*mut T) -> *const P,
        _: Ty<C>,
    ) -> C {
        const {
            assert!(
                !(A::YES && needs_drop::<C>()),
                "#[explicit_fsm] cannot let a method move a field out of a `Box` or another type with a `Deref`: bind the field with `let` before the call"
            )
        };
        self.has(flag);
        let field = if A::YES { self.ptr() as *const P } else { field(self.ptr()) };
        if const { needs_drop::<C>() } {
            self.gave(flag, field);
        } else {
            assert!(A::YES || field.is_aligned(), "explicit_fsm cannot borrow this packed field");
        }
        bytes_of!(C, P, field).read_unaligned()
    }
}

/// A call that is waiting for its arguments.
pub trait Apply<A, O> {
    fn apply(self, arguments: A) -> O;
}

/// The closure of a call, waiting for its arguments.
pub struct Call<C>(pub C);

impl<A, O, C: FnOnce(A) -> O> Apply<A, O> for Call<C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(self, arguments: A) -> O {
        self.0(arguments)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn apply<A, O>(call: impl Apply<A, O>, arguments: A) -> O {
    call.apply(arguments)
}

/// Writes a function for each number of arguments.
macro_rules! appliers {
    ([$($name:ident: $T:ident)*]) => {};
    ([$($name:ident: $T:ident)*] $apply:ident($next:ident: $Next:ident) $($others:tt)*) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[allow(clippy::too_many_arguments)]
        pub fn $apply<$($T,)* $Next, O>(call: impl Apply<($($T,)* $Next,), O>, $($name: $T,)* $next: $Next) -> O {
            call.apply(($($name,)* $next,))
        }

        appliers!([$($name: $T)* $next: $Next] $($others)*);
    };
}

appliers!([a: A] apply2(b: B) apply3(c: C) apply4(d: D) apply5(e: E) apply6(f: F) apply7(g: G)
    apply8(h: H) apply9(i: I) apply10(j: J) apply11(k: K) apply12(l: L));

/// Gives a call its arguments, each as an operand of its own. In a tuple they could unwind in
/// another order.
#[doc(hidden)]
#[macro_export]
macro_rules! __apply {
    ($call:expr $(, $only:expr)?) => { $crate::expansion::apply($call, ($($only,)?)) };
    ($call:expr, $($argument:expr),+) => {
        $crate::__apply!(@pick [$(($argument))+]
            [apply1 apply2 apply3 apply4 apply5 apply6 apply7 apply8 apply9 apply10 apply11 apply12]
            ($call, $($argument),+))
    };
    (@pick [$last:tt] [$apply:ident $($longer:ident)*] $arguments:tt) => {
        $crate::expansion::$apply $arguments
    };
    (@pick [$first:tt $($others:tt)+] [$shorter:ident $($longer:ident)+] $arguments:tt) => {
        $crate::__apply!(@pick [$($others)+] [$($longer)+] $arguments)
    };
}

/// The type of the closure that makes a call on a place.
#[doc(hidden)]
#[macro_export]
macro_rules! __probe {
    // The receiver has exactly the lifetimes of the place. No path leads on from where the closure
    // borrows it, not even by unwinding, so that borrow may last as long as any other.
    (@make $token:ident, $types:expr, $place:ident, |$receiver:ident, $arguments:pat_param| $call:expr) => {{
        let nowhere = $crate::expansion::type_only::<&$crate::expansion::Never>();
        let mut $receiver = $crate::expansion::receiver($place);
        let _ = [&raw mut $receiver.value, $place];
        let _probe = $crate::expansion::Probe {
            token: $token,
            arguments: $types,
            closure: |$arguments| {
                let _whole = &$receiver;
                $call
            },
        };
        match *nowhere {}
    }};
    // The call has code of the user's in it, which must not move a variable that a macro declared.
    ($place:expr, like $like:expr, $($closure:tt)*) => {{
        let (closure, arguments) = ($crate::expansion::Ty::NEW, $crate::expansion::Ty::NEW);
        if false {
            let place = &raw mut $place;
            $crate::__typed!(arguments.same($crate::expansion::type_of(&$like)););
            $crate::expansion::moves_nothing(|| $crate::__probe!(@make closure, arguments, place, $($closure)*));
        }
        closure
    }};
    ($place:expr, $($closure:tt)*) => {{
        let closure = $crate::expansion::Ty::NEW;
        if false {
            let place = &raw mut $place;
            $crate::__probe!(@make closure, $crate::expansion::Ty::NEW, place, $($closure)*)
        }
        closure
    }};
}

/// `value.method(arguments)` on a held value, whether the method moves it or borrows it.
#[doc(hidden)]
#[macro_export]
macro_rules! __call {
    ($held:ident.$method:ident() $(, $closure:ident)?) => {
        $held.bind($crate::__probe!(*$held.address, |receiver, ()| receiver.value.$method()) $(.same($closure))?)(())
    };
    ($held:ident.$method:ident($($argument:expr),+) $(, $closure:ident)?) => {
        $crate::__call!(@name $held $method [$($closure)?] [] $($argument,)*)
    };
    (@name $held:ident $method:ident $closure:tt [$($named:tt)*] $argument:expr, $($others:tt)*) => {
        $crate::__call!(@name $held $method $closure [$($named)* (__explicit_argument $argument)] $($others)*)
    };
    // Through `apply`, the type that is expected of the call says nothing about its arguments.
    (@name $held:ident $method:ident [$($closure:ident)?] [$(($name:ident $argument:expr))*]) => {
        $crate::__apply!($crate::expansion::Call($held.bind(
            $crate::__probe!(*$held.address, |receiver, ($($name,)*)| receiver.value.$method($($name),*)) $(.same($closure))?
        )) $(, $argument)*)
    };
}

impl<Repeated> Ty<Repeated> {
    /// Fails the build if a call moves a field with a destructor, and its repetition does not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn moves_as<C, Field>(self, _: Ty<C>, _: Ty<Field>) {
        const {
            assert!(
                needs_drop::<Repeated>() || !needs_drop::<C>() || !needs_drop::<Field>(),
                "#[explicit_fsm] cannot see the import that lets this method move a field: write the `use` outside the macro"
            )
        };
    }
}

/// Forgets a field if one of these calls moves it. The closure captures what they would move.
#[doc(hidden)]
#[macro_export]
macro_rules! __forget_part {
    ($field:expr, $($closure:ident: |$receiver:ident, $arguments:pat_param| $call:expr),*) => {
        let field = $crate::expansion::Ty::NEW;
        $crate::__typed!(field.is($field););
        let repeated = || {
            return;
            $(
                let (arguments, output) = $crate::__ty!($closure).signature();
                let $arguments = arguments.type_only();
                output.is($call);
            )*
        };
        $($crate::expansion::type_of(&repeated).moves_as($crate::__ty!($closure), field);)*
        $crate::expansion::forget(repeated)
    };
}

/// The type of a future that has room for the receiver only if a call borrows it: rustc leaves a
/// local that was moved out of a future's layout.
#[doc(hidden)]
#[macro_export]
macro_rules! __room_if_borrowed {
    ($slot:ident, $closure:ident, |$receiver:ident, $arguments:pat_param| $call:expr) => {{
        let (value, (arguments, output)) = ($slot.0, $closure.signature());
        $crate::expansion::type_of(&async {
            let mut $receiver = $crate::__ty!(value).type_only();
            {
                let $arguments = $crate::__ty!(arguments).type_only();
                $crate::__ty!(output).is($call);
            }
            $crate::expansion::pending::<()>().await;
        })
    }};
}
