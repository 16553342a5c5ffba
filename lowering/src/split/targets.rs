//! Splits expressions that name a place before they await, and refuses those where the place may change.

use super::Splitter;
use crate::ir::Stmt;
use crate::marks::{self, Mark, VarId, awaits, take};
use crate::places::{self, Step, Usage, indices, is_place, overlap};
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
        let mut later = Vec::from_iter(later);
        let is_indexed = places::steps(place).1;
        if let Some(base) = places::base(place).filter(|_| usage == Usage::Receiver) {
            self.refuse_changed_pointer(base, &mut later, is_indexed);
        }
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
            if asks {
                self.ask_about(place, question);
            }
        }
    }

    /// A place that is found after the await goes wrong if a shared reference on the way to it has
    /// been pointed elsewhere. `strict` says that any use of that reference counts as a change.
    fn refuse_changed_pointer(&mut self, base: &mut Expr, later: &mut [&mut Expr], strict: bool) {
        let start @ Some(Mark::Var(var)) = Mark::of(places::root(base)) else { return };
        let fields = |place: &mut Expr| {
            places::steps(place)
                .0
                .into_iter()
                .filter(|step| *step != Step::Deref)
                .collect::<Vec<_>>()
        };
        let (path, mut may_change) = (fields(base), false);
        for operand in later.iter_mut() {
            marks::descend(operand, &mut |part| {
                let is_whole_use = matches!(part, Expr::Field(_) | Expr::Reference(_));
                let (used, writes) = match part {
                    Expr::Reference(e) => (&mut *e.expr, e.mutability.is_some()),
                    Expr::Assign(e) => (&mut *e.left, true),
                    other => (other, false),
                };
                let is_same = is_place(used) && Mark::of(places::root(used)) == start;
                let used = fields(used);
                may_change |= is_same
                    && path.starts_with(&used)
                    && (writes || strict || used.len() < path.len());
                !(is_same && is_whole_use)
            });
        }
        let declared = &self.body.vars[var];
        if may_change && (declared.mutable || declared.reference == Some(true)) {
            self.ask_about(base, "read_late");
        }
        if let Some(base) = places::base(base) {
            self.refuse_changed_pointer(base, later, strict);
        }
    }

    fn ask_about(&mut self, place: &mut Expr, question: &str) {
        if !awaits(place) {
            let span = place.span();
            let fsm = self.runtime_at(span);
            let question = syn::Ident::new(question, span);
            self.out.push(Stmt::Ghost(syn::parse_quote_spanned!(span=> #fsm::identity::<()>(#fsm::ask(&raw const #place).#question()))));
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
        if last > 0 {
            self.index_ahead(base);
            self.refuse_changed_pointer(base, &mut [index], true);
        }
        if let Some(Mark::Var(var)) = Mark::of(places::root(base)) {
            self.refuse_assignment(var, index);
        }
        **index = self.rest(take(index));
    }
}
