//! Splits expressions that name a place before they await, and refuses those where the place may change.

use super::Splitter;
use crate::ir::Stmt;
use crate::ir::body::Body;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, take};
use crate::ir::places::{self, Step, Usage, indices, is_place, overlap};
use syn::Expr;
use syn::spanned::Spanned;

/// Counts the uses of a place in an expression.
#[derive(Default)]
struct Uses {
    all: usize,
    /// Those that are a shared borrow.
    shared: usize,
    /// Those that take the value of the place or of a part, which changes nothing if it is `Copy`.
    copying: usize,
}

impl Uses {
    fn count(&mut self, expr: &mut Expr, place: &mut Expr, body: &Body) {
        let (start, (steps, indexed)) = (Mark::of(places::root(place)), places::steps(place));
        let used_steps = |part: &mut Expr| {
            (is_place(part) && Mark::of(places::root(part)) == start).then(|| places::steps(part).0)
        };
        let overlaps =
            |part: &mut Expr| used_steps(part).is_some_and(|used| overlap(&used, &steps));
        marks::descend(expr, &mut |part| {
            if used_steps(part).is_some() {
                self.all += usize::from(overlaps(part));
                indices(part).into_iter().for_each(|index| self.count(index, place, body));
                return false;
            }
            if let Expr::Reference(syn::ExprReference { mutability: None, expr, .. }) = part {
                self.shared += usize::from(overlaps(expr));
            } else if Mark::of(part).is_none() && !indexed {
                let compares = matches!(part, Expr::Binary(e) if places::is_comparison(e.op));
                for (operand, usage) in places::operands(part, body) {
                    let is_part = used_steps(operand).is_some_and(|used| used.starts_with(&steps));
                    self.copying += usize::from(is_part && (compares || usage == Usage::Value));
                }
            }
            true
        });
    }
}

impl Splitter<'_, '_> {
    /// Whether `later` may change a place if it is `Copy`, and whether it may change what that
    /// points at.
    pub(super) fn may_change(&self, place: &mut Expr, later: &mut [&mut Expr]) -> (bool, bool) {
        let (steps, indexed) = places::steps(place);
        let root = places::root(place);
        match (Mark::of(root), &*root) {
            (Some(Mark::Var(var)), _) => {
                let (declared, mut uses) = (&self.body.vars[var], Uses::default());
                later.iter_mut().for_each(|operand| uses.count(operand, place, self.body));
                let writes_through = declared.reference != Some(false);
                let is_writable =
                    declared.mutable || writes_through && (indexed || !steps.is_empty());
                (
                    is_writable && uses.all > uses.shared + uses.copying,
                    writes_through && uses.all > uses.shared,
                )
            }
            (None, Expr::Path(e)) => {
                // It may be a `static mut`.
                let is_static =
                    |last: &syn::PathSegment| !last.ident.to_string().contains(char::is_lowercase);
                (
                    self.body.names.has("unsafe") && e.path.segments.last().is_some_and(is_static),
                    false,
                )
            }
            _ => (false, false),
        }
    }

    /// A receiver that is read after the await would show a change that a copy made before it does not.
    pub(super) fn refuse_changed_receiver(&mut self, receiver: &mut Expr, later: &mut [&mut Expr]) {
        if !places::steps(receiver).0.is_empty() {
            self.copy_root(receiver, later);
        }
        if let Some(Mark::Var(var)) = Mark::of(places::root(receiver)) {
            let steps = places::steps(receiver).0;
            later.iter_mut().for_each(|operand| self.refuse_assignment(var, Some(&steps), operand));
        }
        self.refuse_repointing(receiver, later);
        let (itself, behind) = self.may_change(receiver, later);
        let pointers = ["read_late_behind", "read_late_behind_two", "read_late_behind_three"];
        let own =
            ["read_late", "read_late_shared", "read_late_shared_two", "read_late_shared_three"];
        let questions = own.iter().filter(|_| itself).chain(pointers.iter().filter(|_| behind));
        questions.for_each(|question| self.ask_about(receiver, question));
    }

    fn ask_about(&mut self, place: &mut Expr, question: &str) {
        if !awaits(place) {
            let span = place.span();
            let fsm = self.runtime_at(span);
            let question = syn::Ident::new(question, span);
            self.out.push(Stmt::TypeOnly(syn::parse_quote_spanned!(span=> #fsm::identity::<()>(#fsm::ask(&raw const #place).#question()))));
        }
    }

    /// A place that starts at `var` is found after `later`, which must not point `var` elsewhere.
    /// Nor may it refill the fields of a `receiver`, which the call may have moved.
    fn refuse_assignment(&mut self, var: VarId, receiver: Option<&[Step]>, later: &mut Expr) {
        let is_var = |place: &Expr| {
            let mut place = place.clone();
            let (steps, indexed) = places::steps(&mut place);
            let refills = |moved| overlap(moved, &steps) && !steps.contains(&Step::Deref);
            Mark::of(places::root(&mut place)) == Some(Mark::Var(var))
                && !indexed
                && (steps.is_empty() || receiver.is_some_and(refills))
        };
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
        let mut bare = take(places::root(place));
        self.hold_place(&mut bare, true);
        self.fill_first(&mut bare);
        *places::root(place) = bare;
        let mut indexed = place;
        while !matches!(indexed, Expr::Index(_)) || indices(indexed).len() > last + 1 {
            indexed = places::base(indexed).expect("the index lies further in");
        }
        let Expr::Index(syn::ExprIndex { expr: base, index, .. }) = indexed else {
            unreachable!("the loop ends at an index")
        };
        // rustc finds an array or a slice after its index, unless that is a range, and any other type before.
        let is_found_first = matches!(**index, Expr::Range(_));
        if last > 0 {
            if !is_found_first {
                self.refuse_changed_base(places::root(base), index);
            }
            self.index_ahead(base);
        }
        if is_found_first {
            self.copy_root(base, &mut [index]);
        }
        self.refuse_changed_base(base, index);
        **index = self.rest(take(index));
    }

    fn refuse_changed_base(&mut self, base: &mut Expr, index: &mut Expr) {
        self.refuse_repointing(base, &mut [index]);
        if let Some(Mark::Var(var)) = Mark::of(places::root(base)) {
            self.refuse_assignment(var, None, index);
        }
    }
}
