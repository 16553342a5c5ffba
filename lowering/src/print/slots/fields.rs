//! Hands a `move` closure just the fields of a held value that it uses.
//!
//! The closure gets a struct with those fields under the variable's name. Where a type has a `Deref`
//! or a destructor, rustc takes it whole instead, and so does this. One that is `Copy` is handed whole too,
//! for rustc to take from.
//!
//! ```text
//! move || config.url.len()   =>   { let config = Fields { url: config.take_field(..) }; move || config.url.len() }
//! ```

use super::Emitter;
use super::declarations::number;
use crate::ir::body::item_name;
use crate::ir::ids::VarId;
use crate::ir::places::Step;
use crate::passes::flow::{How, Site, Taker};
use crate::print::alike::{along, at, tried};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Member;

/// A place of which a closure may be handed fields, and one of those.
pub(super) struct Split {
    var: VarId,
    path: Vec<Step>,
    field: Member,
    span: Span,
}

/// Statements before the step function, at its end, and after it, where nothing is `unsafe`.
#[derive(Default)]
pub(super) struct SplitChecks {
    pub before: TokenStream,
    pub in_step: TokenStream,
    pub after: Vec<TokenStream>,
}

impl Emitter<'_, '_> {
    /// A struct or a tuple that has these fields and no other of any size.
    pub(super) fn with_fields(&mut self, fields: Vec<(Member, TokenStream)>) -> TokenStream {
        let index = |member: &Member| match member {
            Member::Unnamed(index) => Some(index.index),
            Member::Named(_) => None,
        };
        if let Some(last) = fields.iter().filter_map(|(member, _)| index(member)).max() {
            let values = (0..=last).map(|at| {
                let field = fields.iter().find(|(member, _)| index(member) == Some(at));
                field.map_or(quote!(()), |(_, value)| value.clone())
            });
            return quote!((#(#values,)*));
        }
        let (members, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let known = self.structs.iter().position(|(_, known)| *known == members);
        let index = known.unwrap_or_else(|| {
            let name = self.hidden_names.numbered("Fields");
            self.structs.push((item_name(&name, self.analysis.body.options), members.clone()));
            self.structs.len() - 1
        });
        let (fsm, name) = (&self.names.fsm, &self.structs[index].0);
        quote!(#fsm::fields!(#name { #(#members: #values),* }))
    }

    pub(super) fn struct_definitions(&self) -> TokenStream {
        let define = |(name, members): &(syn::Ident, Vec<Member>)| {
            let types = Vec::from_iter((0..members.len()).map(|index| format_ident!("T{index}")));
            quote! {
                #[repr(C)]
                #[allow(dead_code, nonstandard_style)]
                struct #name<#(#types),*> { #(#members: #types),* }
            }
        };
        self.structs.iter().map(define).collect()
    }

    /// Statements that use the place `root` as these uses do from step `depth` of their paths on. They follow a `return`.
    pub(super) fn uses_of(&self, root: TokenStream, uses: &[&Site], depth: usize) -> TokenStream {
        let written = |site: &&Site| {
            let part = along(root.clone(), &site.path[depth..]);
            match (&site.taker, site.how) {
                (Some(Taker::Pattern(pat)), How::Read | How::Lend) => {
                    self.among_items(site, tried(&part, pat, &self.analysis.body, self.names))
                }
                // A scrutinee counts for what its patterns look at.
                (_, how) if how.is_partial() => TokenStream::new(),
                // A borrow would take all of a packed value, which the real use might not. What lies
                // behind a pointer may have no size, and the closure takes the pointer.
                _ => {
                    let mut owned = site.path[depth..].split(|step| *step == Step::Deref);
                    let part = along(root.clone(), owned.next().unwrap_or_default());
                    quote!(#part;)
                }
            }
        };
        uses.iter().map(written).collect()
    }

    /// `value`, checked to be all that a closure with these uses of `place` takes.
    pub(super) fn whole(
        &self,
        place: TokenStream,
        (uses, depth): (&[&Site], usize),
        value: TokenStream,
        span: Span,
    ) -> TokenStream {
        let (fsm, whole) = (&self.names.fsm, self.names.local("whole"));
        let uses = self.uses_of(whole.to_token_stream(), uses, depth);
        quote_spanned!(at(span)=> { #fsm::takes_all!(#place, |#whole| { #uses }); #value })
    }

    /// What the closure gets of a variable in a slot, by the use `taken`. It names the variable's guard.
    pub(super) fn fields_for(&mut self, taken: &Site, uses: &[usize], span: Span) -> TokenStream {
        let uses: Vec<&Site> = uses.iter().map(|&site| &self.analysis.flow.sites[site]).collect();
        self.part(taken, taken.var, &uses, 0, span)
    }

    /// The same of the place that the first `depth` steps of each use lead to.
    fn part(
        &mut self,
        taken: &Site,
        var: VarId,
        uses: &[&Site],
        depth: usize,
        span: Span,
    ) -> TokenStream {
        let (fsm, name) = (&self.names.fsm, self.names.handle_at(var, span));
        let place = along(quote!((*#name.ptr())), &uses[0].path[..depth]);
        let value = match taken.part.map(|part| number(self.analysis.flow.parts[part].flags.start))
        {
            None => quote_spanned!(at(span)=> #fsm::copy(&raw const #place)),
            Some(flag) => quote!(#name.take_field(#flag, &raw const #place)),
        };
        let takes_all = |site: &&Site| {
            !site.how.is_partial() && site.path.get(depth).is_none_or(|step| *step == Step::Deref)
        };
        if uses.iter().any(takes_all) {
            return value;
        }
        let whole = self.whole(place.clone(), (uses, depth), value, span);
        let mut members: Vec<&Step> = Vec::new();
        for site in uses {
            match site.path.get(depth) {
                None | Some(Step::Deref) => return whole,
                Some(step) if !members.contains(&step) => members.push(step),
                Some(_) => {}
            }
        }
        let fields = members.into_iter().filter_map(|step| {
            let Step::Field(member) = step else { return None };
            let uses =
                Vec::from_iter(uses.iter().copied().filter(|site| site.path[depth] == *step));
            Some((member.clone(), self.part(taken, var, &uses, depth + 1, span)))
        });
        let fields: Vec<_> = fields.collect();
        let split =
            Split { var, path: uses[0].path[..depth].to_vec(), field: fields[0].0.clone(), span };
        if !self.splits.iter().any(|known| (known.var, &known.path) == (var, &split.path)) {
            self.splits.push(split);
        }
        let (is_whole, fields) = (self.is_handed_whole(&place, span), self.with_fields(fields));
        quote_spanned!(at(span)=> #fsm::pick(#is_whole, || #whole, || #fields))
    }

    fn is_handed_whole(&self, place: &TokenStream, span: Span) -> TokenStream {
        let fsm = &self.names.fsm;
        quote_spanned!(at(span)=> #fsm::ask!(#place).unless_tuple().derefs().or_drops().copy())
    }

    /// Has rustc confirm that it would take fields of each value that is handed in fields.
    pub(super) fn confirm_splits(&mut self) -> SplitChecks {
        let (fsm, mut checks) = (&self.names.fsm, SplitChecks::default());
        for (index, Split { var, path, field, span }) in
            std::mem::take(&mut self.splits).into_iter().enumerate()
        {
            let (token, slot) =
                (self.names.local(&format!("owner{index}")), &self.names.slots[&var]);
            let whole = self.names.local("whole");
            let place = |steps: usize| along(whole.to_token_stream(), &path[..steps]);
            let answers = (0..=path.len()).map(|steps| self.is_handed_whole(&place(steps), span));
            let is_whole = answers.reduce(|outer, inner| quote!(#outer.or(#inner)));
            let (owner, harmless) =
                (place(path.len()), self.with_fields(vec![(field.clone(), quote!(()))]));
            // rustc names it in its message, if all the tokens are the user's.
            let value = syn::Ident::new("packed_value_that_the_closure_takes_whole", span);
            let uses = quote_spanned!(span=> |mut #value| #value.#field, #value.#field = #fsm::anything!());
            checks.before.extend(quote!(let #token = #fsm::Ty::NEW;));
            checks.in_step.extend(quote!(#fsm::typed!(let #whole = #slot.0.type_only(); #fsm::ty!(#token).is(#fsm::either(&#is_whole, #harmless, #owner)););));
            checks.after.push(quote_spanned!(at(span)=> #fsm::takes_only!(#token, #uses);));
        }
        checks
    }
}
