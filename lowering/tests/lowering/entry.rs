//! What the stages of the attribute write, where no run of a program can tell.

use explicit_fsm_lowering::entry;
use proc_macro2::TokenStream;
use quote::quote;

/// Each machine has this state, so the count grows in step with the machines.
fn panicked_states(block: TokenStream) -> usize {
    let method = quote! {
        fn get<'async_trait>(key: u8) -> Pin<Box<dyn Future<Output = u8> + 'async_trait>> {
            Box::pin(async move { #block })
        }
    };
    entry::body(quote!([2024 []] { () #method })).to_string().matches("Panicked").count()
}

#[test]
fn every_block_of_async_trait_and_instrument_is_a_machine() {
    let instrument = |block| {
        quote! {
            let __tracing_instrument_future = async move { #block };
            __tracing_instrument_future.await
        }
    };
    let body = quote!(fetch(key).await);
    let one = panicked_states(body.clone());
    assert!(one > 0);
    assert!(panicked_states(instrument(body.clone())) >= 2 * one);
    let with_ret = quote!(let x = async move { #body }.await; x);
    assert!(panicked_states(instrument(with_ret)) >= 3 * one);
}
