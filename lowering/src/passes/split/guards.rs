//! Writes a `match` in which a guard awaits, or follows an arm that does.

use super::Splitter;
use crate::ir::body::{Kind, Piece};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, jump, take, wildcard};
use crate::ir::patterns::{self, bindings, each_ident, guarded, var_of};
use crate::ir::places::{self};
use crate::ir::{Dest, MatchArm, Stmt};
use crate::syntax::tokens::{each_name, is_punct, unraw};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Expr, Pat, parse_quote};

impl Splitter<'_, '_> {
    /// Chooses the arm in a `match` of its own, and returns what is left: a value with the bindings of
    /// that arm, and the arms with patterns for those. Otherwise the step function would type a guard
    /// before the rest of an earlier arm, and the checked copy after it.
    pub(super) fn choose_first(&mut self, scrutinee: Expr, arms: &mut [syn::Arm]) -> Expr {
        let (chosen, count) = (self.operand("chosen", self.body.origin(&scrutinee)), arms.len());
        let mut choices = Vec::new();
        for (index, arm) in arms.iter_mut().enumerate() {
            let (fsm, vars) = (&self.body.fsm, &self.body.vars);
            let bound = Vec::from_iter(bindings(guarded(&mut arm.pat).0).iter().map(|it| it.var));
            let names = bound.iter().map(|&var| Mark::Var(var).ident(vars[var].origin));
            let names = Vec::from_iter(names);
            let mutable = bound.iter().map(|&var| vars[var].mutable.then(|| quote!(mut)));
            let value = branch(quote!((#(#names,)*)), index, count, fsm);
            let pat = branch(quote!((#(#mutable #names,)*)), index, count, fsm);
            let pat = std::mem::replace(&mut arm.pat, parse_quote!(#pat));
            let body = self.list(|this| this.deliver(parse_quote!(#value), Dest::Var(chosen)));
            choices.push(MatchArm { pat, body });
        }
        self.out.push(Stmt::Match { scrutinee: Box::new(scrutinee), arms: choices });
        self.body.operand(chosen)
    }

    /// Tries the arms one after another, so that a guard can await between two of them.
    pub(super) fn arm_by_arm(&mut self, mut place: Expr, arms: Vec<syn::Arm>, dest: Dest) {
        let is_variable = matches!(Mark::of(places::root(&mut place)), Some(Mark::Var(_)));
        if !is_variable || !places::steps(&mut place).0.is_empty() || places::steps(&mut place).1 {
            // The place is evaluated once. What is behind a reference cannot be moved.
            let origin = self.body.origin(&place);
            let temp = self.temp("scrutinee", origin);
            self.body.vars[temp].reference = Some(false);
            self.deliver(marks::borrow(place, false), Dest::Var(temp));
            place = marks::deref(self.body.place(temp), origin);
        }
        let done = self.label("done");
        let body = self.list(|this| {
            for mut arm in arms {
                let (pat, guard) = guarded(&mut arm.pat);
                let matched = guard.and_then(|guard| {
                    awaits(guard).then(|| this.awaiting_guard(&place, pat, take(guard)))
                });
                let body = this.list(|this| this.finish(*arm.body, dest, &done));
                let rest = MatchArm { pat: wildcard(), body: Vec::new() };
                let Some((chosen, alternatives)) = matched else {
                    this.out.push(Stmt::Match {
                        scrutinee: Box::new(place.clone()),
                        arms: vec![MatchArm { pat: arm.pat, body }, rest],
                    });
                    continue;
                };
                this.bind_chosen(&place, chosen, alternatives, body);
            }
            this.out.push(Stmt::Unreachable);
        });
        self.out.push(Stmt::Labelled(done, body));
    }

    /// Runs a guard once for each alternative that matches, until it holds. Returns the variable
    /// that then has the number of that alternative, and the alternatives.
    fn awaiting_guard(
        &mut self,
        place: &Expr,
        pat: &mut Pat,
        mut guard: Expr,
    ) -> (VarId, Vec<Pat>) {
        let mut alternatives: Vec<Pat> = if let Pat::Or(or) = pat {
            or.cases.iter().cloned().collect()
        } else {
            vec![pat.clone()]
        };
        if !alternatives
            .iter_mut()
            .all(|pat| patterns::can_open(pat) && !patterns::has_alternatives(pat))
        {
            let message = "#[explicit_fsm] cannot await in the guard of this pattern: await in the arm, or before the `match`";
            self.body.refuse(pat.span(), message);
        }
        // In the guard, each name stands for a look at the part that it would bind.
        let looks: Vec<(VarId, VarId)> = bindings(pat)
            .into_iter()
            .map(|binding| {
                let (name, origin) =
                    (unraw(&self.body.vars[binding.var].ident), self.body.vars[binding.var].origin);
                (
                    binding.var,
                    self.body.unnamed(&format!("{name}_in_guard"), Kind::Temporary, origin),
                )
            })
            .collect();
        self.refuse_named_bindings(&mut guard, &looks);
        let look_at = |var| looks.iter().find(|(bound, _)| *bound == var).map(|&(_, look)| look);
        marks::descend(&mut guard, &mut |part| {
            let Some(Mark::Var(var)) = Mark::of(part) else { return true };
            if let Some(look) = look_at(var) {
                let span = self.body.origin(part);
                *part = marks::paren_at(marks::deref(Mark::Var(look).expr(span), span), span);
            }
            false
        });
        let chosen = self.body.unnamed("alternative", Kind::Temporary, self.body.origin(&guard));
        self.body.vars[chosen].is_counter = true;
        self.out.push(Stmt::Declare(chosen));
        self.deliver(parse_quote!(0usize), Dest::Var(chosen));
        let (count, number) = (alternatives.len(), self.body.place(chosen));
        let peeks = alternatives.iter().enumerate().map(|(index, pat)| {
            let peek =
                Mark::Peek.around([parse_quote!(match #place { #pat => () })], Span::call_site());
            quote!(#index => #peek,)
        });
        let (fsm, names) = (
            &self.body.fsm,
            looks.iter().map(|&(_, look)| Mark::Var(look).ident(self.body.vars[look].origin)),
        );
        let peeked: Expr = parse_quote!(match #number + 0 { #(#peeks)* _ => #fsm::None });
        let some: Pat = parse_quote!(#fsm::Some((#(#names,)*)));
        let (exit, again) = (self.label("guard"), self.label("again"));
        let body = self.list(|this| {
            let passed = this.list(|this| {
                let condition = this.condition(guard);
                this.out.push(Stmt::If {
                    condition,
                    then: vec![Stmt::run(jump(&exit))],
                    otherwise: Vec::new(),
                });
            });
            let arms = vec![
                MatchArm { pat: some, body: passed },
                MatchArm { pat: wildcard(), body: Vec::new() },
            ];
            this.out.push(Stmt::Match { scrutinee: Box::new(peeked), arms });
            this.out.push(Stmt::Run(parse_quote!(#number += 1)));
            this.out.push(Stmt::Run(parse_quote!(if #number == #count { break #exit; })));
        });
        self.out.push(Stmt::Loop { keyword: "Guard", exit, again, body });
        (chosen, alternatives)
    }

    /// A look does not have the name of its binding, so a format string or a macro would find another.
    fn refuse_named_bindings(&mut self, guard: &mut Expr, looks: &[(VarId, VarId)]) {
        fn kept(input: &[Piece]) -> TokenStream {
            let tokens = input.iter().map(|piece| match piece {
                Piece::Token(token) => token.clone().into(),
                Piece::Group(.., inside) => kept(inside),
                _ => TokenStream::new(),
            });
            tokens.collect()
        }

        let (body, mut found) = (&self.body, None);
        marks::descend(guard, &mut |part| {
            if let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(part) {
                let input = Vec::from_iter(kept(&body.macros[id].template));
                let labels = |name: &str| {
                    input
                        .windows(2)
                        .any(|two| two[0].to_string() == name && is_punct(two.last(), '='))
                };
                each_name(input.iter().cloned().collect(), &mut |name, span| {
                    if labels(&name) && !body.macros[id].foreign {
                        return;
                    }
                    found = found.or(looks
                        .iter()
                        .any(|&(var, _)| unraw(&body.vars[var].ident) == name)
                        .then_some(span));
                });
            }
            true
        });
        if let Some(span) = found {
            self.body.refuse(span, "#[explicit_fsm] cannot give a macro the name of a binding in a guard that awaits: pass the binding as an argument");
        }
    }

    /// Binds the alternative that a guard chose, if it chose one, and runs the arm.
    fn bind_chosen(
        &mut self,
        place: &Expr,
        chosen: VarId,
        mut alternatives: Vec<Pat>,
        body: Vec<Stmt>,
    ) {
        let (number, count, vars) =
            (self.body.place(chosen), alternatives.len(), bindings(&mut alternatives[0]));
        let then = self.list(|this| {
            this.out.extend(vars.iter().map(|binding| Stmt::Declare(binding.var)));
            let mut arms = Vec::new();
            for (index, mut pat) in alternatives.into_iter().enumerate() {
                let mut body = Vec::new();
                each_ident(&mut pat, &mut |ident| {
                    let Some(var) = var_of(ident) else { return };
                    let part = this.body.unnamed("part", Kind::Operand, this.body.vars[var].origin);
                    ident.ident = Mark::Var(part).ident(ident.ident.span());
                    body.push(Stmt::run(marks::assign(
                        this.body.place(var),
                        this.body.operand(part),
                    )));
                });
                let bind = Stmt::Match {
                    scrutinee: Box::new(place.clone()),
                    arms: vec![
                        MatchArm { pat, body },
                        MatchArm { pat: wildcard(), body: vec![Stmt::Unreachable] },
                    ],
                };
                arms.push(MatchArm { pat: parse_quote!(#index), body: vec![bind] });
            }
            arms.push(MatchArm { pat: wildcard(), body: vec![Stmt::Unreachable] });
            this.out.push(Stmt::Match { scrutinee: parse_quote!(#number + 0), arms });
            this.out.extend(body);
        });
        self.out.push(Stmt::If {
            condition: parse_quote!(#number < #count),
            then,
            otherwise: Vec::new(),
        });
    }
}

/// One of `count` variants, in a balanced tree of `Branch`es.
fn branch(inside: TokenStream, index: usize, count: usize, fsm: &Ident) -> TokenStream {
    let half = count / 2;
    let (variant, inside) = match index < half {
        _ if count == 1 => return inside,
        true => (quote!(First), branch(inside, index, half, fsm)),
        false => (quote!(Later), branch(inside, index - half, count - half, fsm)),
    };
    quote!(#fsm::#variant(#inside))
}
