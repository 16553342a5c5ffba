//! Moves parts out of a held value, and drops what is left of it.

use super::{Duty, Flag, Flags, Held, Slot, Ty, conjure};
use core::mem::{MaybeUninit, needs_drop};
use core::ops::Range;

/// Drops a value, or what is left of it.
pub trait Destroy<T> {
    /// # Safety
    /// [plan] `flags` are those of the value's machine.
    unsafe fn is_whole(flags: Flags) -> bool;

    /// # Safety
    /// [owned] `ptr` owns a value, less the parts that `flags` mark as moved.
    unsafe fn destroy(ptr: *mut T, flags: Flags);
}

pub struct Whole;

impl<T> Destroy<T> for Whole {
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn is_whole(_: Flags) -> bool {
        true
    }

    // Out of line, it leaves a guard's own destructor small enough to inline where a step unwinds.
    #[inline(never)]
    unsafe fn destroy(ptr: *mut T, _: Flags) {
        ptr.drop_in_place();
    }
}

/// Drops a value whose parts have the drop flags `FROM..TO`. The closure takes a copy of the bits,
/// moves the same parts out again and forgets them, and so has rustc drop the rest.
pub struct Rest<Replay, const FROM: usize, const TO: usize>(Ty<Replay>);

impl<Replay, const FROM: usize, const TO: usize> Clone for Rest<Replay, FROM, TO> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Replay, const FROM: usize, const TO: usize> Copy for Rest<Replay, FROM, TO> {}

impl<Replay, const FROM: usize, const TO: usize> Rest<Replay, FROM, TO> {
    pub const NEW: Self = Self(Ty::NEW);

    pub fn is<T, const I: usize>(self, _: Slot<T, I>, _: Replay) -> Self
    where
        Replay: Fn(T, Flags),
    {
        self
    }
}

impl<T, Replay: Fn(T, Flags), const FROM: usize, const TO: usize> Destroy<T>
    for Rest<Replay, FROM, TO>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn is_whole(flags: Flags) -> bool {
        !(FROM..TO).any(|flag| flags.get(flag))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn destroy(ptr: *mut T, flags: Flags) {
        if Self::is_whole(flags) {
            ptr.drop_in_place();
        } else {
            conjure::<Replay>()(ptr.read(), flags);
        }
    }
}

/// Where a replay does not find the part that it is to forget. The value must not be dropped.
#[cold]
pub fn part_is_lost() -> ! {
    abort("explicit_fsm has a bug: a part that was moved out of a value cannot be found")
}

/// Panics twice, since `core` has no other way to stop without unwinding.
#[cold]
pub(super) fn abort(message: &str) -> ! {
    struct Again<'a>(&'a str);

    impl Drop for Again<'_> {
        fn drop(&mut self) {
            panic!("{}", self.0);
        }
    }

    let _again = Again(message);
    panic!("{message}");
}

/// Ends a replay, which has cleared the flag of each part that it forgot.
///
/// # Safety
/// [plan] The machine has the flags `from..to`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub unsafe fn all_forgotten(flags: Flags, from: usize, to: usize) {
    if (from..to).any(|flag| flags.get(flag)) {
        part_is_lost();
    }
}

/// A value or a part that is used again later.
///
/// # Safety
/// [owned] The checked copy reads the place here.
#[cfg_attr(not(debug_assertions), inline(always))]
pub unsafe fn copy<T>(place: *const T) -> T {
    const { assert_copied::<T>() };
    place.read_unaligned()
}

/// Where a field lies.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn bytes_at<F>(field: *const F) -> Range<*const u8> {
    field.cast()..field.wrapping_add(1).cast()
}

/// Copies a value, but reads none of the bytes of `fields`.
///
/// # Safety
/// [parts] The fields lie in `from`, and do not overlap.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn copy_around<P, const N: usize>(
    fields: [Range<*const u8>; N],
    from: *const P,
    to: *mut P,
) {
    let (from, to) = (from.cast::<u8>(), to.cast::<u8>());
    let fields = fields
        .map(|field| field.start.offset_from(from) as usize..field.end.offset_from(from) as usize);
    // Loops of a fixed length leave the optimiser only copies of fixed sizes.
    let mut at = 0;
    for _ in 0..=N {
        let mut next = size_of::<P>()..size_of::<P>();
        for field in &fields {
            if at <= field.start && field.start < next.start && !field.is_empty() {
                next = field.clone();
            }
        }
        from.add(at).copy_to_nonoverlapping(to.add(at), next.start - at);
        at = next.end;
    }
}

