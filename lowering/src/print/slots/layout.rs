//! Writes what stands before the `match`, the slots, and what stands after it, their layout.
//!
//! The layout is never run. It comes last because it asks about types that the arms settle.

use super::calls::RepeatedCall;
use super::declarations::number;
use super::{Emitter, Naming};
use crate::print::alike::at;

use crate::ir::Entry;
use crate::ir::body::{MacroCall, MacroKind};
use crate::ir::ids::VarId;

use crate::passes::overlap::{Place, Region, Stay};
use crate::passes::resolve::macros::name_of;
use crate::passes::storage::{Home, Lingers, last_calls};
use crate::syntax::tokens::{located, unraw};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// The runtime implements its traits for tuples up to this length.
const ARITY: usize = 8;

/// Each of these costs rustc an await, and a second byte of tag would cost room.
const CHILDREN: usize = 64;

/// Nests `items` so that `wrap` never gets more than [`ARITY`].
fn nest(mut items: Vec<TokenStream>, wrap: impl Fn(&[TokenStream]) -> TokenStream) -> TokenStream {
    while items.len() > 1 {
        items = items
            .chunks(ARITY)
            .map(|chunk| if let [only] = chunk { only.clone() } else { wrap(chunk) })
            .collect();
    }
    items.pop().unwrap_or_else(|| quote!(()))
}

impl Emitter<'_, '_> {
    pub(super) fn token_for(&self, var: VarId, suffix: &str) -> Ident {
        self.names.local(&format!("{}_{suffix}", unraw(&self.names.handles[var])))
    }

    /// The token of the type of the closure that makes the call at a use.
    pub(super) fn call_token(&self, site: usize) -> Ident {
        let (var, sites) = (self.analysis.flow.sites[site].var, &self.analysis.flow.sites);
        let earlier = self
            .repeated_calls
            .iter()
            .take_while(|other| other.site != site)
            .filter(|other| sites[other.site].var == var)
            .count();
        self.token_for(
            var,
            &if earlier == 0 { "call".to_owned() } else { format!("call{}", earlier + 1) },
        )
    }

    /// That token, and those of the closures among the call's arguments.
    pub(super) fn tokens_of(&self, call: &RepeatedCall) -> impl Iterator<Item = Ident> {
        call.types.iter().cloned().chain([self.call_token(call.site)])
    }

    pub(super) fn has_parts(&self, var: VarId) -> bool {
        self.analysis.flow.parts_of(var).next().is_some()
    }

