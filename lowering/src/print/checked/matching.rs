//! Writes a `match` that awaits, and the looks that a guard which awaits takes at its bindings.
//!
//! The step function types every guard before the code after an await in an earlier arm. So the copy
//! types the later guards once more, where the first such arm is cut.

use super::Checker;
use super::statements::{Ending, awaits};
use crate::ir::patterns::{bindings, guarded, opened};
use crate::ir::places::is_place;
use crate::ir::{MatchArm, Stmt};
use crate::syntax::tokens::{each_list, is_punct, mentions, unraw};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Expr, Item, Pat};

/// The guards that are yet to be typed ahead.
pub struct LaterGuards {
    /// The local macro that stands for them, and so means the variables that they do.
    name: Ident,
    first: Span,
    tokens: TokenStream,
    /// How many items were in scope at the `match`.
    items: usize,
}

impl Checker<'_, '_> {
    pub(super) fn matching(&mut self, mut scrutinee: Expr, mut arms: Vec<MatchArm>) -> TokenStream {
        let ends_early = matches!(&arms[..], [first, MatchArm { pat: Pat::Wild(_), body }]
            if !matches!(first.pat, Pat::Guard(_)) && matches!(body.first(), Some(Stmt::End(..))));
        let (is_outlasted, is_value) =
            (self.is_outlasted(&mut scrutinee), !is_place(&mut scrutinee));
        let (fsm, mut scrutinee) = (&self.names.fsm, self.place(scrutinee));
        let pats = Vec::from_iter(arms.iter().map(|arm| self.guarded_pattern(arm.pat.clone())));

        let cut = arms.iter_mut().position(|arm| arm.body.iter_mut().any(awaits));
        let later = cut.map_or(arms.len(), |cut| cut + 1);
        let guard = arms[later..].iter_mut().find_map(|arm| guarded(&mut arm.pat).1);
        let mut guards = guard.map(|guard| {
            let (name, first) = (self.fresh("guards"), self.analysis.body.origin(guard));
            let (mut again, pats) = (quote!(#scrutinee), &pats[later..]);
            if is_value {
                self.preludes.push(quote!(let #name = #fsm::Ty::NEW;));
                again = quote!(#fsm::ty!(#name).type_only());
                scrutinee = Expr::Verbatim(quote!(#fsm::ty!(#name).check(#scrutinee)));
            }
            let typed = quote!(#fsm::typed!(match (#again) { #(#pats => {})* _ => {} }));
            self.preludes.push(quote!(macro_rules! #name { () => { #typed } }));
            LaterGuards { name, first, tokens: quote!(#(#pats)*), items: self.items.len() }
        });

        let (mut bodies, indexed) = (Vec::new(), self.indexed.clone());
        for (index, MatchArm { mut pat, body }) in arms.into_iter().enumerate() {
            self.indexed.extend(&indexed);
            self.later_guards.extend(guards.take_if(|_| Some(index) == cut));
            let (pat, vars) = (guarded(&mut pat).0, &self.analysis.body);
            let name = |var| self.names.own_name(var, vars, vars.vars[var].origin);
            let bound = Vec::from_iter(bindings(pat).iter().map(|binding| name(binding.var)));
            let outlasted = is_outlasted.then(|| self.outlasted(&bound));
            bodies.push(self.conditionally(|this| {
                let (settled, body) = (this.settle(pat), this.statements(body, Ending::List));
                quote!({ #outlasted #settled #body })
            }));
        }
        // Nothing is left of the scrutinee where its temporaries end.
        if let (true, [pat, _], [then, otherwise]) = (ends_early, &pats[..], &bodies[..]) {
            return quote!(if let #pat = (#scrutinee) #then else #otherwise;);
        }
        quote!(match (#scrutinee) { #(#pats => #bodies)* };)
    }

    /// Where an arm is cut, types the guards that the step function has typed by now.
    pub(super) fn later_guards(&mut self) -> TokenStream {
        let message = "#[explicit_fsm] cannot type this guard after an arm that awaits, and has an item which may change its meaning: move that item out of the `match`";
        let all = std::mem::take(&mut self.later_guards);
        let typed = |LaterGuards { name, first, tokens, items }| {
            let mut has_macro = false;
            each_list(tokens.clone(), &mut |list| {
                has_macro |= list.windows(2).any(|pair| {
                    matches!(pair[0], TokenTree::Ident(_))
                        && pair[0].to_string() != "if"
                        && is_punct(pair.last(), '!')
                });
            });
            let may_change = |item: &Item| match item {
                Item::Const(syn::ItemConst { ident, .. })
                | Item::Type(syn::ItemType { ident, .. }) => {
                    has_macro || mentions(tokens.clone(), &unraw(ident)) > 0
                }
                _ => true,
            };
            match self.items[items..].iter().any(may_change) {
                true => syn::Error::new(first, message).into_compile_error(),
                false => quote!(#name!();),
            }
        };
        all.into_iter().rev().map(typed).collect()
    }

    /// `Some` of a look at each binding, if a pattern matches.
    pub(super) fn peek(&mut self, test: Expr) -> TokenStream {
        let Expr::Match(mut test) = test else { unreachable!("a peek is a match") };
        let (fsm, body, place) = (&self.names.fsm, &self.analysis.body, self.place(*test.expr));
        let mut vars = Vec::from_iter(bindings(&mut test.arms[0].pat).iter().map(|each| each.var));
        vars.sort_unstable();
        let names = vars.iter().map(|&var| self.names.own_name(var, body, body.vars[var].origin));
        let mut pat = test.arms.swap_remove(0).pat;
        let (opened, pat) = (self.names.pattern(opened(&mut pat), body), self.pattern(pat));
        let looks =
            names.map(|name| quote!(#fsm::bind!(@ask #name in #pat = #place).in_guard(#name)));
        quote!((match #fsm::looked_at(&#place) {
            #fsm::In(#opened) => {
                use #fsm::InPlace as _;
                #fsm::Some((#(#looks,)*))
            }
            _ => #fsm::None,
        }))
    }
}
