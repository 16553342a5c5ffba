//! Writes the enum of states, and the tables that the runtime reads.

use super::{Emitter, Naming};
use crate::ir::Entry;
use crate::ir::ids::VarId;
use crate::passes::Analysis;
use crate::passes::flow::Fact;
use crate::passes::storage::idle;
use crate::syntax::flips;
use crate::syntax::tokens::unraw;
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

/// With more slots than this the enum has no type parameters, as rustc's work grows with their square.
const TYPED_SLOTS: usize = 24;

/// With more fields than this in all, the enum has none, and an arm names only the values that it uses.
const FIELDS: usize = 256;

pub fn is_large(analysis: &Analysis) -> bool {
    analysis.body.points.ids().map(|point| analysis.held_at(point).1.len()).sum::<usize>() > FIELDS
}

pub fn number(n: usize) -> Literal {
    Literal::usize_unsuffixed(n)
}

fn repr(variants: usize) -> TokenStream {
    if variants > 256 { quote!(#[repr(u16)]) } else { quote!(#[repr(u8)]) }
}

impl Emitter<'_, '_> {
    pub(super) fn is_typed(&self) -> bool {
        self.analysis.storage.slots.len() <= TYPED_SLOTS && !self.is_large
    }

    /// The fields of a state, oldest first.
    pub(super) fn fields(&self, entry: Entry) -> Vec<VarId> {
        match entry {
            Entry::Start => self.analysis.parameters.clone(),
            Entry::Point(point) => self.analysis.held_at(point).1.into_iter().rev().collect(),
            Entry::Join(_) => Vec::new(),
        }
    }

    pub(super) fn variant(&self, entry: Entry) -> TokenStream {
        match entry {
            Entry::Point(point) => quote::ToTokens::to_token_stream(&self.names.points[point]),
            _ => quote!(Start),
        }
    }

    pub(super) fn variant_pattern(&self, entry: Entry) -> TokenStream {
        let (variant, fields) = (
            self.variant(entry),
            self.fields(entry).into_iter().map(|var| &self.names.handles[var]),
        );
        if self.is_typed() { quote!(#variant { #(#fields),* }) } else { quote!(#variant { .. }) }
    }

    /// A state as a value. `slot` writes the token of each field.
    pub(super) fn variant_value(
        &self,
        entry: Entry,
        slot: impl Fn(VarId) -> TokenStream,
    ) -> TokenStream {
        let (state, variant, unnamed) = (
            &self.names.state,
            self.variant(entry),
            (!self.is_typed()).then(|| quote!(.unnamed())),
        );
        if self.is_large {
            return quote!(#state::#variant);
        }
        let fields = self.fields(entry).into_iter().map(|var| {
            let (name, slot) = (&self.names.handles[var], slot(var));
            let is_name = unnamed.is_none() && *name == slot.to_string();
            if is_name { quote!(#name) } else { quote!(#name: #slot #unnamed) }
        });
        quote!(#state::#variant { #(#fields),* })
    }

    pub(super) fn slot_number(&self, var: VarId) -> Literal {
        number(self.analysis.storage.index(var).expect("a held value has a slot"))
    }

    pub(super) fn enums(&self) -> TokenStream {
        let Naming { fsm, state, join, joins, .. } = self.names;
        let points = &self.analysis.body.points;
        let (mut held, mut variants) = (Vec::new(), Vec::new());
        for entry in std::iter::once(Entry::Start).chain(points.ids().map(Entry::Point)) {
            let fields = self.fields(entry);
            held.extend(
                fields
                    .iter()
                    .filter(|_| self.is_typed())
                    .filter_map(|&var| self.analysis.storage.index(var)),
            );
            let holds = self.is_large.then(|| {
                let names =
                    Vec::from_iter(fields.iter().map(|&var| unraw(&self.names.handles[var])));
                format!(
                    " Holds {}.",
                    if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
                )
            });
            let fields = fields.into_iter().map(|var| {
                let (name, ty, index) = (
                    &self.names.handles[var],
                    &self.names.type_parameters[&var],
                    self.slot_number(var),
                );
                if self.is_typed() {
                    quote!(#name: #fsm::Slot<#ty, #index>)
                } else {
                    quote!(#name: #fsm::Slot<#fsm::Unnamed, #index>)
                }
            });
            let doc = if let Entry::Point(point) = entry { Some(&points[point]) } else { None }
                .map(|point| {
                    let child = if point.mailbox.is_some() {
                        format!(", on a compiler-made future of `{}!`", point.name)
                    } else {
                        String::new()
                    };
                    format!(" Waits at line {}{child}.", point.keyword.start().line)
                });
            let (doc, variant) = (doc.into_iter().chain(holds), self.variant(entry));
            let fields = (!self.is_large).then(|| quote!({ #(#fields),* }));
            variants.push(quote!(#(#[doc = #doc])* #variant #fields));
        }
        held.sort_unstable();
        held.dedup();
        let parameters = held
            .iter()
            .map(|&slot| &self.names.type_parameters[&self.analysis.storage.slots[slot].var]);
        let generics = (!held.is_empty()).then(|| quote!(<#(#parameters),*>));
        let (states_repr, joins_repr) = (repr(points.len() + 3), repr(joins.len()));
        let joins = (!joins.is_empty()).then(|| {
            quote! {
                /// Where paths through the body meet. The machine never waits here.
                #joins_repr
                #[allow(dead_code)]
                enum #join { #(#joins),* }
            }
        });
        quote! {
            #states_repr
            #[allow(dead_code, nonstandard_style)]
            enum #state #generics { #(#variants,)* Done, Panicked }
            #joins
        }
    }

    pub(super) fn plan(&self) -> TokenStream {
        let (Naming { fsm, plan, .. }, analysis) = (self.names, self.analysis);
        let (name, points) = (&analysis.source.name, &analysis.body.points);
        let list = |vars: &[VarId]| {
            let numbers = vars.iter().map(|&var| self.slot_number(var));
            quote!(&[#(#numbers),*])
        };
        let row = |name: &str, span| {
            let line = quote_spanned!(span=> ::core::line!());
            quote!(#fsm::Row::new(#name, #line))
        };
        let (mut rows, mut drops) =
            (vec![row("Start", name.span())], vec![list(&analysis.parameters)]);
        for (index, point) in points.rows() {
            let (node, held) = analysis.held_at(index);
            let is_idle = |&var: &VarId| {
                analysis
                    .storage
                    .slot(var)
                    .is_some_and(|slot| idle(var, slot.lingers, node, &analysis.flow))
            };
            let idle: Vec<VarId> = held.iter().copied().filter(is_idle).collect();
            let (dropped, kept): (Vec<VarId>, Vec<VarId>) = held.iter().partition(|&&var| {
                flips::decide(
                    flips::Kind::DropList,
                    var == point.future || analysis.flow.may(Fact::Full, var, node),
                )
            });
            let mut row = row(&self.names.points[index].to_string(), point.keyword);
            for (method, vars) in [(quote!(kept), kept), (quote!(idle), idle)]
                .into_iter()
                .filter(|(_, vars)| !vars.is_empty())
            {
                let vars = list(&vars);
                row.extend(quote!(.#method(#vars)));
            }
            row.extend(point.mailbox.map(|_| quote!(.compiler_made())));
            rows.push(row);
            drops.push(list(&dropped));
        }
        rows.extend(["Done", "Panicked"].map(|state| row(state, name.span())));
        let states = rows.len();
        let position = |entry| match entry {
            Entry::Start => 0,
            Entry::Point(point) => point.0 + 1,
            Entry::Join(join) => states + join.0,
        };
        let order = analysis
            .entries
            .iter()
            .map(|&entry| position(entry))
            .chain([states - 2, states - 1])
            .map(number);
        let loops: Vec<Literal> = analysis
            .joins
            .ids()
            .filter(|&join| analysis.joins[join].starts_loop)
            .map(|join| number(states + join.0))
            .collect();
        let slots = analysis.storage.slots.iter().map(|slot| match &analysis.body.vars[slot.var] {
            var if var.kind == crate::ir::body::Kind::Named => unraw(&var.ident),
            _ => unraw(&self.names.handles[slot.var]),
        });
        let (function, file) = (unraw(name), quote_spanned!(name.span()=> ::core::file!()));
        quote! {
            enum #plan {}

            unsafe impl #fsm::Plan for #plan {
                const OUTLINE: #fsm::Outline = #fsm::Outline {
                    function: #function,
                    file: #file,
                    slots: &[#(#slots),*],
                    states: &[#(#rows),*],
                    drops: &[#(#drops,)* &[], &[]],
                    order: &[#(#order),*],
                    loops: &[#(#loops),*],
                };
            }
        }
    }
}
