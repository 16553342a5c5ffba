//! Writes a `match` that awaits, and the looks that a guard which awaits takes at its bindings.

use super::Checker;
use super::statements::Ending;
use crate::ir::patterns::{bindings, guarded, opened, var_of};
use crate::ir::{MatchArm, Stmt};
use crate::syntax::tokens::{replaced, unraw};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::collections::BTreeSet;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

fn in_own_hygiene(tokens: TokenStream) -> TokenStream {
    replaced(tokens, &mut |word, _| {
        let mut twin = word.clone();
        twin.set_span(Span::mixed_site().located_at(word.span()));
        // `$crate` is nothing without its hygiene.
        (word != "$crate").then(|| twin.into_token_stream())
    })
}

impl Checker<'_, '_> {
    pub(super) fn matching(&mut self, scrutinee: Expr, arms: Vec<MatchArm>) -> TokenStream {
        let ends_early = matches!(&arms[..], [first, MatchArm { pat: Pat::Wild(_), body }]
            if !matches!(first.pat, Pat::Guard(_)) && matches!(body.first(), Some(Stmt::End(..))));
        let scrutinee = self.place(scrutinee);
        let (mut pats, mut bodies) = (Vec::new(), Vec::new());
        for MatchArm { mut pat, body } in arms {
            pats.push(self.guarded_pattern(pat.clone(), true));
            let pat = guarded(&mut pat).0;
            bodies.push(self.conditionally(|this| {
                let (settled, body) = (this.settle(pat), this.statements(body, Ending::List));
                quote!({ #settled #body })
            }));
        }
        // Nothing is left of the scrutinee where its temporaries end.
        if let (true, [pat, _], [then, otherwise]) = (ends_early, &pats[..], &bodies[..]) {
            return quote!(if let #pat = (#scrutinee) #then else #otherwise;);
        }
        quote!(match (#scrutinee) { #(#pats => #bodies)* };)
    }

    /// Writes each part of a pattern that is taken to bind nothing twice, as `(A | A)` or `(m!() | m!())`.
    /// Hygiene would make two variables of what it did bind, which does not compile.
    pub(super) fn with_twins(&self, mut pat: Pat, of_macros: bool) -> Pat {
        struct Doubler<'b>(&'b BTreeSet<Ident>, bool);

        impl VisitMut for Doubler<'_> {
            fn visit_pat_mut(&mut self, pat: &mut Pat) {
                let is_constant = |name: &syn::PatIdent| {
                    unraw(&name.ident).starts_with(char::is_uppercase)
                        && var_of(name).is_none()
                        && name.subpat.is_none()
                        && !self.0.contains(&name.ident)
                };
                if matches!(pat, Pat::Ident(name) if is_constant(name))
                    || self.1 && matches!(pat, Pat::Macro(_))
                {
                    let twin = in_own_hygiene(pat.to_token_stream());
                    return *pat = Pat::Verbatim(quote!((#pat | #twin)));
                }
                visit_mut::visit_pat_mut(self, pat);
            }

            fn visit_expr_mut(&mut self, _: &mut Expr) {}
        }

        Doubler(&self.analysis.body.standard_names, of_macros).visit_pat_mut(&mut pat);
        pat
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