pub(super) const fn assert_copied<T>() {
    assert!(
        !needs_drop::<T>(),
        "#[explicit_fsm] cannot see that the code after this move never runs: end the branch with `return` or `unreachable!()`"
    );
}

impl<T, const I: usize, F: Flag, R: Destroy<T>, D: Duty> Held<T, I, F, R, D> {
    /// Marks a part as moved if what was taken from it has anything to drop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn gave<P>(&self, flag: usize, _taken: *const P) {
        if needs_drop::<P>() {
            self.claim.flags.replace(flag, true);
        }
    }

    /// Checks that a part is still there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn has(&self, flag: usize) {
        self.ledger().require(I, !self.claim.flags.get(flag), "loses the same part twice");
    }

    /// Moves a field out, or copies it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take_part<P>(&self, flag: usize, part: *const P) -> P {
        self.has(flag);
        self.take_field(flag, part)
    }

    /// The same for one of several fields that share a drop flag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take_field<P>(&self, flag: usize, part: *const P) -> P {
        self.gave(flag, part);
        part.read_unaligned()
    }

    /// The base of a struct literal, without the `listed` fields, which may be gone or in use elsewhere.
    /// The probe has the same literal in it, and needs drop if that moves anything.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn update<P, const N: usize, Probe>(
        &self,
        flag: usize,
        base: *const P,
        listed: [Range<*const u8>; N],
        _: Ty<Probe>,
    ) -> MaybeUninit<P> {
        if needs_drop::<Probe>() {
            self.has(flag);
            self.gave(flag, base);
        }
        let mut updated = MaybeUninit::uninit();
        copy_around(listed, base, updated.as_mut_ptr());
        updated
    }

    /// `variable.field = value`, where the field may have been moved.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn set_part<P>(&self, flag: usize, part: *mut P, value: P) {
        if !needs_drop::<P>() || self.claim.flags.take(flag) {
            part.write_unaligned(value);
        } else if part.is_aligned() {
            *part = value;
        } else {
            let _old = part.read_unaligned();
            part.write_unaligned(value);
        }
    }
}

impl<Closure> Ty<Closure> {
    #[inline]
    pub fn uses_base(self) {
        const {
            assert!(
                size_of::<Closure>() > 0 || needs_drop::<Closure>(),
                "#[explicit_fsm] cannot take a base that gives no field of any size: list all fields and remove the `..`"
            )
        };
    }
}

/// Fails the build if a struct literal takes nothing from its base. rustc would then not check that the
/// base is there, and [`Held::update`] reads it.
#[doc(hidden)]
#[macro_export]
macro_rules! __reads_base {
    ($place:expr, |$receiver:ident| $literal:expr) => {
        let closure = $crate::expansion::Ty::NEW;
        $crate::__typed! {
            let $receiver = $crate::expansion::receiver(&raw const $place);
            closure.is(|| $literal);
        }
        closure.uses_base();
    };
}

/// `place = value`, where the place is a field that may have been moved. The value comes first.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_part {
    ($held:expr, $flag:literal, $place:expr, $value:expr) => {
        match {
            let part = $crate::expansion::Ty::NEW;
            $crate::__typed!(part.is($place););
            part
        }
        .check($value)
        {
            value => {
                let part = &raw mut $place;
                $held.set_part($flag, part, value)
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listed_fields_are_not_copied() {
        let (from, mut to) = ([1_u8, 2, 3, 4, 5, 6, 7, 8], [0; 8]);
        let fields = [7..8, 1..3, 5..5, 3..4].map(|field| from[field].as_ptr_range());
        // SAFETY: [parts] The ranges lie apart, in `from`.
        unsafe { copy_around(fields, &raw const from, &raw mut to) };
        assert_eq!(to, [1, 0, 0, 0, 5, 6, 7, 0]);
    }
}
