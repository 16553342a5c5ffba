//! Indexes ahead, where a place with an index in it is used after an await.
//!
//! The method that is called decides between `Index` and `IndexMut`, and the attribute cannot know
//! it. A place that is only read is borrowed ahead. Any other has its bounds checked ahead and is
//! found again afterwards, for types of which rustc confirms that nobody can tell.
//!
//! ```text
//! map[&k].get(f().await)      =>   element = &map[&k]; await f(); (*element).get(output)
//! rows[i()].push(f().await)   =>   index = i(); let _ = &rows[index]; await f(); rows[index].push(output)
//! ```

use super::Splitter;
use crate::ir::marks::{self, Mark, awaits, take};
use crate::ir::places::{self, indices};
use crate::ir::{Dest, Stmt};
use syn::spanned::Spanned;
use syn::{Expr, parse_quote_spanned};

/// A place without the steps after its last index.
fn element(place: &mut Expr) -> Option<&mut Expr> {
    match place {
        Expr::Index(_) => Some(place),
        _ => element(places::base(place)?),
    }
}

impl Splitter<'_, '_> {
    /// Evaluates each index of a place whose root has been evaluated.
    pub(super) fn index_ahead(&mut self, place: &mut Expr) {
        let Some(element) = element(place) else { return };
        if !self.is_only_read(element) {
            return self.check_ahead(element);
        }
        let origin = self.body.origin(element);
        if awaits(element) {
            self.place(element);
        }
        self.hold_place(element, false);
        let temp = self.temp("element", origin);
        self.body.vars[temp].reference = Some(false);
        self.deliver(marks::borrow(take(element), false), Dest::Var(temp));
        *element = marks::paren(marks::deref(self.body.place(temp), origin));
    }

    /// Whether a place is unlikely to be changed. If it is, a shared borrow of it does not compile.
    fn is_only_read(&self, element: &mut Expr) -> bool {
        let is_key = |index: &mut Expr| match (Mark::of(index), index) {
            (Some(Mark::Var(var)), _) => self.body.vars[var].reference.is_some(),
            (_, Expr::Lit(e)) => matches!(e.lit, syn::Lit::Str(_)),
            (_, other) => matches!(other, Expr::Reference(_)),
        };
        let is_mutable = match Mark::of(places::root(element)) {
            Some(Mark::Var(var)) => {
                self.body.vars[var].reference.unwrap_or(self.body.vars[var].mutable)
            }
            _ => false,
        };
        !is_mutable || indices(element).into_iter().any(is_key)
    }

    /// Checks the bounds of each index, and has rustc confirm that each step can be repeated.
    fn check_ahead(&mut self, place: &mut Expr) {
        let span = place.span();
        let Some(base) = places::base(place) else { return };
        self.check_ahead(base);
        let (base, fsm) = (base.clone(), self.runtime_at(span));
        match place {
            Expr::Paren(_) => {}
            Expr::Index(e) => {
                self.out.push(Stmt::TypeOnly(parse_quote_spanned!(span=> #fsm::repeatable(&raw const #base))));
                let mut index = take(&mut e.index);
if !matches!(index, Expr::Lit(_)) {
                    let origin = self.body.origin(&index);
                    index = self.held_value(index);
                    let temp = self.temp("index", origin);
                    self.deliver(index, Dest::Var(temp));
index = self.body.place(temp);
}
*e.index = parse_quote_spanned!(span=> #fsm::again(&#index));
                let (pat, value) = (Box::new(marks::wildcard()), Box::new(marks::borrow(place.clone(), false)));
                self.out.push(Stmt::Let { pat, value, otherwise: None });
            }
            _ => self.out.push(Stmt::TypeOnly(parse_quote_spanned!(span=> {
                use #fsm::PlainOwner as _;
                #fsm::repeatable(#fsm::owner(&raw const #base).past_pointer().past_pointer().past_pointer().unknown_pointer());
            }))),
        }
    }
}
