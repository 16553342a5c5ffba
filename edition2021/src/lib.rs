//! What expansions need of edition 2021. Braces have the edition of the crate that writes them.

#![no_std]

/// A block whose variables drop before the temporaries of its tail.
#[doc(hidden)]
#[macro_export]
macro_rules! outlived {
    ($($inside:tt)*) => {{ $($inside)* }};
}
