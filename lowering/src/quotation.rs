//! Prints a condition as `assert!` quotes it.

use proc_macro2::TokenStream;
use syn::Expr;

/// `tokens` is the whole input of the macro, which has no message.
pub fn condition(_condition: &Expr, tokens: &TokenStream) -> String {
    tokens.to_string().trim_end_matches(',').split_whitespace().collect::<Vec<_>>().join(" ")
}
