//! Keeps what the expansion writes out of the input of a macro.
//!
//! A macro may treat two spellings of one value differently, and then rustc's check of one copy of
//! the body would say nothing of another. So each rewritten expression in its input becomes a call
//! of a local macro, which the step function and the checked copy define in their own ways.
//!
//! ```text
//! show!(a.len(), f(b))   =>   macro_rules! held_a { () => { *a.ptr() } }
//!                             macro_rules! held_b { () => { b.take() } }
//!                             show!(held_a!().len(), f(held_b!()))
//! ```

use super::exposed::Probes;
use super::local_macros::{Claim, Hidden, define, is_same, unimportable};
use super::{Access, Emitter};
use crate::ir::body::{Body, Kind, Role, item_name};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{each_ident, var_of};
use crate::ir::places;
use crate::print::alike::{at, in_front, refusal};
use crate::syntax::tokens::{each_list, hygiene, is_punct, unraw};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::visit_mut::{self, VisitMut};

/// What must be defined in front of a macro call.
#[derive(Clone, Default)]
pub struct Definitions {
    pub hidden: Vec<Hidden>,
    /// The variables that its format strings name, under those names, and where they lie.
    pub shown: Vec<(Ident, VarId, Expr)>,
    /// The parts of values that must not have been moved, as the macro might assign to them.
    pub intact: Vec<(VarId, Vec<crate::ir::places::Step>)>,
    /// Type-only statements that name the hidden expressions.
    pub checks: Vec<TokenStream>,
    /// The number of the call.
    call: usize,
    /// Whether it is a statement, and may declare items.
    may_declare: bool,
    /// Whether something was written that must not stay in the input.
    leaked: bool,
}

/// A macro call as the step function has it.
#[derive(Clone)]
pub struct WrittenCall {
    pub id: usize,
    pub call: Expr,
    pub by_name: bool,
    /// Whether it stands in braces, with its definitions.
    pub is_block: bool,
    pub definitions: Definitions,
}

impl WrittenCall {
    /// Whether another macro could call its local macros, by spelling their names.
    pub fn is_exposed(&self, body: &Body) -> bool {
        let is_scoped = self.is_block || self.definitions.may_declare;
        !(is_scoped || self.definitions.hidden.is_empty() || body.options.origins)
            && body.macros[self.id].child.is_none()
            && body.has_unconfirmed_macro_beside(Some(self.id))
    }
}

/// Whether an expression can stand only after `if` or `while`.
pub(super) fn is_condition(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(e) => is_condition(&e.left) || is_condition(&e.right),
        other => matches!(other, Expr::Let(_)),
    }
}

/// How often tokens declare a label.
fn declarations(tokens: &TokenStream, label: &syn::Lifetime) -> usize {
    let mut count = 0;
    each_list(tokens.clone(), &mut |list| {
        let declares = |three: &&[TokenTree]| {
            is_punct(three.first(), '\'')
                && label.ident == three[1].to_string()
                && is_punct(three.last(), ':')
        };
        count += list.windows(3).filter(declares).count();
    });
    count
}

impl Emitter<'_, '_> {
    /// Notes that what is being written must not stay in the input of a macro.
    pub(super) fn leak(&mut self) {
        self.changes += 1;
        self.definitions.iter_mut().for_each(|definitions| definitions.leaked = true);
    }

    /// Rewrites an expression. If that leaks, it is rewritten again and hidden whole.
    pub(super) fn hide_leaks(&mut self, expr: &mut Expr, write: impl Fn(&mut Self, &mut Expr)) {
        let Some(definitions) = self.definitions.as_mut().filter(|_| !is_condition(expr)) else {
            return write(self, expr);
        };
        let leaked = std::mem::take(&mut definitions.leaked);
        let Definitions { hidden, shown, intact, checks, .. } = definitions;
        let before = (hidden.len(), shown.len(), intact.len(), checks.len());
        let others = (self.preludes.len(), self.repeated_calls.len(), self.written_calls.len());
        let marked = expr.clone();
        write(self, expr);
        let definitions = self.definitions.as_mut().expect("writing restores them");
        if std::mem::replace(&mut definitions.leaked, leaked) {
            definitions.hidden.truncate(before.0);
            definitions.shown.truncate(before.1);
            definitions.intact.truncate(before.2);
            definitions.checks.truncate(before.3);
            self.preludes.truncate(others.0);
            self.repeated_calls.truncate(others.1);
            self.written_calls.truncate(others.2);
            *expr = marked;
            self.hide(expr, Claim::None, write);
        }
    }

