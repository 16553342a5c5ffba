//! Labels each loop and block that awaits, so that its jumps can be found once it has been cut.

use super::Resolver;
use crate::ir::body::{Body, Piece};
use crate::ir::marks::{Mark, awaits};
use crate::passes::ends::block_of;
use crate::syntax::flips;
use crate::syntax::tokens::{each_list, is_punct, unraw};
use proc_macro2::{Ident, Span, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Lifetime};

impl Resolver<'_, '_> {
    /// Gives a loop or a labelled block that awaits a label of its own, and aims its jumps at that.
    pub(super) fn label(&mut self, expr: &mut Expr) {
        if self.depth > 0 || !awaits(expr) {
            return;
        }
        if let Some((block, ends)) = block_of(expr)
            && let Some(syn::Stmt::Expr(_, None)) = block.stmts.last()
        {
            ends.require_one_edition(self.body);
        }
        let (label, block, is_loop) = match expr {
            Expr::Loop(e) => (&mut e.label, &mut e.body, true),
            Expr::While(e) => (&mut e.label, &mut e.body, true),
            Expr::ForLoop(e) => (&mut e.label, &mut e.body, true),
            Expr::Block(e) if e.label.is_some() => (&mut e.label, &mut e.block, false),
            _ => return,
        };
        let old = label.take().map(|label| label.name);
        let base =
            old.as_ref().map_or("exit".to_owned(), |name| format!("{}_exit", unraw(&name.ident)));
        let mut new =
            Lifetime { apostrophe: Span::mixed_site(), ident: self.body.names.fresh(&base) };
        // A block has the edition of its label.
        if let Some(old) = old.as_ref().filter(|_| !is_loop) {
            new.set_span(old.ident.span());
        }
        let mut jumps =
            Jumps { old, new: new.clone(), innermost: is_loop, in_macro: None, body: self.body };
        jumps.visit_block_mut(block);
        *label = Some(syn::Label { name: new, colon_token: syn::token::Colon::default() });
        if let Expr::While(e) = expr {
            jumps.visit_expr_mut(&mut e.cond);
        }
    }
}

/// Aims the jumps out of one loop or block at its new label.
struct Jumps<'b, 'o> {
    body: &'b mut Body<'o>,
    /// Inside the input of a macro: whether nothing is known of it, and whether it awaits.
    in_macro: Option<(bool, bool)>,
    old: Option<Lifetime>,
    new: Lifetime,
    /// Whether a jump without a label means this loop.
    innermost: bool,
}

impl Jumps<'_, '_> {
    fn is_old(&self, label: &Ident) -> bool {
        self.old.as_ref().is_some_and(|old| {
            unraw(&old.ident) == unraw(label)
                && self.body.options.namespace_at(old.ident.span())
                    == self.body.options.namespace_at(label.span())
        })
    }

    /// Refuses tokens that are the old label, as a jump that a macro writes cannot be aimed anew.
    fn refuse_label(&mut self, quote: &TokenTree, name: &TokenTree) {
        if let TokenTree::Ident(name) = name
            && is_punct(Some(quote), '\'')
            && self.is_old(name)
        {
            let message = "#[explicit_fsm] cannot let a macro jump to the label of a loop or a block that awaits: have the macro give a value, and jump after it";
            self.body.refuse(name.span(), message);
        }
    }

    fn refuse_label_in_input(&mut self, id: usize) {
        let template = std::mem::take(&mut self.body.macros[id].template);
        let is_comma =
            |piece: &Piece| matches!(piece, Piece::Token(token) if is_punct(Some(token), ','));
        for argument in template.split(is_comma) {
            if let [Piece::Token(quote), Piece::Token(name)] = argument {
                self.refuse_label(quote, name);
            }
        }
        self.body.macros[id].template = template;
    }
}

impl VisitMut for Jumps<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(mark @ (Mark::Macro(id) | Mark::AwaitingMacro(id))) = Mark::of(expr) {
            self.refuse_label_in_input(id);
            let (outer, (foreign, awaits)) = (self.in_macro, self.in_macro.unwrap_or_default());
            self.in_macro = Some((
                foreign || self.body.macros[id].foreign,
                awaits || mark == Mark::AwaitingMacro(id),
            ));
            visit_mut::visit_expr_mut(self, expr);
            return self.in_macro = outer;
        }
        let (label, block, is_loop) = match expr {
            Expr::Break(syn::ExprBreak {
                label, break_token: syn::token::Break { span }, ..
            })
            | Expr::Continue(syn::ExprContinue {
                label,
                continue_token: syn::token::Continue { span },
                ..
            }) => {
                let is_ours =
                    label.as_ref().map_or(self.innermost, |label| self.is_old(&label.ident));
                if flips::decide(flips::Kind::Jump, is_ours) {
                    match self.in_macro {
                        Some((_, true)) => self.body.refuse(*span, "#[explicit_fsm] cannot jump out of a macro that awaits: have the macro give a value, and jump after it"),
                        Some((true, _)) if label.is_none() => self.body.refuse(*span, "#[explicit_fsm] cannot tell which loop this means, as the macro may have one of its own: label the loop, and name the label here"),
                        _ => {}
                    }
                    *label = Some(self.new.clone());
                }
                return visit_mut::visit_expr_mut(self, expr);
            }
            Expr::Closure(_) | Expr::Async(_) => return,
            Expr::Loop(e) => (&e.label, &mut e.body, true),
            Expr::Block(e) => (&e.label, &mut e.block, false),
            // The label of a `while` is in scope in its condition too.
            Expr::While(e) => {
                if !e.label.as_ref().is_some_and(|label| self.is_old(&label.name.ident)) {
                    self.visit_expr_mut(&mut e.cond);
                }
                (&e.label, &mut e.body, true)
            }
            Expr::ForLoop(e) => {
                self.visit_expr_mut(&mut e.expr);
                (&e.label, &mut e.body, true)
            }
            _ => return visit_mut::visit_expr_mut(self, expr),
        };
        let old = self
            .old
            .clone()
            .filter(|_| !label.as_ref().is_some_and(|label| self.is_old(&label.name.ident)));
        let mut inner = Jumps {
            old,
            new: self.new.clone(),
            innermost: self.innermost && !is_loop,
            in_macro: self.in_macro,
            body: self.body,
        };
        if inner.old.is_some() || inner.innermost {
            inner.visit_block_mut(block);
        }
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        let syn::Item::Macro(definition) = item else { return };
        each_list(definition.mac.tokens.clone(), &mut |list| {
            for tokens in list.windows(3) {
                if matches!(&tokens[0], TokenTree::Ident(word) if word == "break" || word == "continue")
                {
                    self.refuse_label(&tokens[1], &tokens[2]);
                }
            }
        });
    }
}
