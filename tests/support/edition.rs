//! Macros that put tokens of edition 2024 round the code of a case.

/// A function whose own braces are of edition 2024.
#[macro_export]
macro_rules! function_of_2024 {
    ($(#[$attribute:meta])* async fn $name:ident() -> $output:ty { $($body:tt)* }) => {
        $(#[$attribute])* async fn $name() -> $output { $($body)* }
    };
}

/// Passes a block and an `if let` of edition 2024 to a macro of the case.
#[macro_export]
macro_rules! expressions_of_2024 {
    ($receiver:ident) => {
        $receiver! {
            { let _inner = $crate::noisy("inner"); $crate::noisy("tail").inspect().await },
            if let 0 = $crate::noisy("scrutinee").inspect().await { 0 } else { $crate::noisy("else").inspect().await }
        }
    };
}