    /// Rewrites an expression, and in the input of a macro hides the result.
    pub(super) fn hide(
        &mut self,
        expr: &mut Expr,
        claim: Claim,
        write: impl FnOnce(&mut Self, &mut Expr),
    ) {
        let Some(mut definitions) = self.definitions.take() else { return write(self, expr) };
        let mut marked = expr.clone();
        let claim = if claim == Claim::None { self.claim_of(&mut marked) } else { claim };
        let (base, span) = match self.site_of(&mut marked) {
            Some((_, site, span)) => (unraw(&self.names.handles[site.var]), span),
            None => ("value".to_owned(), self.analysis.body.origin(&marked)),
        };
        let parameters = self.free_names(&mut marked, definitions.call);
        definitions.checks.extend(self.refuse_unpassed(&mut marked, &parameters, definitions.call));
        let (before, first_precise) =
            (std::mem::take(&mut self.preludes), self.precise_closures.len());
        let outer = std::mem::replace(&mut self.in_hidden, true);
        write(self, expr);
        let preludes = std::mem::replace(&mut self.preludes, before);
        let is_block = !preludes.is_empty();
        if is_block && places::is_place(&mut marked) {
            // A block would copy it.
            let message = "#[explicit_fsm] cannot give a macro this place, whose index has another macro: bind the index with `let` first";
            definitions.checks.push(refusal(span, message));
        }
        let written = match is_block {
            true => in_front(preludes, marks::take(expr), &self.analysis.body),
            false => marks::take(expr),
        };
        self.in_hidden = outer;
        let edition = self.older_edition(&mut marked, first_precise).unwrap_or_else(|error| {
            definitions.checks.push(refusal(error.span(), error));
            None
        });
        let name = self.hidden_names.numbered(&format!("held_{base}"));
        let options = self.analysis.body.options;
        let (mut name, mut key) = (item_name(&name, options), None);
        if definitions.may_declare {
            key = Some(std::mem::replace(&mut name, unimportable(edition, options)));
        }
        // A panic in the expression is reported at this call, if the call has the user's span.
        let caller = match &marked {
            Expr::MethodCall(call) => call.method.span(),
            _ => span,
        };
        name.set_span(caller);
        *expr = Expr::Verbatim(quote_spanned!(caller=> #name!(#key #(#parameters),*)));
        name.set_span(at(span));
        let mut hidden = Hidden {
            name,
            key,
            parameters,
            marked,
            claim,
            is_block,
            edition,
            written: written.into_token_stream(),
            probes: TokenStream::new(),
            unchecked: Probes::default(),
        };
        self.add_check(&mut hidden, definitions.call);
        definitions.hidden.push(hidden);
        self.definitions = Some(definitions);
        self.changes += 1;
    }

    /// A format string or a label in a hidden expression cannot be passed what the input of `call` declares.
    fn refuse_unpassed(
        &self,
        expr: &mut Expr,
        parameters: &[Ident],
        call: usize,
    ) -> Option<TokenStream> {
        let (body, mut found) = (&self.analysis.body, None);
        let (call, inside) = (&body.macros[call], expr.to_token_stream());
        marks::descend(expr, &mut |part| {
            if let Expr::Break(syn::ExprBreak { label: Some(label), .. })
            | Expr::Continue(syn::ExprContinue { label: Some(label), .. }) = part
                && declarations(&call.original.tokens, label) > declarations(&inside, label)
            {
                found = Some(label.span());
            } else if let Some(Mark::Macro(id)) = Mark::of(part) {
                let shown = marks::inside(part).into_iter().zip(&body.macros[id].roles);
                for (variable, _) in
                    shown.filter(|(_, role)| matches!(role, Role::Shown | Role::Appended))
                {
                    let Some((_, site, span)) = self.site_of(variable) else { continue };
                    let is_passed = parameters
                        .iter()
                        .any(|name| unraw(name) == unraw(&body.vars[site.var].ident));
                    found = found.or((is_passed && site.var >= call.first_var).then_some(span));
                }
            }
            true
        });
        let message = "#[explicit_fsm] cannot pass on this name, which the input of a macro declares: format it as an argument, or move the code out of the macro";
        Some(refusal(found?, message))
    }

    /// The names of values in an expression that it does not declare, nor the expansion outside the input of `call`.
    fn free_names(&self, expr: &mut Expr, call: usize) -> Vec<Ident> {
        struct Finder<'e, 'a, 'o> {
            emitter: &'e Emitter<'a, 'o>,
            used: Vec<Ident>,
            bound: Vec<VarId>,
            first_in_input: VarId,
        }

        impl VisitMut for Finder<'_, '_, '_> {
            fn visit_expr_mut(&mut self, expr: &mut Expr) {
                let (emitter, mut is_in_input) = (self.emitter, false);
                let name = match (Mark::of(expr), marks::ident_of(expr)) {
                    (Some(Mark::Site(site)), Some(mark)) => {
                        let var = emitter.analysis.flow.sites[site].var;
                        let is_plain = emitter.access(var) == Access::Stack
                            && emitter.analysis.storage.index(var).is_none()
                            && !self.bound.contains(&var);
                        is_in_input = var >= self.first_in_input
                            && emitter.analysis.body.vars[var].kind == Kind::Named;
                        is_plain.then(|| emitter.own_name(var, Some(mark.span())))
                    }
                    (_, Some(name)) if Mark::read(name).is_none() => Some(name.clone()),
                    _ => None,
                };
                let is_new = |name: &Ident| !self.used.iter().any(|used| is_same(used, name));
                let is_users = |name: &Ident| {
                    is_in_input || hygiene(name.span()) != hygiene(Span::mixed_site())
                };
                self.used.extend(name.filter(|name| is_new(name) && is_users(name)));
                visit_mut::visit_expr_mut(self, expr);
            }

            fn visit_pat_mut(&mut self, pat: &mut syn::Pat) {
                each_ident(pat, &mut |name| {
                    self.bound.extend(var_of(name));
                });
                visit_mut::visit_pat_mut(self, pat);
            }

            fn visit_item_mut(&mut self, _: &mut syn::Item) {}
        }

        let first_in_input = self.analysis.body.macros[call].first_var;
        let mut finder =
            Finder { emitter: self, used: Vec::new(), bound: Vec::new(), first_in_input };
        finder.visit_expr_mut(expr);
        finder.used
    }

