//! Chooses the edition of a hidden expression. All that a local macro expands to has that of its definition.

use super::Emitter;
use super::hiding::is_condition;
use crate::ir::marks::Mark;
use crate::passes::Analysis;
use crate::passes::resolve::macros::name_of;
use crate::print::alike::may_leave_temporaries;
use crate::syntax::options::Edition;
use crate::syntax::tokens::{hygiene, is_punct};
use proc_macro2::{Span, TokenTree};
use syn::Expr;
use syn::visit_mut::{self, VisitMut};

/// Finds the code whose meaning depends on the edition.
struct Finder<'a> {
    analysis: &'a Analysis<'a>,
    /// The closures that are written so that they capture the same in every edition.
    precise: &'a [usize],
    /// Where temporaries drop at another moment in 2024.
    drops: Vec<Span>,
    /// Where something else changed after 2018.
    changed: Option<Span>,
}

impl Finder<'_> {
    fn changed_after_2018(&self, expr: &Expr) -> bool {
        let Analysis { body, flow, .. } = self.analysis;
        match (Mark::of(expr), expr) {
            (Some(Mark::Closure(id)), _) => {
                let mut uses = flow.captures[id].iter().flat_map(|capture| &capture.uses);
                !self.precise.contains(&id)
                    && uses.any(|&site| {
                        !flow.sites[site].path.is_empty() || flow.sites[site].how.is_partial()
                    })
            }
            // A lone message was not a format string.
            (Some(Mark::Macro(id)), _) => {
                let call = &body.macros[id].original;
                let tokens = call.tokens.clone().into_iter();
                let last = tokens.filter(|token| !is_punct(Some(token), ',')).last();
                matches!(&*name_of(call).0, "panic" | "assert" | "debug_assert" | "unreachable")
                    && matches!(last, Some(TokenTree::Literal(text)) if text.to_string().contains(['{', '}']))
            }
            (_, Expr::MethodCall(call)) => call.method == "into_iter",
            _ => false,
        }
    }
}

impl VisitMut for Finder<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if self.changed_after_2018(expr) {
            self.changed = Some(self.analysis.body.origin(expr));
        }
        match expr {
            Expr::If(e) if is_condition(&e.cond) => self.drops.push(e.if_token.span),
            // The temporaries of its tail have no variable to outlast.
            Expr::Closure(e) => {
                if let Expr::Block(inner) = &mut *e.body
                    && let [syn::Stmt::Expr(tail, None)] = &mut inner.block.stmts[..]
                {
                    return self.visit_expr_mut(tail);
                }
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if let Some(syn::Stmt::Expr(tail, None)) = block.stmts.last_mut()
            && may_leave_temporaries(tail, &self.analysis.body)
        {
            self.drops.push(block.brace_token.span.join());
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

impl Emitter<'_, '_> {
    /// A token of an expression that is older than edition 2024, and so must give its edition to all of it.
    /// The precise closures from `first_precise` on are in it, and need a later edition than 2018.
    pub(super) fn older_edition(
        &self,
        expr: &mut Expr,
        first_precise: usize,
    ) -> syn::Result<Option<Span>> {
        let (body, precise) = (&self.analysis.body, &self.precise_closures[first_precise..]);
        let mut finder =
            Finder { analysis: self.analysis, precise, drops: Vec::new(), changed: None };
        finder.visit_expr_mut(expr);
        if let Some(span) = finder.changed.filter(|_| !precise.is_empty()) {
            let message = "#[explicit_fsm] cannot keep edition 2018 for this beside a closure that borrows a held value: bind the macro's argument with `let` first";
            return Err(syn::Error::new(span, message));
        }
        let is_older = |&span: &Span| {
            hygiene(span) != hygiene(Span::call_site())
                && body.options.edition_at(span) < Edition::E2024
        };
        let start = precise.is_empty().then(|| body.origin(expr));
        Ok(finder.drops.into_iter().chain(start).find(is_older))
    }
}