    pub(super) fn prologue(&self) -> TokenStream {
        let (Naming { fsm, states, parameters, slots, .. }, analysis) = (self.names, self.analysis);
        let declared = analysis.storage.slots.iter().enumerate().map(|(index, slot)| {
            let (name, index) = (&slots[&slot.var], number(index));
            quote!(#name = #index)
        });
        let mut prologue = quote!(#fsm::slots!(#(#declared),*););
        prologue.extend(self.types_of_unseen());
        if self.uses_whole_step {
            let step = self.names.local("whole_step");
            prologue.extend(quote!(let #step = #fsm::Live(#fsm::Ty::<&()>::NEW);));
        }
        if let values @ [_, ..] = &self.macro_values[..] {
            let machine = &self.names.machine;
            // An outer macro may leave a call out, so each type gets a fallback.
            prologue.extend(quote! {
                #(let #values = #fsm::Ty::NEW;)*
                #fsm::typed!(#(#values.is(#fsm::unreachable());)*);
                #machine.outside()#(.has(#values))*.is(());
            });
        }
        let filled = analysis.parameters.iter().map(|var| &slots[var]);
        let start = self.variant_value(Entry::Start, |var| slots[&var].to_token_stream());
        prologue.extend(
            quote!(#fsm::typed!(#fsm::ty!(#parameters) #(.fills(#filled))*;); #states.is(#start);),
        );
        for slot in &analysis.storage.slots {
            if let Some(flags) = analysis.flow.part_flags_of(slot.var) {
                let (rest, from, to) =
                    (self.token_for(slot.var, "rest"), number(flags.start), number(flags.end));
                prologue.extend(quote!(let #rest = #fsm::Rest::<_, #from, #to>::NEW;));
            }
        }
        prologue.extend(
            (0..analysis.body.types)
                .map(|ty| self.names.type_token(ty))
                .map(|token| quote!(let #token = #fsm::Ty::NEW;)),
        );
        prologue.extend(
            self.repeated_calls
                .iter()
                .flat_map(|call| self.tokens_of(call))
                .map(|token| quote!(let #token = #fsm::Ty::NEW;)),
        );
        prologue
    }

    pub(super) fn epilogue(&self, regions: &[Region; 2]) -> TokenStream {
        let (Naming { fsm, layout, slots, .. }, analysis) = (self.names, self.analysis);
        let mut epilogue = TokenStream::new();
        for var in
            analysis.storage.slots.iter().map(|slot| slot.var).filter(|&var| self.has_parts(var))
        {
            let (rest, slot, replay) =
                (self.token_for(var, "rest"), &slots[&var], self.replay(var));
            epilogue.extend(quote!(#rest.is(#slot, #replay);));
        }
        for RepeatedCall { site, closure: call, .. } in &self.repeated_calls {
            let (var, token) = (analysis.flow.sites[*site].var, self.call_token(*site));
            let answer = self.liberties.called.get(&var);
            epilogue.extend(answer.map(|answer| quote!(#token.answers(#fsm::ty!(#answer));)));
            if analysis.storage.slot(var).map(|slot| slot.lingers)
                != Some(Lingers::IfBorrowedAt(*site))
            {
                continue;
            }
            let (region, slot) = (self.token_for(var, "room"), &slots[&var]);
            epilogue.extend(quote!(let #region = #fsm::room_if_borrowed!(#slot, #token, #call);));
        }
        if let names @ [_, ..] = &Vec::from_iter(&analysis.body.standard_names)[..] {
            epilogue.extend(quote!(#fsm::standard!(#(#names),*);));
        }
        for span in self.hidden_returns() {
            let machine = located(&self.names.machine, span);
            epilogue.extend(quote_spanned!(at(span)=> #machine.hides_no_return(0);));
        }
        for (token, future) in self.children() {
            let slot = &slots[&future];
            epilogue.extend(quote!(#fsm::ty!(#token).is((#slot.0.type_only(), #slot.ask().machine().or_pinned_machine()));));
        }
        let [held, on_stack] = regions.each_ref().map(|region| self.region(region));
        let tag = if analysis.body.points.len() + 3 > 256 { 2 } else { 1 };

        let (count, tail) =
            (number(slots.len()), number(analysis.storage.flags.div_ceil(8) + tag - 1));
        quote!(#epilogue #fsm::ty!(#layout).is(#fsm::Rooms::<_, _, #count, #tail>(#held, #on_stack));)
    }

    /// Where a `return` may be hidden that the step cannot carry: the calls of unknown macros that
    /// have none of their own futures, or else the function.
    fn hidden_returns(&self) -> Vec<Span> {
        let body = &self.analysis.body;
        let may_return = |call: &&MacroCall| {
            let rules = body.options.redefined.get(&name_of(&call.original).0);
            call.foreign
                && call.child.is_none()
                && rules.is_none_or(|all| all.iter().any(|rules| rules.contains("return")))
        };
        let calls = body.macros.iter().filter(may_return).map(|call| name_of(&call.original).1);
        let calls = Vec::from_iter(calls);
        if calls.is_empty() { vec![self.analysis.source.name.span()] } else { calls }
    }

    /// The awaited futures that rustc is to lay out first, each with the token of its type. The last
    /// comes first, as `#[instrument]` awaits its machine bare after it has awaited it wrapped.
    pub(super) fn children(&self) -> Vec<(Ident, VarId)> {
        let points = self.analysis.body.points.iter().take(CHILDREN).enumerate().rev();
        points
            .map(|(index, point)| (self.names.local(&format!("child{index}")), point.future))
            .collect()
    }

    fn region(&self, region: &Region) -> TokenStream {
        let fsm = &self.names.fsm;
        let together = nest(
            region.together.iter().map(|&place| self.leaf(place)).collect(),
            |chunk| quote!((#(#chunk),*)),
        );
        let above = nest(
            region.above.iter().map(|region| self.region(region)).collect(),
            |chunk| quote!(#fsm::OneOf((#(#chunk),*))),
        );
        match (region.together.is_empty(), region.above.is_empty()) {
            (true, _) => above,
            (_, true) => together,
            _ => quote!(#fsm::Over(#together, #above)),
        }
    }

    /// Whether the call at a use borrows its receiver. One that was not probed is taken to.
    fn borrows(&self, site: usize) -> TokenStream {
        let (fsm, token) = (&self.names.fsm, self.call_token(site));
        let is_probed = self.repeated_calls.iter().any(|call| call.site == site);
        if is_probed { quote!(#token.borrows()) } else { quote!(#fsm::Yes::<0>) }
    }

    fn leaf(&self, place: Place) -> TokenStream {
        let (fsm, slot) = (&self.names.fsm, &self.analysis.storage.slots[place.slot]);
        let token = &self.names.slots[&slot.var];
        let mut leaf = token.to_token_stream();
        if self.analysis.body.vars[slot.var].kind == crate::ir::body::Kind::Future {
            leaf = quote!(#fsm::Awaited(#leaf, #token.ask().machine().or_pinned_machine()));
        }
        if self.has_parts(slot.var) {
            let rest = self.token_for(slot.var, "rest");
            leaf = quote!(#fsm::InParts(#leaf, #rest));
        }
        if let Some(flag) = slot.flag.map(number) {
            leaf = quote!(#fsm::Flagged::<_, #flag>(#leaf));
        }
        let copied = quote!(#token.ask().open(0).copy().or_unique());
        let question = match slot.lingers {
            Lingers::Always => return leaf,
            Lingers::IfCopied => copied,
            Lingers::UnlessCopy => quote!(#fsm::Not(#copied)),
            Lingers::UnlessPrimitive => quote!(#fsm::Not(#token.ask().primitive())),
            Lingers::UnlessCallsMove => {
                let borrows = last_calls(slot.var, &self.analysis.flow)
                    .filter(|(_, call)| {
                        self.analysis.storage.home(call.arm, slot.var) == Home::Slot
                    })
                    .map(|(site, _)| self.borrows(site));
                let any = borrows.reduce(|earlier, this| quote!(#fsm::Or(#earlier, #this)));
                any.unwrap_or_else(|| quote!(#fsm::Yes::<0>))
            }
            Lingers::IfBorrowedAt(site) => {
                let borrows = self.borrows(site);
                // Of a closure of this function, rustc does not know yet whether it is `Copy`.
                let has_closures = !self.analysis.flow.captures.is_empty()
                    || self.analysis.body.macros.iter().any(|call| call.kind == MacroKind::Unknown);
                let copied = if has_closures { quote!(#token.ask().primitive()) } else { copied };
                let (region, stay) = (
                    self.token_for(slot.var, "room"),
                    if place.stay == Stay::Long { quote!(IfBorrowed) } else { quote!(IfMoved) },
                );
                return quote!(#fsm::#stay(#leaf, #fsm::LastCall(#borrows, #copied, #region)));
            }
        };
        let stay = if place.stay == Stay::Long { quote!(Long) } else { quote!(Short) };
        quote!(#fsm::#stay(#leaf, #question))
    }
}
