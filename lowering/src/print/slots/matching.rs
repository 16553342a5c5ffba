//! Writes patterns that may move out of a slot.
//!
//! ```text
//! match x { Some(a) => .., None => .. }   =>   match x.take() { Some(a) => .., None => .. }
//! match x { Pair(a, _) => .. }            =>   match open(x) { In(Pair(a, _)) => { let a = bind!(a); .. } }
//! ```

use super::declarations::number;
use super::hiding::is_condition;
use super::{Access, Emitter};
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, take};
use crate::ir::parts::Alternative;
use crate::ir::patterns::{self, Binding, bindings, can_open, guarded, only_name, opened, untyped};
use crate::passes::flow::{How, Site};
use crate::print::alike::{at, refusal};
use crate::syntax::tokens::located;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Expr, Pat};

/// A scrutinee in a slot, from which some pattern may move.
struct Scrutinee<'a> {
    site: &'a Site,
    span: Span,
    /// By pattern, its use if that may move.
    moves: Vec<Option<&'a Site>>,
}

impl<'a> Emitter<'a, '_> {
    fn scrutinee(&self, place: &mut Expr) -> Option<Scrutinee<'a>> {
        let (_, site, span) =
            self.site_of(place).filter(|(_, site, _)| self.access(site.var) == Access::Slot)?;
        let sites = &self.analysis.flow.sites;
        let moves: Vec<_> = site
            .patterns
            .iter()
            .map(|used| used.map(|used| &sites[used]).filter(|used| used.last))
            .collect();
        moves.iter().any(Option::is_some).then_some(Scrutinee { site, span, moves })
    }

    /// Rewrites a guard. Its pattern's variables are not in their slots yet.
    fn guard_of(&mut self, pat: &mut Pat, guard: &mut Expr, access: Access) -> TokenStream {
        let outer = self.captured.len();
        let vars = bindings(pat).into_iter().map(|binding| binding.var);
        self.liberties.peeked.extend(vars.clone().filter(|_| access != Access::Stack));
        self.captured.extend(vars.map(|var| (var, access)));
        if marks::any(|finder| finder.visit_expr_mut(guard), |part| matches!(part, Expr::Let(_))) {
            self.visit_expr_mut(guard);
        } else {
            self.scope(guard);
        }
        self.captured.truncate(outer);
        guard.to_token_stream()
    }

    /// Returns the scrutinee, and for each arm its pattern and the statements that it starts with.
    pub(super) fn matching(
        &mut self,
        mut place: Expr,
        mut pats: Vec<Pat>,
    ) -> (Expr, Vec<(TokenStream, TokenStream)>) {
        let moving = self.scrutinee(&mut place);
        let by_value = moving.as_ref().filter(|moving| self.can_take(moving, &mut pats));
        let opens = |pat: &mut Pat| can_open(guarded(pat).0);
        if let Some(moving) =
            moving.as_ref().filter(|_| by_value.is_none() && pats.iter_mut().all(opens))
        {
            self.in_place(&mut place);
            let arms = pats
                .iter_mut()
                .zip(&moving.moves)
                .map(|(pat, used)| self.opened_arm(pat, *used, &place, moving))
                .collect();
            return (self.open_numbered(&place, &mut pats, moving), arms);
        }
        let handle = by_value.map(|moving| self.handle(moving.site.var, moving.span));
        match &handle {
            Some(handle) => place = Expr::Verbatim(quote!(#handle.take())),
            None if pats.iter_mut().all(|pat| {
                patterns::takes(guarded(pat).0, &self.names.fsm) == patterns::Takes::All
            }) && !crate::ir::places::is_place(&mut place) =>
            {
                self.visit_expr_mut(&mut place)
            }
            None => self.in_place(&mut place),
        }
        let rest = self.names.local("rest");
        let arms = pats.iter_mut().enumerate().map(|(index, pat)| {
            let (pat, guard) = guarded(pat);
            let guard = guard.map(|guard| self.guard_of(pat, guard, Access::Stack)).into_iter();
            let pat = self.pattern(pat.clone());
            match by_value.filter(|moving| moving.moves[index].is_none()) {
                Some(_) if matches!(pat, Pat::Wild(_)) => {
                    (quote!(#rest #(if #guard)*), quote!(#handle.put(#rest);))
                }
                Some(_) => (quote!(#rest @ (#pat) #(if #guard)*), quote!(#handle.put(#rest);)),
                None => {
                    let in_place = moving.as_ref().filter(|_| by_value.is_none());
                    let emptied = in_place.and_then(|it| self.emptied(it.moves[index], it));
                    (quote!(#pat #(if #guard)*), emptied.into_token_stream())
                }
            }
        });
        let arms = arms.collect();
        (place, arms)
    }

    /// Whether the whole value can be taken out, and put back by the arms that bind nothing.
    fn can_take(&self, moving: &Scrutinee, pats: &mut [Pat]) -> bool {
        let is_temporary = self.analysis.body.vars[moving.site.var].kind == Kind::Temporary;
        moving.site.path.is_empty()
            && pats.iter_mut().zip(&moving.moves).all(|(pat, used)| {
                let (pat, guard) = guarded(pat);
                (guard.is_none() || is_temporary && bindings(pat).is_empty())
                    && used
                        .map_or_else(|| bindings(pat).is_empty(), |used| used.how == How::MatchAll)
            })
    }

    fn open(&self, place: &Expr, pats: &mut [Pat], span: Span) -> Expr {
        let changes = pats
            .iter_mut()
            .any(|pat| bindings(guarded(pat).0).iter().any(|binding| binding.by_ref == Some(true)));
        let fsm = &self.names.fsm;
        // Not a raw borrow, which rustc would allow of a field that is not aligned.
        Expr::Verbatim(match changes {
            true => quote_spanned!(at(span)=> #fsm::open_mut(&mut #place)),
            false => quote_spanned!(at(span)=> #fsm::open(&#place)),
        })
    }

    /// The alternatives of the pattern that takes parts at a use.
    fn alternatives(&self, used: Option<&Site>) -> &'a [Alternative] {
        used.and_then(|used| used.part)
            .map_or(&[], |part| &self.analysis.flow.parts[part].alternatives)
    }

    fn most_alternatives(&self, moving: &Scrutinee) -> usize {
        moving.moves.iter().map(|used| self.alternatives(*used).len()).max().unwrap_or(0)
    }

    /// Where a pattern has alternatives, each also picks its own number from a list.
    fn open_numbered(&self, place: &Expr, pats: &mut [Pat], moving: &Scrutinee) -> Expr {
        let (opened, numbers) =
            (self.open(place, pats, moving.span), 0..self.most_alternatives(moving));
        if numbers.len() > 1 { Expr::Verbatim(quote!((#opened, [#(#numbers),*]))) } else { opened }
    }

    fn numbered_pattern(
        &self,
        pat: &mut Pat,
        used: Option<&Site>,
        moving: &Scrutinee,
    ) -> TokenStream {
        let (alternatives, which) = (self.alternatives(used), self.names.local("alternative"));
        let opened = self.opened_pattern(pat);
        if self.most_alternatives(moving) < 2 {
            return opened;
        } else if alternatives.len() < 2 {
            return quote!((#opened, _));
        }
        let cases = alternatives.iter().enumerate().map(|(index, alternative)| {
            let (opened, before) =
                (self.opened_pattern(&mut alternative.pat.clone()), vec![quote!(_); index]);
            quote!((#opened, [#(#before,)* #which, ..]))
        });
        quote!(#(#cases)|*)
    }

    /// The drop flag of the part that a name takes.
    fn flag_of_name(&self, var: VarId, used: &Site) -> Option<TokenStream> {
        let part = &self.analysis.flow.parts[used.part?];
        let (mut first, mut flags) = (part.flags.start, Vec::new());
        for Alternative { groups, .. } in &part.alternatives {
            flags.push(number(first + groups.iter().position(|group| group.contains(&var))?));
            first += groups.len();
        }
        let which = self.names.local("alternative");
        Some(if let [only] = &flags[..] { quote!(#only) } else { quote!([#(#flags),*][#which]) })
    }

    fn opened_pattern(&self, pat: &mut Pat) -> TokenStream {
        let (fsm, opened) = (&self.names.fsm, self.pattern(opened(pat)));
        quote!(#fsm::In(#opened))
    }

    /// What a guard sees of a binding of the opened pattern.
    fn look(&self, binding: Binding, pat: &Pat, place: &Expr) -> TokenStream {
        let (fsm, name, pat) =
            (&self.names.fsm, self.own_name(binding.var, None), self.pattern(pat.clone()));
        match binding.by_ref {
            Some(false) => quote!(#fsm::Peeked(&*(&raw const *#name))),
            _ => quote!(#fsm::peek!(#name in #pat = #place)),
        }
    }

    fn opened_arm(
        &mut self,
        pat: &mut Pat,
        used: Option<&Site>,
        place: &Expr,
        moving: &Scrutinee,
    ) -> (TokenStream, TokenStream) {
        let (pat, guard) = guarded(pat);
        let guard = guard.map(|guard| {
            let is_lent = self.may_make_closure(guard);
            let looks: Vec<TokenStream> = bindings(pat)
                .into_iter()
                .map(|binding| {
                    let (name, look) =
                        (&self.names.handles[binding.var], self.look(binding, pat, place));
                    let (fsm, own) = (&self.names.fsm, self.own_name(binding.var, None));
                    // Its own name is a reference here, which a macro must not find.
                    let unseen = self.analysis.body.unresolved.may_name(&own)
                        && !self.analysis.body.options.origins;
                    let unseen =
                        unseen.then(|| quote!(let #own: #fsm::NameThatTheMacroMustBeGiven;));
                    match is_lent {
                        true => quote!(let #name = &*#look; #fsm::lend!(#name); #unseen),
                        false => quote!(let #name = #look; #unseen),
                    }
                })
                .collect();
            if !looks.is_empty() && is_condition(guard) {
                let message = "#[explicit_fsm] cannot lower an `if let` guard on a pattern that takes parts of a held value: move the test into the arm";
                let refusal = refusal(moving.span, message);
                return quote!(if #refusal);
            }
            let guard =
                self.guard_of(pat, guard, if is_lent { Access::Lent } else { Access::Borrowed });
            if looks.is_empty() { quote!(if #guard) } else { quote!(if { #(#looks)* (#guard) }) }
        });
        let opened = self.numbered_pattern(pat, used, moving);
        (quote!(#opened #guard), self.bind_parts(pat, used, place, moving))
    }

    /// Turns the references that the opened pattern bound into what the user's pattern binds.
    fn bind_parts(
        &mut self,
        pat: &mut Pat,
        used: Option<&Site>,
        place: &Expr,
        moving: &Scrutinee,
    ) -> TokenStream {
        let (fsm, written, mut statements) =
            (&self.names.fsm, self.pattern(untyped(pat).clone()), TokenStream::new());
        let handle = self.handle(moving.site.var, moving.span);
        for binding in bindings(pat) {
            let (name, declared) =
                (self.own_name(binding.var, None), self.declared_name(binding.var));
            statements.extend(match binding.by_ref {
                Some(true) => continue,
                Some(false) => quote!(let #name = &*#name;),
                None => quote!(let #declared = #fsm::bind!(#name in #written = #place);),
            });
            if let (None, Some(flag)) =
                (binding.by_ref, used.and_then(|used| self.flag_of_name(binding.var, used)))
            {
                statements.extend(quote!(#handle.gave(#flag, &raw const #name);));
            } else if binding.by_ref.is_none() && used.is_none() {
                let fsm = located(fsm, moving.span);
                statements.extend(quote_spanned!(at(moving.span)=> #fsm::is_copied(&#name);));
            }
        }
        statements.extend(self.emptied(used, moving));
        statements
    }

    /// Follows a pattern that has met its value in the slot, and leaves nothing there to drop.
    fn emptied(&mut self, used: Option<&Site>, moving: &Scrutinee) -> Option<TokenStream> {
        used.filter(|used| used.how == How::MatchAll)?;
        let handle = self.handle(moving.site.var, moving.span);
        Some(quote!(#handle.give_up();))
    }

    pub(super) fn plain_match(&mut self, expr: &mut syn::ExprMatch) {
        let pats = expr
            .arms
            .iter_mut()
            .map(|arm| std::mem::replace(&mut arm.pat, marks::wildcard()))
            .collect();
        let (scrutinee, arms) = self.matching(take(&mut expr.expr), pats);
        *expr.expr = scrutinee;
        for (arm, (pat, first)) in expr.arms.iter_mut().zip(arms) {
            arm.pat = Pat::Verbatim(pat);
            arm.comma = Some(Default::default());
            self.scope(&mut arm.body);
            if !first.is_empty() {
                let mut body = take(&mut arm.body);
                // This block may get an older edition, and its bindings must outlast the arm's temporaries.
                if self.in_hidden && !self.analysis.body.options.origins {
                    body = Expr::Verbatim(quote!(match () { () => #body }));
                }
                *arm.body = marks::block(marks::after(first, body));
            }
        }
    }

    /// Rewrites both sides of a `let`.
    pub(super) fn binding(
        &mut self,
        mut pat: Pat,
        mut value: Expr,
        refutable: bool,
    ) -> (Pat, Expr) {
        if only_name(&mut pat).is_some() {
            return (self.pattern(pat), self.written(value));
        }
        let moving = self.scrutinee(&mut value);
        let used = moving.as_ref().and_then(|moving| moving.moves[0]);
        let takes_all = used.is_some_and(|used| used.how == How::MatchAll);
        let Some(moving) = moving.filter(|_| takes_all || can_open(&mut pat)) else {
            self.in_place(&mut value);
            return (self.pattern(pat), value);
        };
        if !refutable && takes_all {
            let handle = self.handle(moving.site.var, moving.span);
            return (self.pattern(pat), Expr::Verbatim(quote!(#handle.take())));
        }
        self.in_place(&mut value);
        if let Pat::Type(syn::PatType { ty, .. }) = &pat {
            let fsm = &self.names.fsm;
            // Its parts are bound where they lie, and so it must not be coerced.
            let span = at(syn::spanned::Spanned::span(ty));
            self.preludes.push(quote_spanned!(span=> #fsm::typed!(let _: #fsm::Ty<#ty> = #fsm::type_of(&#value).itself(););));
        }
        let all = bindings(&mut pat);
        let names = all.iter().map(|binding| self.own_name(binding.var, None));
        let declared = all.iter().map(|binding| self.declared_name(binding.var));
        let (fsm, names, declared) =
            (&self.names.fsm, quote!((#(#names,)*)), quote!((#(#declared,)*)));
        let (opened, first, scrutinee) = match can_open(&mut pat) {
            true => (
                self.numbered_pattern(&mut pat, used, &moving),
                self.bind_parts(&mut pat, used, &value, &moving),
                self.open_numbered(&value, &mut [pat], &moving),
            ),
            // It compiles only if it copies.
            false => (
                self.pattern(untyped(&mut pat).clone()).into_token_stream(),
                self.emptied(used, &moving).into_token_stream(),
                value,
            ),
        };
        let (pat, value) = match refutable {
            true => (
                quote!(#fsm::Some(#declared)),
                quote!((match #scrutinee { #opened => { #first #fsm::Some(#names) } _ => #fsm::None })),
            ),
            false => (declared, quote!(match #scrutinee { #opened => { #first #names } })),
        };
        (Pat::Verbatim(pat), Expr::Verbatim(value))
    }

    /// `Some` of a look at each binding, if a pattern matches.
    pub(super) fn peek(&mut self, test: Expr) -> Expr {
        let Expr::Match(mut test) = test else { unreachable!("a peek is a match") };
        self.in_place(&mut test.expr);
        let pat = &mut test.arms[0].pat;
        let mut all = patterns::bindings(pat);
        all.sort_by_key(|binding| binding.var);
        let looks: Vec<TokenStream> =
            all.into_iter().map(|binding| self.look(binding, pat, &test.expr)).collect();
        let (fsm, opened, scrutinee) = (
            &self.names.fsm,
            self.opened_pattern(pat),
            self.open(&test.expr, &mut [], Span::call_site()),
        );
        Expr::Verbatim(
            quote!(match #scrutinee { #opened => #fsm::Some((#(#looks,)*)), _ => #fsm::None }),
        )
    }
}
