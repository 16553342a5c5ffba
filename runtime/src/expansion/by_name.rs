//! Lets a macro have held values under their own names, where they lie.
//!
//! Only in a closure can a name stand for a place that is not on the stack. So the call is written in
//! a closure that borrows the variables, and that closure is made from their addresses. It returns a
//! future, which keeps the macro's temporaries and can `return`.
//!
//! rustc does not follow lifetimes from the variables to the macro's value. So the type of that value
//! is [outside](super::Turn::outside) the step, and no borrow of the stack can be stored through it.

use super::{Lent, Mailbox, Ty, evaluate};
use core::future::Pending;

/// A macro call that has given its value. It is a temporary of the statement, as are those in it.
pub struct Running<F, V> {
    future: Option<F>,
    mailbox: Mailbox<V>,
}

pub fn running<F, V>(_: Ty<V>) -> Running<F, V> {
    Running { future: None, mailbox: Mailbox::NEW }
}

/// What the closure is called with.
pub struct Errand<V, const N: usize>(Lent<Mailbox<V>>, [*const (); N]);

/// Tells rustc the signature of the closure.
pub fn errand<V, F, C: FnOnce(Errand<V, N>) -> F, const N: usize>(_: Ty<V>, closure: C) -> C {
    closure
}

/// Compiles only for a closure that moves none of the variables.
pub fn macro_must_not_move<R>(_: impl FnMut() -> R) {}

/// Checks that each name stands for its own variable, before the macro runs.
#[inline]
pub fn begin_errand<V, const N: usize>(errand: Errand<V, N>, found: [*const (); N]) -> Begun<V> {
    assert!(errand.1 == found, "explicit_fsm does not know how this compiler lays out a closure");
    Begun(errand.0)
}

pub struct Begun<V>(Lent<Mailbox<V>>);

/// # Safety
/// [pinned] `run_by_name` polls the future that calls this.
#[inline]
pub unsafe fn end_errand<V, Output>(errand: Begun<V>, value: V) -> Pending<Output> {
    super::hand_over(value, errand.0)
}

/// The value of the macro call, or what it returned from the function.
///
/// # Safety
/// [by name] `C` borrows the variables at these addresses and nothing else, and `running` does not
/// move again.
#[inline]
pub unsafe fn run_by_name<V, F: Future, C: FnOnce(Errand<V, N>) -> F, const N: usize>(
    running: &mut Running<F, V>,
    _: Ty<C>,
    addresses: [*const (); N],
) -> Result<V, F::Output> {
    const { assert!(size_of::<C>() == size_of::<[*const (); N]>()) };
    let (closure, mailbox) = ((&raw const addresses).cast::<C>().read(), &raw mut running.mailbox);
    let future = running.future.insert(closure(Errand(Lent { address: mailbox }, addresses)));
    evaluate(future, mailbox)
}

/// `$call`, in which each `$name` is the place that its `$address` points at. Its value may borrow its
/// temporaries if `$pass` is `recast`, and not if that is `check`.
#[doc(hidden)]
#[macro_export]
macro_rules! __by_name {
    ($output:expr, $value:ident.$pass:ident, [$($name:ident = $address:expr),*], $call:expr) => {
        $crate::expansion::run_by_name(
            &mut $crate::expansion::running($value),
            {
                let (closure, value) = ($crate::expansion::Ty::NEW, $crate::expansion::Ty::NEW);
                let output = $output;
                $crate::__typed! {
                    let ($(mut $name,)*) = ($($crate::expansion::type_only_of($address),)*);
                    $crate::expansion::macro_must_not_move(|| {
                        if false {
                            return $crate::__ty!(output).type_only();
                        }
                        $crate::__ty!(value).is($call);
                        $crate::expansion::type_only()
                    });
                    closure.is($crate::expansion::errand(value, |errand| async {
                        let mailbox = $crate::expansion::begin_errand(errand, [$(&raw const $name as *const ()),*]);
                        if false {
                            return $crate::__ty!(output).type_only();
                        }
                        let (inside, outside) = ($crate::__ty!(value), $crate::__ty!(value));
                        $crate::expansion::end_errand(mailbox, outside.$pass(inside.check($call))).await
                    }));
                }
                closure
            },
            [$($address as *const ()),*],
        )
    };
}
