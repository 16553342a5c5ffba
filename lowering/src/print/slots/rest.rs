//! Writes the closure that drops what is left of a partly moved value. It moves out of a copy the
//! parts that are gone, and forgets them.

use super::Emitter;
use super::declarations::number;
use super::exposed::Probes;
use crate::ir::ids::VarId;
use crate::ir::patterns::bindings;
use crate::ir::places::overlap;
use crate::passes::flow::{Part, Site, Taker};
use crate::print::alike::{along, with_items};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

impl Emitter<'_, '_> {
    /// Code that is repeated elsewhere, in blocks with the items that were in scope at a use.
    pub(super) fn among_items(&self, site: &Site, code: TokenStream) -> TokenStream {
        let Probes { outside, inside } =
            if site.items.is_empty() { Probes::default() } else { self.probes_apart(&code) };
        let code = if inside.is_empty() { code } else { quote!({ #inside #code }) };
        let code = with_items(site, code);
        if outside.is_empty() { code } else { quote!({ #outside #code }) }
    }

    pub(super) fn replay(&self, var: VarId) -> TokenStream {
        let flow = &self.analysis.flow;
        let site = |part: usize| &flow.sites[flow.parts[part].site];
        // Parts that overlap exclude each other, which rustc must be able to see.
        let mut choices: Vec<Vec<usize>> = Vec::new();
        for part in flow.parts_of(var) {
            let apart = |&other: &usize| {
                !flow.parts[part].after.contains(&other) && !flow.parts[other].after.contains(&part)
            };
            let overlaps = |&other: &usize| overlap(&site(part).path, &site(other).path);
            match choices
                .iter_mut()
                .find(|choice| choice.iter().all(apart) && choice.iter().any(overlaps))
            {
                Some(choice) => choice.push(part),
                None => choices.push(vec![part]),
            }
        }
        // A closure may take the whole value.
        let by_closure = |&part: &usize| matches!(site(part).taker, Some(Taker::Closure(_)));
        choices.sort_by_key(|choice| choice.iter().any(by_closure));
        let (value, flags) = (self.names.local("receiver"), self.names.local("flags"));
        let mut statements = TokenStream::new();
        for choice in choices {
            let branches = choice.into_iter().flat_map(|part| {
                let ways = self.forget(part, &value).into_iter();
                // A call brings its own items, as each of several may have others.
                let is_called = flow.is_only_called(part) && site(part).taker.is_none();
                ways.map(move |(set, forget)| {
                    (set, if is_called { forget } else { self.among_items(site(part), forget) })
                })
            });
            let branches = branches.map(|(set, forget)| {
                let set = set.into_iter().map(number);
                quote!(if #flags.take_all([#(#set),*]) { #forget })
            });
            statements.extend(quote!(#(#branches)else*));
        }
        let fsm = &self.names.fsm;
        let all = flow.part_flags_of(var).expect("a replay is of a value with parts");
        let (from, to) = (number(all.start), number(all.end));
        quote!(|mut #value, #flags| { #statements #fsm::all_forgotten(#flags, #from, #to); })
    }

    /// The ways in which a part can be gone: the flags that are then set, and what forgets it.
    fn forget(&self, index: usize, value: &Ident) -> Vec<(Vec<usize>, TokenStream)> {
        let (fsm, flow) = (&self.names.fsm, &self.analysis.flow);
        let (part, site) = (&flow.parts[index], &flow.sites[flow.parts[index].site]);
        let place = along(value.to_token_stream(), &site.path);
        let forget = match &site.taker {
            None if flow.is_only_called(index) => {
                let calls = self
                    .repeated_calls
                    .iter()
                    .filter(|call| flow.sites[call.site].part == Some(index));
                let (tokens, calls): (Vec<_>, Vec<_>) =
                    calls.map(|call| (self.call_token(call.site), &call.closure)).unzip();
                quote!(#fsm::forget_part!(#place, #(#tokens: #calls),*);)
            }
            None => quote!(#fsm::forget(#place);),
            Some(Taker::Update(path, listed)) => {
                quote!(#fsm::forget(#path { #(#listed: (&raw const #place.#listed).read_unaligned(),)* ..#place });)
            }
            Some(Taker::Closure(uses)) => {
                let uses: Vec<&Site> = uses.iter().map(|&site| &flow.sites[site]).collect();
                let uses = self.uses_of(place, &uses, 0);
                quote!(#fsm::forget(move || { return; #uses });)
            }
            Some(Taker::Pattern(_)) => return self.forget_matched(part, &place),
        };
        vec![(vec![part.flags.start], forget)]
    }

    fn forget_matched(&self, part: &Part, place: &TokenStream) -> Vec<(Vec<usize>, TokenStream)> {
        let (fsm, mut first, mut ways) = (&self.names.fsm, part.flags.start, Vec::new());
        for alternative in &part.alternatives {
            for (groups, mut pat) in alternative.replays() {
                let names: Vec<Ident> =
                    bindings(&mut pat).iter().map(|each| self.own_name(each.var, None)).collect();
                let pat = self.pattern(pat);
                ways.push((
                    groups.into_iter().map(|group| first + group).collect(),
                    quote!(let (#pat) = #place else { #fsm::part_is_lost() }; #fsm::forget((#(#names,)*));),
                ));
            }
            first += alternative.groups.len();
        }
        ways
    }
}
