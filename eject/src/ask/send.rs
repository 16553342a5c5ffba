//! Asks whether the future of a function is `Send`, in the same way before and after it is ejected.

use super::Compiler;
use crate::find::Site;
use crate::text::{Edit, edited};
use crate::tokens::{leaves, replaced};
use explicit_fsm_source::Error;
use quote::{ToTokens, format_ident, quote};
use syn::{FnArg, GenericParam};

/// An item to put beside a function. It compiles if the future is `Send` for all arguments.
pub fn send_check(site: &Site) -> Option<Edit> {
    let (signature, name) = (&site.function.sig, site.name());
    let outer = site.owner.iter().map(|owner| &owner.generics);
    let generics: Vec<_> = outer.chain([&signature.generics]).collect();
    let mut parameters: Vec<_> = generics.iter().flat_map(|it| &it.params).collect();
    parameters.sort_by_key(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
    let bounds = generics.iter().flat_map(|it| &it.where_clause).flat_map(|it| &it.predicates);
    let given = signature.generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Type(it) => Some(&it.ident),
        GenericParam::Const(it) => Some(&it.ident),
        GenericParam::Lifetime(_) => None,
    });
    let (mut inputs, mut arguments) = (Vec::new(), Vec::new());
    for (index, input) in signature.inputs.iter().enumerate() {
        arguments.push(match input {
            FnArg::Typed(it) if leaves(&it.ty).iter().any(|leaf| leaf.text == "impl") => {
                let (name, ty) = (format_ident!("__fsm_{index}"), &it.ty);
                inputs.push(quote!(#name: #ty));
                name.into_token_stream()
            }
            _ => quote!(__fsm_any()),
        });
    }
    let (path, this) = match &site.owner {
        None => (quote!(#name), quote!(Self)),
        Some(owner) => {
            let (ty, of_trait) = (owner.ty.as_ref()?, owner.of_trait.iter());
            (quote!(<#ty #(as #of_trait)*>::#name), quote!(#ty))
        }
    };
    let call = quote!(#path::<#(#given),*>(#(#arguments),*));
    let call = if matches!(signature.safety, syn::Safety::Unsafe(_)) {
        quote!(unsafe { #call })
    } else {
        call
    };
    let conditions = site.attributes.iter().filter(|it| it.path().is_ident("cfg"));
    let check = quote! {
        #(#conditions)*
        const _: () = {
            fn __fsm_any<T>() -> T { loop {} }
            fn __fsm_send<T: ::core::marker::Send>(_: T) {}
            fn __fsm_check<#(#parameters),*>(#(#inputs),*) where #(#bounds),* { __fsm_send(#call) }
        };
    };
    Some(Edit::insert(site.item.end, format!(" {} ", replaced(check, "Self", &this))))
}

/// The functions whose futures rustc shows to be `Send`.
pub fn which_are_send<'a>(compiler: Compiler, sites: &[&'a Site]) -> Result<Vec<&'a Site>, Error> {
    let checks = sites.iter().filter_map(|&site| Some((site, send_check(site)?)));
    let (asked, edits): (Vec<_>, Vec<_>) = checks.unzip();
    if asked.is_empty() {
        return Ok(asked);
    }
    let (text, regions) = edited(compiler.text, &edits);
    let errors = compiler.package.errors(compiler.unit, &text)?;
    let passed = asked.iter().zip(&regions);
    let passed = passed.filter(|(_, region)| errors.iter().all(|it| it.within(region).is_none()));
    let passed: Vec<_> = passed.map(|(site, _)| *site).collect();
    // An error of another kind may have kept rustc from looking at the rest.
    let is_answer = |message: &str| message.contains("between threads safely");
    if passed.len() < asked.len() && !errors.iter().all(|error| is_answer(&error.message)) {
        return which_are_send(compiler, &passed);
    }
    Ok(passed)
}
