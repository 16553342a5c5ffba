//! Splits expressions that name a place before they await: indexing, and `+=` and its relatives.

use super::Splitter;
use super::operands::Owner;
use crate::ir::Stmt;
use crate::marks::{self, Mark, VarId, awaits, take};
use crate::places::{self, Constant, Usage, constant, indices, is_place, overlap};
use syn::Expr;
use syn::spanned::Spanned;

impl Splitter<'_, '_> {
    /// A place that is read after the await would show a change that a copy made before it does not.
    pub(super) fn refuse_changed_copy<'e>(
        &mut self,
        place: &mut Expr,
        usage: Usage,
        later: impl Iterator<Item = &'e mut Expr>,
    ) {
        let (steps, indexed) = places::steps(place);
        let root = places::root(place);
        let (start, mut itself, mut behind) = (Mark::of(root), false, false);
        if let Some(Mark::Var(var)) = start {
            let mut is_used = false;
            for operand in later {
                self.refuse_assignment(var, operand);
                marks::descend(operand, &mut |part| {
                    let is_same = is_place(part) && Mark::of(places::root(part)) == start;
                    is_used |= is_same && overlap(&places::steps(part).0, &steps);
                    !is_same
                });
            }
            let declared = &self.body.vars[var];
            let writes_through = is_used && declared.reference != Some(false);
            itself =
                is_used && declared.mutable || writes_through && (indexed || !steps.is_empty());
            behind = writes_through && usage == Usage::Receiver;
        } else if let Expr::Path(path) = root {
            // It may be a `static mut`.
            let name =
                path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
            itself = start.is_none()
                && self.body.names.has("unsafe")
                && !name.contains(char::is_lowercase);
        }
        for (asks, question) in [(itself, "read_late"), (behind, "read_late_behind")] {
            if asks && !awaits(place) {
                let span = place.span();
                let fsm = syn::Ident::new(&self.body.fsm.to_string(), span);
                let question = syn::Ident::new(question, span);
                self.out.push(Stmt::Ghost(syn::parse_quote_spanned!(span=> #fsm::identity::<()>(#fsm::ask(&raw const #place).#question()))));
            }
        }
    }

    /// A place that starts at `var` is found after `later`, which must not point `var` elsewhere.
    fn refuse_assignment(&mut self, var: VarId, later: &mut Expr) {
        let is_var = |place: &Expr| Mark::of(place) == Some(Mark::Var(var));
        if marks::any(
            |finder| finder.visit_expr_mut(later),
            |part| matches!(part, Expr::Assign(e) if is_var(&e.left)),
        ) {
            let message = "#[explicit_fsm] cannot let this assign to a variable that an earlier operand uses: bind the awaited value with `let` first";
            self.body.refuse(later.span(), message);
        }
    }

    /// Writes a place up to its last await.
    pub(super) fn place(&mut self, place: &mut Expr) {
        let awaiting = indices(place).into_iter().rposition(awaits);
        let root = places::root(place);
        if let (Some(Mark::Temp), [_, value]) = (Mark::of(root), &mut marks::inside(root)[..]) {
            if awaits(value) {
                **value = self.rest(take(value));
            }
        } else if awaits(root) {
            *root = self.rest(take(root));
        }
        let Some(last) = awaiting else { return };
        if last > 0 {
            let message = "#[explicit_fsm] cannot index twice when the second index awaits: bind the awaited value with `let` first";
            self.body.refuse(place.span(), message);
        }
        let mut bare = take(places::root(place));
        self.hold_place(&mut bare, true);
        self.fill_first(&mut bare);
        *places::root(place) = bare;
        let (start, index) = (Mark::of(places::root(place)), indices(place).swap_remove(last));
        if let Some(Mark::Var(var)) = start {
            self.refuse_assignment(var, index);
        }
        *index = self.rest(take(index));
    }

    /// `left += right` evaluates `right` first for primitive types, and `left` first for others.
    pub(super) fn compound(&mut self, mut e: syn::ExprBinary) -> Expr {
        let (steps, indexed) = places::steps(&mut e.left);
        // Finding the place runs no code if it is a variable, or a field behind a reference.
        let is_direct = !indexed
            && match Mark::of(places::root(&mut e.left)) {
                Some(Mark::Var(var)) => {
                    steps.len() <= usize::from(self.body.vars[var].reference.is_some())
                }
                _ => false,
            };
        if awaits(&mut e.left) {
            if constant(&e.right) != Constant::Evident && !is_apart(&mut e.right, &mut e.left) {
                let message = "#[explicit_fsm] cannot await on the left of this operator: bind the awaited value with `let` first";
                self.body.refuse(e.op.span(), message);
            }
            self.place(&mut e.left);
            return Expr::Binary(e);
        }
        if is_direct {
            *e.right = self.rest(take(&mut e.right));
            return Expr::Binary(e);
        }
        let (order, origin) = (self.body.new_type(), self.body.origin(&e.left));
        let target = self.operand("target", origin);
        self.body.vars[target].reference = Some(true);
        let (left, right_first) =
            (take(&mut e.left), marks::method(Mark::Type(order).expr(origin), "right_first", []));
        let left_type = self.body.new_type();
        let ghost_left = Mark::Ghost(left_type).expr(origin);
        // Each order has temporaries of its own, as they drop in the order of their creation.
        let fill = |this: &mut Self| {
            let mut left = left.clone();
            this.hold_place(&mut left, true);
            let left = Mark::Typed(left_type).around([marks::borrow(left, true)], origin);
            marks::assign(this.body.place(target), left)
        };
        let first = fill(self);
        self.out.push(Stmt::Run(syn::parse_quote!(if !#right_first { #first; })));
        let ghost_right = self.typed(&mut e.right);
        let right = self.rest(take(&mut e.right));
        let right = self.store("operand", right, origin, Owner::Expression);
        let (fsm, order) = (&self.body.fsm, Mark::Type(order).expr(origin));
        self.out.push(Stmt::Ghost(
            syn::parse_quote!(#order.is(#fsm::ask(&(#ghost_left, #ghost_right)).order())),
        ));
        let last = fill(self);
        self.out.push(Stmt::Run(syn::parse_quote!(if #right_first { #last; })));
        (*e.left, *e.right) =
            (marks::deref(self.body.operand(target), origin), self.body.operand(right));
        Expr::Binary(e)
    }
}

/// Whether `right` is a variable, or a field of one, that evaluating `left` cannot change.
fn is_apart(right: &mut Expr, left: &mut Expr) -> bool {
    let (steps, indexed) = places::steps(right);
    let start @ Some(Mark::Var(_)) = Mark::of(places::root(right)) else { return false };
    let mut is_used = false;
    marks::descend(left, &mut |part| {
        is_used |= Mark::of(part) == start;
        true
    });
    !is_used && !indexed && !steps.contains(&places::Step::Deref)
}
