//! Writes a `match` that awaits, and the looks that a guard which awaits takes at its bindings.

use super::Checker;
use super::statements::Ending;
use crate::ir::patterns::{bindings, guarded, opened};
use crate::ir::{MatchArm, Stmt};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Pat};

impl Checker<'_, '_> {
    pub(super) fn matching(&mut self, mut scrutinee: Expr, arms: Vec<MatchArm>) -> TokenStream {
        let ends_early = matches!(&arms[..], [first, MatchArm { pat: Pat::Wild(_), body }]
            if !matches!(first.pat, Pat::Guard(_)) && matches!(body.first(), Some(Stmt::End(..))));
        let (is_outlasted, scrutinee) = (self.is_outlasted(&mut scrutinee), self.place(scrutinee));
        let (mut pats, mut bodies) = (Vec::new(), Vec::new());
        for MatchArm { mut pat, body } in arms {
            pats.push(self.guarded_pattern(pat.clone()));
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
