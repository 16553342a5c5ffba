//! Has rustc confirm that a callee which is spelled as a function is no variant. In a `let`, a variant
//! would keep the temporaries that its arguments borrow, and the lowering has given those no slots.
//!
//! ```text
//! let _ = T::f(&g());   =>   let token = ..; let _ = T::f(&(stays(&token), g()).1); drop(token);
//! ```

use super::Checker;
use crate::ir::marks::{self, take};
use crate::passes::split::each_doubtful_temporary;
use crate::print::alike::at;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Expr, parse_quote_spanned};

impl Checker<'_, '_> {
    /// Ties the temporaries in the value of a `let` to a token, and returns the statement that ends it.
    pub(super) fn not_extended(&mut self, value: &mut Expr) -> Option<TokenStream> {
        let (fsm, name) = (&self.names.fsm, self.names.local("temporary_that_needs_a_let"));
        let token = Ident::new(&name.to_string(), self.analysis.body.origin(value));
        let mut is_tied = false;
        each_doubtful_temporary(value, &mut |root| {
            let (span, value) = (at(self.analysis.body.origin(root)), take(root));
            let stays: Expr = parse_quote_spanned!(span=> #fsm::stays(&#token));
            let mut field: syn::ExprField = parse_quote_spanned!(span=> pair.1);
            *field.base = marks::tuple([stays, value]);
            (*root, is_tied) = (Expr::Field(field), true);
        });
        let mutable = syn::Token![mut](token.span());
        self.preludes.extend(is_tied.then(|| quote!(let #mutable #token = #fsm::HasSlot;)));
        is_tied.then(|| quote!(#fsm::drop(#token);))
    }
}
