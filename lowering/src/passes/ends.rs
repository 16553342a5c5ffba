//! Tells which edition's rule ends the temporaries of a block's tail and of an `if let`.
//!
//! rustc asks the span of the whole block or `if`, which it joins from the first and the last token.
//! Where a macro took those two from different editions, the result depends on how they were passed.

use crate::ir::body::Body;
use crate::syntax::flips;
use crate::syntax::options::Edition;
use proc_macro2::Span;
use syn::Expr;

/// The first and the last token of a block or an `if`.
#[derive(Clone, Copy)]
pub struct Ends(Span, Span);

impl Ends {
    /// `before` is the block's label or its `unsafe`.
    pub fn of_block(before: Option<Span>, block: &syn::Block) -> Self {
        let braces = block.brace_token.span;
        Self(before.unwrap_or(braces.open()), braces.close())
    }

    pub fn of_if(branch: &syn::ExprIf) -> Self {
        let last = match branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise) {
            Some(Expr::If(next)) => Self::of_if(next).1,
            Some(Expr::Block(e)) => e.block.brace_token.span.close(),
            _ => branch.then_branch.brace_token.span.close(),
        };
        Self(branch.if_token.span, last)
    }

    /// For a condition whose temporaries drop alike in every edition.
    pub fn at(token: Span) -> Self {
        Self(token, token)
    }

    /// Whether temporaries drop early, as they do since edition 2024.
    pub fn drop_early(self, body: &Body) -> bool {
        let are_new =
            [self.0, self.1].into_iter().all(|end| body.options.edition_at(end) == Edition::E2024);
        flips::decide_for(flips::Kind::Edition, || (self.0.start(), self.1.start()), are_new)
    }

    /// Refuses the function if the answer of [`Self::drop_early`] may be wrong.
    pub fn require_one_edition(self, body: &mut Body) {
        if Self::at(self.0).drop_early(body) != Self::at(self.1).drop_early(body) {
            let message = "#[explicit_fsm] cannot tell when the temporaries of this expression drop, as a macro joined it from tokens of two editions: bind them with `let` first";
            body.refuse(self.0, message);
        }
    }
}

/// The block of a block expression, and its ends.
pub fn block_of(expr: &mut Expr) -> Option<(&mut syn::Block, Ends)> {
    let (before, block) = match expr {
        Expr::Block(e) => (e.label.as_ref().map(|label| label.name.ident.span()), &mut e.block),
        Expr::Unsafe(e) => (Some(e.unsafe_token.span), &mut e.block),
        _ => return None,
    };
    let ends = Ends::of_block(before, block);
    Some((block, ends))
}
