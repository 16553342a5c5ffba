//! Writes what stands before the `match`, the slots, and what stands after it, their layout.
//!
//! The layout is never run. It comes last because it asks about types that the arms settle.

use super::declarations::number;
use super::{Emitter, Naming};
use crate::flow::{Part, Taker};
use crate::ir::Entry;
use crate::marks::VarId;
use crate::patterns::{bindings, replayed};
use crate::places::overlap;
use crate::residence::Lingers;
use crate::rooms::{Place, Room, Stay, rooms};
use crate::tokens::unraw;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

/// The runtime implements its traits for tuples up to this length.
const ARITY: usize = 8;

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
    pub(super) fn type_token(&self, ty: usize) -> Ident {
        self.names.local(&format!("type{ty}"))
    }

    pub(super) fn token_for(&self, var: VarId, suffix: &str) -> Ident {
        self.names.local(&format!("{}_{suffix}", unraw(&self.names.handles[var])))
    }

    /// The token of the type of the closure that makes the call at a use.
    pub(super) fn call_token(&self, site: usize) -> Ident {
        let (var, sites) = (self.analysis.flow.sites[site].var, &self.analysis.flow.sites);
        let earlier = self
            .repeated_calls
            .iter()
            .take_while(|(other, _)| *other != site)
            .filter(|(other, _)| sites[*other].var == var)
            .count();
        self.token_for(
            var,
            &if earlier == 0 { "call".to_owned() } else { format!("call{}", earlier + 1) },
        )
    }

    pub(super) fn has_parts(&self, var: VarId) -> bool {
        self.analysis.flow.parts_of(var).next().is_some()
    }

    pub(super) fn prologue(&self) -> TokenStream {
        let (Naming { fsm, states, parameters, slots, .. }, analysis) = (self.names, self.analysis);
        let declared = analysis.residence.slots.iter().enumerate().map(|(index, slot)| {
            let (name, index) = (&slots[&slot.var], number(index));
            quote!(#name = #index)
        });
        let mut prologue = quote!(#fsm::slots!(#(#declared),*););
        let filled = analysis.parameters.iter().map(|var| &slots[var]);
        let start = self.variant_value(Entry::Start, |var| slots[&var].to_token_stream());
        prologue.extend(
            quote!(#fsm::typed!(#fsm::ty!(#parameters) #(.fills(#filled))*;); #states.is(#start);),
        );
        for slot in &analysis.residence.slots {
            let parts: Vec<usize> = analysis.flow.parts_of(slot.var).collect();
            if let Some(&first) = parts.first() {
                let (rest, from, to) =
                    (self.token_for(slot.var, "rest"), number(first), number(first + parts.len()));
                prologue.extend(quote!(let #rest = #fsm::Rest::<_, #from, #to>::NEW;));
            }
        }
        prologue.extend(
            (0..analysis.body.types)
                .map(|ty| self.type_token(ty))
                .map(|token| quote!(let #token = #fsm::Ty::NEW;)),
        );
        prologue.extend(
            self.repeated_calls
                .iter()
                .map(|(site, _)| self.call_token(*site))
                .map(|token| quote!(let #token = #fsm::Ty::NEW;)),
        );
        prologue
    }

    pub(super) fn epilogue(&self) -> TokenStream {
        let (Naming { fsm, layout, slots, .. }, analysis) = (self.names, self.analysis);
        let mut epilogue = TokenStream::new();
        for var in
            analysis.residence.slots.iter().map(|slot| slot.var).filter(|&var| self.has_parts(var))
        {
            let (rest, slot, replay) =
                (self.token_for(var, "rest"), &slots[&var], self.replay(var));
            epilogue.extend(quote!(#rest.is(#slot, #replay);));
        }
        for (site, call) in
            self.repeated_calls.iter().filter(|(site, _)| analysis.flow.sites[*site].part.is_none())
        {
            let var = analysis.flow.sites[*site].var;
            let (room, slot, token) =
                (self.token_for(var, "room"), &slots[&var], self.call_token(*site));
            epilogue.extend(quote!(let #room = #fsm::room_if_borrowed!(#slot, #token, #call);));
        }
        if let names @ [_, ..] = &Vec::from_iter(&analysis.body.standard_names)[..] {
            epilogue.extend(quote!(#fsm::standard!(#(#names),*);));
        }
        let [held, on_stack] =
            rooms(&analysis.flow, &analysis.residence, &analysis.parameters, &analysis.body)
                .map(|room| self.room(&room));
        let tag = if analysis.body.points.len() + 3 > 256 { 2 } else { 1 };
        let futures = analysis.body.points.iter().map(|point| &slots[&point.future]);
        let (count, tail) =
            (number(slots.len()), number(analysis.residence.flags.div_ceil(8) + tag - 1));
        quote!(#epilogue #fsm::ty!(#layout).is(#fsm::Rooms::<_, _, _, #count, #tail>((#(#futures.0.ghost(),)*), #held, #on_stack));)
    }

    fn room(&self, room: &Room) -> TokenStream {
        let fsm = &self.names.fsm;
        let together = nest(
            room.together.iter().map(|&place| self.leaf(place)).collect(),
            |chunk| quote!((#(#chunk),*)),
        );
        let above = nest(
            room.above.iter().map(|room| self.room(room)).collect(),
            |chunk| quote!(#fsm::OneOf((#(#chunk),*))),
        );
        match (room.together.is_empty(), room.above.is_empty()) {
            (true, _) => above,
            (_, true) => together,
            _ => quote!(#fsm::Over(#together, #above)),
        }
    }

    fn leaf(&self, place: Place) -> TokenStream {
        let (fsm, slot) = (&self.names.fsm, &self.analysis.residence.slots[place.slot]);
        let token = &self.names.slots[&slot.var];
        let mut leaf = token.to_token_stream();
        if self.analysis.body.vars[slot.var].kind == crate::body::Kind::Future {
            leaf = quote!(#fsm::Awaited(#leaf, #token.ask().kind()));
        }
        if self.has_parts(slot.var) {
            let rest = self.token_for(slot.var, "rest");
            leaf = quote!(#fsm::InParts(#leaf, #rest));
        }
        if let Some(flag) = slot.flag.map(number) {
            leaf = quote!(#fsm::Flagged::<_, #flag>(#leaf));
        }
        let question = match slot.lingers {
            Lingers::Always => return leaf,
            Lingers::IfCopied => quote!(lingers_if_copied),
            Lingers::UnlessCopy => quote!(lingers_unless_copy),
            Lingers::UnlessPrimitive => quote!(lingers_unless_primitive),
            Lingers::IfBorrowedAt(_) => {
                let (room, stay) = (
                    self.token_for(slot.var, "room"),
                    if place.stay == Stay::Long { quote!(IfBorrowed) } else { quote!(IfMoved) },
                );
                return quote!(#fsm::#stay(#leaf, #room));
            }
        };
        let stay = if place.stay == Stay::Long { quote!(Long) } else { quote!(Short) };
        quote!(#fsm::#stay(#leaf, #token.ask().#question()))
    }

    /// A closure that moves out of a value the parts that are gone, and forgets them.
    fn replay(&self, var: VarId) -> TokenStream {
        let flow = &self.analysis.flow;
        let path = |part: &Part| &flow.sites[part.site].path;
        // Parts that overlap exclude each other, which rustc must be able to see.
        let mut choices: Vec<Vec<usize>> = Vec::new();
        for part in flow.parts_of(var) {
            let apart = |&other: &usize| {
                !flow.parts[part].after.contains(&other) && !flow.parts[other].after.contains(&part)
            };
            let overlaps =
                |&other: &usize| overlap(path(&flow.parts[part]), path(&flow.parts[other]));
            match choices
                .iter_mut()
                .find(|choice| choice.iter().all(apart) && choice.iter().any(overlaps))
            {
                Some(choice) => choice.push(part),
                None => choices.push(vec![part]),
            }
        }
        let (value, flags) = (self.names.local("receiver"), self.names.local("flags"));
        let mut statements = TokenStream::new();
        for choice in choices {
            let branches = choice.into_iter().map(|part| {
                let (flag, forget) = (number(part), self.forget(part, &value));
                quote!(if #flags.take(#flag) { #forget })
            });
            statements.extend(quote!(#(#branches)else*));
        }
        quote!(|mut #value, #flags| { #statements })
    }

    fn forget(&self, part: usize, value: &Ident) -> TokenStream {
        let (fsm, site) =
            (&self.names.fsm, &self.analysis.flow.sites[self.analysis.flow.parts[part].site]);
        let place = super::expressions::along(value.to_token_stream(), &site.path);
        match &site.taker {
            None if self.analysis.flow.is_only_called(part) => {
                let calls = self
                    .repeated_calls
                    .iter()
                    .filter(|(site, _)| self.analysis.flow.sites[*site].part == Some(part));
                let (tokens, calls): (Vec<_>, Vec<_>) =
                    calls.map(|(site, call)| (self.call_token(*site), call)).unzip();
                quote!(#fsm::forget_part!(#(#tokens: #calls),*);)
            }
            None => quote!(#fsm::forget(#place);),
            Some(Taker::Update(path, listed)) => {
                quote!(#fsm::forget(#path { #(#listed: (&raw const #place.#listed).read_unaligned(),)* ..#place });)
            }
            Some(Taker::Pattern(pat)) => {
                let mut pat = replayed(&mut pat.clone());
                let names: Vec<Ident> = bindings(&mut pat)
                    .iter()
                    .map(|binding| self.own_name(binding.var, None))
                    .collect();
                let pat = self.pattern(pat);
                quote!(if let #pat = #place { #fsm::forget((#(#names,)*)); })
            }
        }
    }
}
