//! Ends the temporaries that have no slot, such as a borrowed constant that rustc does not promote.
//! They lie on the stack of `poll`. The step function's own borrow check keeps them out of slots, but
//! not through a probed call, whose result has no lifetime in common with its arguments.
//!
//! ```text
//! let a = &[X]; b.c(a).await   =>   let a = &[X]; let future = b.c(a); a = &[X]; future.await
//! let (a, b) = (&[X], c);      =>   let (a, b) = identity((&[X], c));
//! ```

use super::Checker;
use crate::ir::Stmt;
use crate::ir::marks::{self, Mark, take};
use crate::ir::patterns::{Binding, bindings, guarded};
use crate::ir::places::{self, Constant};
use crate::passes::flow::{How, Site};
use crate::passes::storage::Home;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Pat};

pub fn awaits(stmt: &mut Stmt) -> bool {
    matches!(stmt, Stmt::Await(..)) || stmt.parts().1.into_iter().flatten().any(awaits)
}

fn contains(expr: &mut Expr, wanted: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    marks::descend(expr, &mut |part| {
        found |= wanted(part);
        !found
    });
    found
}

/// Whether a `let` may extend a temporary of this initialiser.
pub fn may_extend(value: &mut Expr) -> bool {
    contains(value, |part| {
        matches!(part, Expr::Reference(_) | Expr::RawAddr(_))
            || matches!(Mark::of(part), Some(Mark::Macro(_)))
    })
}

/// The names that some patterns bind.
pub fn bound_by<'p>(pats: impl IntoIterator<Item = &'p mut Pat>) -> Vec<Binding> {
    pats.into_iter().flat_map(|pat| bindings(guarded(pat).0)).collect()
}

impl Checker<'_, '_> {
    /// Whether the arm that binds these names has a probed call.
    pub(super) fn may_escape(&self, bound: &[Binding]) -> bool {
        let (flow, storage) = (&self.analysis.flow, &self.analysis.storage);
        let births = flow.births.iter().filter(|birth| bound.iter().any(|b| b.var == birth.1));
        let arms = Vec::from_iter(births.map(|birth| birth.0));
        let is_probed = |site: &Site| {
            (site.how == How::Bind || site.how == How::Call && site.last)
                && storage.home(site.arm, site.var) == Home::Slot
        };
        flow.sites.iter().filter(|site| arms.is_empty() || arms.contains(&site.arm)).any(is_probed)
    }

    /// An expression that borrows temporaries as this one does, and can be evaluated anywhere.
    /// Assigned to the variable at an await point, it lets them be used until then and no longer.
    pub(super) fn repeatable(&self, value: &mut Expr) -> Option<TokenStream> {
        let fsm = &self.names.fsm;
        if let Some(Mark::Macro(id)) = Mark::of(value) {
            let call = &self.analysis.body.macros[id];
            let is_format =
                crate::passes::resolve::macros::name_of(&call.original).0 == "format_args";
            let span = crate::print::slots::at(syn::spanned::Spanned::span(&call.original.path));
            // The result of a call is never promoted, and this one lies wholly at the macro's name.
            return (is_format && !call.foreign && !marks::inside(value).is_empty())
                .then(|| quote_spanned!(span=> #fsm::arguments(&(|| ())())));
        }
        let Expr::Reference(borrow) = value else { return None };
        let is_constant = places::constant(places::root(&mut borrow.expr)) == Constant::Evident;
        let is_local = |part: &Expr| Mark::of(part).is_some() || matches!(part, Expr::Closure(_));
        (is_constant && !contains(value, is_local)).then(|| value.to_token_stream())
    }

    /// Writes what is matched so that its temporaries end before the names are bound.
    pub(super) fn confined(
        &mut self,
        mut value: Expr,
        ty: Option<&syn::Type>,
        bound: &[Binding],
    ) -> Expr {
        let (fsm, name) = (&self.names.fsm, self.names.local("confined"));
        let confine = |value: Expr, ty: Option<&syn::Type>| {
            let ty = ty.into_iter();
            Expr::Verbatim(quote!(({ let #name = #fsm::identity #(::<#ty>)*(#value); #name })))
        };
        let by_ref = bound.iter().filter_map(|binding| binding.by_ref).max();
        let is_place = places::is_place(&mut value);
        let root = places::root(&mut value);
        let is_constant = places::constant(root) == Constant::Evident;
        let is_borrow = matches!(root, Expr::Reference(_));
        let is_named = self.variable(root).is_some() || matches!(root, Expr::Path(_));
        let mut value = self.place(value);
        let root = places::root(&mut value);
        match by_ref {
            _ if is_place && is_borrow => *root = confine(take(root), None),
            Some(mutable) if is_constant => {
                let borrow = confine(marks::borrow(take(root), mutable), None);
                *root = Expr::Verbatim(quote!((*#borrow)));
            }
            _ if is_place || is_named => {}
            _ => return confine(value, ty),
        }
        value
    }
}
