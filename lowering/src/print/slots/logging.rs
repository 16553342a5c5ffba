//! Has rustc confirm that a logging macro uses its arguments, where that decides what a closure takes.

use super::Emitter;
use crate::ir::marks::{self, Mark};
use crate::passes::flow::{Capture, How, Site};
use crate::print::alike::with_items;
use crate::syntax::tokens::located;
use quote::quote_spanned;
use syn::Expr;

impl Emitter<'_, '_> {
    pub(super) fn confirm_logging(&mut self, closure: &mut Expr, capture: &Capture) {
        let (body, sites) = (&self.analysis.body, &self.analysis.flow.sites);
        let moves = marks::is_move(closure);
        let takes = |how: How| how == How::Move || moves && !how.is_partial();
        let is_whole = |site: &Site| !site.in_macro && site.path.is_empty() && takes(site.how);
        // rustc alone drops a variable whose scope has no await point.
        if capture.taken.is_none_or(|site| sites[site].node.is_none())
            || capture.called
            || capture.uses.iter().any(|&site| is_whole(&sites[site]))
        {
            return;
        }
        marks::descend(closure, &mut |call| {
            let id = match Mark::of(call) {
                Some(Mark::Macro(id)) if body.macros[id].logs => id,
                _ => return true,
            };
            let syn::Macro { path, bang_token, .. } = &body.macros[id].original;
            marks::descend(call, &mut |part| {
                if let Some(Mark::Site(site)) = Mark::of(part)
                    && sites[site].var == capture.var
                {
                    let fsm = located(&self.names.fsm, bang_token.span);
                    let check = quote_spanned!(fsm.span()=> #fsm::logs!(#path););
                    let check = with_items(&sites[site], check);
                    self.logging.entry(check.to_string()).or_insert(check);
                }
                true
            });
            true
        });
    }
}
