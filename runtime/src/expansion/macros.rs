//! What macro calls in the body need.

use core::fmt;
use core::marker::PhantomData;

/// The guard of a held value in the input of a macro. A jump to `$label` cannot leave a closure, so a
/// macro that would use the guard later fails to compile.
#[doc(hidden)]
#[macro_export]
macro_rules! __held {
    ($label:lifetime, $held:expr) => {
        'held: {
            break 'held $held;
            break $label $crate::expansion::type_only();
        }
    };
}

/// Passes on a variable that a macro is taken to move. The checked copy confirms that by a field of
/// a packed struct, which rustc lets a macro borrow all the same if it needs no alignment.
#[inline]
pub fn moved<T>(value: T) -> T {
    const {
        assert!(
            align_of::<T>() > 1 || !core::mem::needs_drop::<T>(),
            "#[explicit_fsm] cannot confirm that the macro moves this variable: write it in braces, as `{{ name }}`"
        );
    }
    value
}

/// Keeps something borrowed, and so from being moved, to the end of a scope.
pub struct Stays<'a>(PhantomData<&'a ()>);

impl Drop for Stays<'_> {
    #[inline]
    fn drop(&mut self) {}
}

#[inline]
pub fn stays<T>(_: &T) -> Stays<'_> {
    Stays(PhantomData)
}

/// Formats the value at an address, for a format string that names it. Its lifetime keeps it from
/// leaving the step.
pub struct Shown<'a, T>(*const T, PhantomData<&'a ()>);

// SAFETY: [auto traits] It gives no more than a `&T`.
unsafe impl<T: Sync> Send for Shown<'_, T> {}
// SAFETY: [auto traits] As above.
unsafe impl<T: Sync> Sync for Shown<'_, T> {}

/// # Safety
/// [owned] The result is formatted only where the original body formats the variable.
#[inline]
pub unsafe fn shown<T>(value: *const T, _: &()) -> Shown<'_, T> {
    Shown(value, PhantomData)
}

/// A width or a precision is coerced to `&usize`.
impl<T> core::ops::Deref for Shown<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: [owned] See `shown`.
        unsafe { &*self.0 }
    }
}

/// Lets the format strings that follow find a held value under its own name. The last borrow keeps a
/// macro from moving that name into a closure, which would have moved the value.
#[doc(hidden)]
#[macro_export]
macro_rules! __show {
    ($name:ident = $place:expr) => {
        let here = ();
        let $name = $crate::expansion::shown(&raw const $place, &here);
        let _stays = $crate::expansion::stays(&$name);
    };
}

macro_rules! forward {
    ($($Trait:ident)*) => {$(
        impl<T: fmt::$Trait> fmt::$Trait for Shown<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                // SAFETY: [owned] See `shown`.
                unsafe { fmt::$Trait::fmt(&*self.0, f) }
            }
        }
    )*};
}

forward!(Binary Debug Display LowerExp LowerHex Octal Pointer UpperExp UpperHex);

/// An operand of `assert_eq!` or `assert_ne!` that has been compared already, and is only printed.
pub struct Compared<'a, T: ?Sized>(pub &'a T, pub bool);

impl<T: ?Sized, U: ?Sized> PartialEq<Compared<'_, U>> for Compared<'_, T> {
    fn eq(&self, _: &Compared<'_, U>) -> bool {
        self.1
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for Compared<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Compiles only if this macro rebinds a variable to a pin of it, as `tokio::pin!` does.
#[doc(hidden)]
#[macro_export]
macro_rules! __pins_in_place {
    ($($pin:tt)*) => {
        $crate::__typed! {
            let value = ();
            $($pin)*!(value);
            let _: $crate::expansion::Pin<&mut ()> = value;
        }
    };
}

/// What the name of a parameter is once its value has been taken, unless an item of the body hides it.
pub struct ParameterThatNoItemMayHide;

/// The same for a variable, and an import in an inner block.
pub struct VariableThatNoImportMayHide;

/// The same for a variable of the step, and an item that a macro declares or a glob imports.
pub struct NameThatNoItemMayHide;

/// The same for a held variable, and one that a macro declares.
pub struct VariableThatNoMacroMayHide;

/// The type of a name that no macro is given, where its slot has the value.
pub struct NameThatTheMacroMustBeGiven;

/// Declares a name with the type of a value. It cannot be used, as it has no value, nor be given one.
#[doc(hidden)]
#[macro_export]
macro_rules! __unseen {
    ($name:ident = $value:expr) => {
        let $name;
        $crate::__typed!($name = $value;);
        if false {
            $name = $crate::__anything!();
            $crate::expansion::forget($name);
        }
    };
}

/// Compiles only if these names mean what they do in the standard prelude.
#[doc(hidden)]
#[macro_export]
macro_rules! __standard {
    // An import of this name would be ambiguous with the attribute, so its input tells it apart.
    (cfg) => {
        const _: bool = cfg!(not(any()));
    };
    ($name:ident) => {{
        use $crate::expansion::standard::$name::*;
        use $name as _;
    }};
    ($($name:ident),*) => {
        $($crate::__standard!($name);)*
    };
}

/// One module for each macro, variant and crate that the lowering knows by name. A glob import from it makes
/// the name ambiguous, and so an error, where it means something else.
#[allow(non_snake_case)]
pub mod standard {
    macro_rules! modules {
        ($from:ident: $($name:ident)*) => {
            $(pub mod $name { pub use $from::$name; })*
        };
    }

    modules!(core: assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne);
    modules!(core: matches todo unimplemented unreachable write writeln);
    modules!(core: column compile_error concat env file include_bytes include_str line);
    modules!(core: module_path option_env stringify);
    modules!(Option: None Some);
    modules!(Result: Err Ok);
    #[cfg(feature = "std")]
    modules!(std: dbg eprint eprintln format print println vec);

    macro_rules! unknown {
        ($($name:ident)*) => {
            $(#[cfg(not(feature = "std"))] pub mod $name {})*
        };
    }

    unknown!(dbg eprint eprintln format print println vec);

    pub mod pin {
        pub use ::core::pin::pin;
    }

    pub mod core {
        pub extern crate core;
    }

    pub mod alloc {
        #[cfg(feature = "alloc")]
        pub extern crate alloc;
    }

    pub mod std {
        #[cfg(feature = "std")]
        pub extern crate std;
    }
}