    /// Writes a macro call, and adds what it needs to the statements in front of it.
    pub(super) fn with_definitions(
        &mut self,
        id: usize,
        write: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        if self.definitions.is_some() {
            return write(self);
        }
        let body = &self.analysis.body;
        let may_declare = self.position.statement == Some(Mark::Macro(id))
            && !body.is_confirmed(id)
            && !body.options.origins;
        self.definitions = Some(Definitions { call: id, may_declare, ..Definitions::default() });
        let call = write(self);
        let (fsm, definitions) = (&self.names.fsm, self.definitions.take().unwrap_or_default());
        assert!(!definitions.leaked, "each expression in the input of a macro can be hidden");
        let hidden = || definitions.hidden.iter();
        if !definitions.hidden.is_empty() {
            let probes = hidden().map(|each| &each.probes);
            let macros = define(hidden().map(|each| (each, each.written.clone())), body);
            self.preludes.push(quote!(#(#probes)* #macros));
        }
        self.preludes.extend(definitions.checks.clone());
        let shown = definitions.shown.iter();
        self.preludes.extend(shown.map(|(name, _, place)| quote!(#fsm::show!(#name = #place);)));
        self.written_calls.push(WrittenCall {
            id,
            call: call.clone(),
            by_name: false,
            is_block: false,
            definitions,
        });
        call
    }
}
