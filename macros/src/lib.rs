//! The proc-macro shell of `explicit-fsm`. The work is done in `explicit-fsm-lowering`.

use explicit_fsm_lowering::entry;
use proc_macro::TokenStream;

/// Lowers an `async fn` to a visible state machine.
///
/// The function then returns `impl Future<Output = T> + StateMachine`, and behaves as it did. What
/// cannot be lowered exactly fails to compile. On an `impl`, a trait or an inline module, it lowers
/// each `async fn` inside that has no attribute of its own.
///
/// | Argument | Effect |
/// |---|---|
/// | `opaque` | Leaves `StateMachine` out of the signature, for a trait's default method or a public API. |
/// | `max_size = 128` | Fails the build if the machine is larger than this many bytes. |
/// | `skip` | Leaves the item as it is, inside an `impl` or a module that has the attribute. |
#[proc_macro_attribute]
pub fn explicit_fsm(arguments: TokenStream, item: TokenStream) -> TokenStream {
    entry::attribute(arguments.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn inherited(arguments: TokenStream, item: TokenStream) -> TokenStream {
    entry::inherited(arguments.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn deferred(arguments: TokenStream, item: TokenStream) -> TokenStream {
    entry::deferred(arguments.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn lower_body(input: TokenStream) -> TokenStream {
    entry::body(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn same_names(input: TokenStream) -> TokenStream {
    entry::same_names(input.into()).into()
}
