//! Gives a name to each temporary that lives across an await point.
//!
//! ```text
//! f(&a(), b().c())   =>   f(&(temp = a()), { temp2 = b(); temp2.c() })
//! ```

use super::Splitter;
use crate::ir::Stmt;
use crate::ir::body::{Kind, MacroKind};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, ident_of, take};
use crate::ir::patterns::{Takes, guarded, takes};
use crate::ir::places::{
    self, Constant, Usage, constant, indices, is_constructor, is_place, operands,
};
use crate::passes::ends::{Ends, block_of};
use crate::passes::resolve::macros::{standard_name, temporaries_may_outlive};
use crate::syntax::flips;

use proc_macro2::Span;
use syn::Expr;

/// Whether each arm leaves nothing of a scrutinee that is a value.
pub fn consumed<'p>(pats: impl IntoIterator<Item = &'p mut syn::Pat>, fsm: &syn::Ident) -> bool {
    pats.into_iter().all(|pat| takes(guarded(pat).0, fsm) == Takes::All)
}

impl Splitter<'_, '_> {
    pub(super) fn temp(&mut self, name: &str, origin: Span) -> VarId {
        let var = self.body.unnamed(name, Kind::Temporary, origin);
        self.temps.push(var);
        var
    }

    /// Names the temporaries that evaluating `expr` as a value leaves in the current scope.
    pub(super) fn hold(&mut self, expr: &mut Expr) {
        if let Expr::Paren(paren) = expr {
            return self.hold(&mut paren.expr);
        }
        if is_place(expr) {
            self.hold_place(expr, false);
            return self.fill_before(expr, |place| place);
        }
        if let Some((block, ends)) = block_of(expr) {
            if let Some(syn::Stmt::Expr(tail, None)) = block.stmts.last_mut() {
                self.hold_unless_dropped(ends, |this| this.hold(tail));
            }
            return;
        }
        match expr {
            Expr::Match(e) => {
                let consumed = consumed(e.arms.iter_mut().map(|arm| &mut arm.pat), &self.body.fsm);
                for arm in e.arms.iter_mut().filter(|_| consumed) {
                    self.body.require_bindings(guarded(&mut arm.pat).0);
                }
                self.hold_scrutinee(&mut e.expr, consumed);
                self.fill_before(
                    expr,
                    |expr| if let Expr::Match(e) = expr { &mut e.expr } else { expr },
                );
            }
            Expr::If(e) => {
                let ends = Ends::of_if(e);
                let Expr::Let(test) = &mut *e.cond else { return };
                self.hold_unless_dropped(ends, |this| this.hold_scrutinee(&mut test.expr, false));
                self.fill_before(expr, |expr| {
                    let Expr::If(e) = expr else { unreachable!("matched above") };
                    if let Expr::Let(test) = &mut *e.cond {
                        &mut test.expr
                    } else {
                        unreachable!("matched above")
                    }
                });
            }
            _ => self.hold_operands(expr),
        }
    }

    /// Before edition 2024, the temporaries of a tail or an `if let` outlive it.
    fn hold_unless_dropped(&mut self, ends: Ends, hold: impl FnOnce(&mut Self)) {
        let before = self.temps.len();
        if !ends.drop_early(self.body) {
            hold(self);
        }
        if self.temps.len() > before {
            ends.require_one_edition(self.body);
        }
    }

    fn hold_operands(&mut self, expr: &mut Expr) {
        if Mark::of(expr) == Some(Mark::Bind) {
            return;
        }
        if let Some(Mark::Macro(id)) = Mark::of(expr) {
            match self.body.macros[id].kind {
                MacroKind::Opened { scoped: false } if self.is_format_args(id) => {
                    return self.park(id, expr);
                }
                MacroKind::Opened { scoped: false } => {}
                MacroKind::Pin => {
                    marks::inside(expr).into_iter().for_each(|value| self.hold(value));
                    return self.pin(expr);
                }
                MacroKind::Unknown => return self.park(id, expr),
                MacroKind::Tidy if temporaries_may_outlive(&self.body.macros[id].original) => {
                    return self.park(id, expr);
                }
                MacroKind::Tidy => {
                    let name = standard_name(&self.body.macros[id].original).cloned();
                    return self.body.standard_names.extend(name);
                }
                MacroKind::Opened { scoped: true } | MacroKind::Select => return,
            }
        }
        let mutable = matches!(expr, Expr::Reference(e) if e.mutability.is_some());
        let literal = if let Expr::Struct(e) = expr { Some(e.path.clone()) } else { None };
        let (mut first_is_place, mut with_temporaries) = (false, 0);
        for (index, (operand, usage)) in operands(expr, self.body).into_iter().enumerate() {
            let before = self.temps.len();
            match usage {
                Usage::Value => self.hold(operand),
                Usage::Base => self.hold_base(operand, literal.as_ref()),
                _ => self.hold_place(operand, mutable || usage == Usage::Receiver),
            }
            first_is_place |= index == 0 && usage == Usage::Receiver;
            with_temporaries += usize::from(self.temps.len() > before);
        }
        // Which side comes first depends on the types.
        if let Expr::Binary(e) = expr
            && places::is_compound(e.op)
            && with_temporaries > 1
        {
            let message = "#[explicit_fsm] cannot hold the temporaries of both sides of this operator: end the assignment with `;`";
            self.body.refuse(syn::spanned::Spanned::span(&e.op), message);
        }
        if first_is_place {
            self.fill_before(expr, |expr| match expr {
                Expr::MethodCall(e) => &mut e.receiver,
                Expr::Call(e) => &mut e.func,
                _ => unreachable!("only calls have a receiver"),
            });
        }
    }

    /// The `..base` of a struct literal. If it is a temporary, the literal gives it its type.
    fn hold_base(&mut self, base: &mut Expr, literal: Option<&syn::Path>) {
        if is_associated(base) {
            // It is a constant, and so a new value at each use.
            *base = marks::call(self.body.runtime("identity"), [take(base)], Span::call_site());
        }
        let is_value = !is_place(base);
        self.hold_place(base, false);
        let root = places::root(base);
        if let (true, Some(Mark::Temp), [_, value]) =
            (is_value, Mark::of(root), &mut marks::inside(root)[..])
        {
            let (type_only, fsm) = (self.typed(value), &self.body.fsm);
            self.out.push(Stmt::TypeOnly(syn::parse_quote!(#fsm::drop(#literal { ..#type_only }))));
        }
    }

    fn is_format_args(&self, id: usize) -> bool {
        let call = &self.body.macros[id];
        !call.foreign && crate::passes::resolve::macros::name_of(&call.original).0 == "format_args"
    }

    /// Has rustc keep the hidden temporaries of a macro call, in a future that never ends.
    pub(super) fn park(&mut self, id: usize, call: &Expr) {
        if self.body.macros[id].child.is_none() {
            let origin = self.body.origin(call);
            let mailbox = self.temp("mailbox", origin);
            let name = crate::passes::resolve::macros::name_of(&self.body.macros[id].original).0;
            self.body.macros[id].child = Some((
                self.temp(&format!("{}_macro", name.trim_start_matches("r#")), origin),
                mailbox,
            ));
        }
    }

    pub(super) fn hold_scrutinee(&mut self, scrutinee: &mut Expr, consumed: bool) {
        if flips::decide(flips::Kind::Move, consumed) && !is_place(scrutinee) {
            self.hold(scrutinee)
        } else {
            self.hold_place(scrutinee, false)
        }
    }

    /// The same for an expression that is used as a place, and so may be a temporary itself.
    pub(super) fn hold_place(&mut self, place: &mut Expr, maybe_mutable: bool) {
        let root = places::root(place);
        match Mark::of(root) {
            Some(Mark::Var(_)) => {}
            Some(Mark::Temp) => {
                marks::inside(root).into_iter().skip(1).for_each(|value| self.hold(value))
            }
            _ => {
                if constant(root) != Constant::Evident {
                    self.hold(root);
                }
                self.name_root(place, maybe_mutable);
            }
        }
        indices(place).into_iter().for_each(|index| self.hold(index));
    }

    /// Makes a temporary of the value that a place starts at.
    fn name_root(&mut self, place: &mut Expr, maybe_mutable: bool) {
        let through = matches!(places::steps(place).0.first(), Some(places::Step::Deref));
        let root = places::root(place);
        let is_reference = match Mark::of(root) {
            Some(Mark::Var(_) | Mark::Temp) => return,
            Some(Mark::Operand(var)) => self.body.vars[var].reference.is_some(),
            _ => matches!(root, Expr::Reference(_)),
        };
        // A constant that is borrowed mutably is not promoted. A method may borrow either way.
        let stays = match (constant(root), &*root) {
            (Constant::Evident, Expr::Path(_)) => true,
            (Constant::Evident, Expr::Lit(literal))
                if !matches!(
                    literal.lit,
                    syn::Lit::Int(_) | syn::Lit::Float(_) | syn::Lit::Bool(_)
                ) =>
            {
                true
            }
            (Constant::Evident, Expr::Array(array)) if array.elems.is_empty() => true,
            (Constant::Evident, _) => !maybe_mutable,
            _ => through && is_reference,
        };
        if flips::decide(flips::Kind::Promotion, stays) {
            return self.require_promotion(root);
        }
        let origin = self.body.origin(root);
        let temp = self.temp("temp", origin);
        if let Expr::Reference(borrow) = root {
            self.body.vars[temp].reference = Some(borrow.mutability.is_some());
        }
        *root = Mark::Temp.around([self.body.place(temp), take(root)], origin);
    }

    /// A path that is not held must not name a constant with a destructor.
    pub(super) fn require_promotion(&mut self, constant: &mut Expr) {
        if places::constant(constant) != Constant::Evident {
            return;
        }
        marks::descend(constant, &mut |part| {
            if let Some(none) = ident_of(part).filter(|name| *name == "None") {
                self.body.standard_names.insert(none.clone());
            } else if matches!(part, Expr::Path(_)) {
                self.out.push(Stmt::Promoted(Box::new(part.clone())));
            }
            // A path that is cast is a scalar or a function, whose type may come from the cast.
            !matches!(part, Expr::Cast(e) if matches!(*e.expr, Expr::Path(_)))
        });
    }

    /// Turns `use(temp = value)` into `{ temp = value; use(temp) }`. `first` finds the place, which
    /// is the first thing that `expr` evaluates.
    fn fill_before(&mut self, expr: &mut Expr, first: fn(&mut Expr) -> &mut Expr) {
        let root = places::root(first(expr));
        if Mark::of(root) == Some(Mark::Temp)
            && let [var, value] = &mut marks::inside(root)[..]
        {
            let (var, value) = (take(var), take(value));
            *root = var.clone();
            *expr = marks::sequence(marks::assign(var, value), take(expr));
        }
    }

    /// The two parts of what `fill_before` made.
    fn fill_and_rest<'e>(&self, expr: &'e mut Expr) -> Option<[&'e mut Expr; 2]> {
        let Expr::Block(e) = expr else { return None };
        let [syn::Stmt::Expr(fill, Some(_)), syn::Stmt::Expr(rest, None)] = &mut e.block.stmts[..]
        else {
            return None;
        };
        let is_fill = matches!(fill, Expr::Assign(fill)
            if matches!(Mark::of(&fill.left), Some(Mark::Var(var)) if self.body.vars[var].kind == Kind::Temporary));
        is_fill.then_some([fill, rest])
    }

    /// Writes the fills at the front of an expression as statements, and returns what is left.
    pub(super) fn unfold(&mut self, mut expr: Expr) -> Expr {
        let Some([Expr::Assign(fill), rest]) = self.fill_and_rest(&mut expr) else { return expr };
        let value = self.unfold(take(&mut fill.right));
        self.out.push(Stmt::run(marks::assign(take(&mut fill.left), value)));
        self.unfold(take(rest))
    }

    /// Takes the braces off each fill that was not unfolded, if they would end the temporaries of a macro.
    pub(super) fn unbrace_fills(&self, stmts: &mut [Stmt]) {
        let mut unbrace = |expr: &mut Expr| {
            if let Some([fill, rest]) = self.fill_and_rest(expr)
                && !(self.body.futures(fill).is_empty() && self.body.futures(rest).is_empty())
            {
                *expr = self.body.after(take(fill), take(rest));
            }
            true
        };
        for (exprs, lists) in stmts.iter_mut().map(Stmt::parts) {
            exprs.into_iter().for_each(|expr| marks::descend(expr, &mut unbrace));
            lists.into_iter().for_each(|list| self.unbrace_fills(list));
        }
    }

    fn pin(&mut self, call: &mut Expr) {
        let origin = self.body.origin(call);
        let [value] = &mut marks::inside(call)[..] else { return };
        let temp = self.temp("pinned", origin);
        let place = Mark::Temp.around([self.body.place(temp), take(value)], origin);
        *call = marks::call(
            self.body.runtime("Pin::new_unchecked"),
            [marks::borrow(place, true)],
            origin,
        );
    }

    /// Names the temporaries that a `let` with this initialiser keeps to the end of its block.
    pub(super) fn extend(&mut self, expr: &mut Expr) {
        let tail = |this: &mut Self, block: &mut syn::Block| {
            if let Some(syn::Stmt::Expr(tail, None)) = block.stmts.last_mut() {
                this.extend(tail);
            }
        };
        let mark = Mark::of(expr);
        if let Some(Mark::Macro(id)) = mark {
            return self.extend_macro(id, expr);
        }
        while let Expr::Call(call) = expr
            && let Expr::Paren(callee) = &mut *call.func
            && matches!(*callee.expr, Expr::Path(_) | Expr::Paren(_))
            && constant(&callee.expr) == Constant::Evident
        {
            *call.func = take(&mut callee.expr);
        }
        match expr {
            Expr::Reference(e) if flips::decide(flips::Kind::Extension, true) => {
                self.extend(&mut e.expr);
                self.name_extended(&mut e.expr, e.mutability.is_some());
            }
            Expr::RawAddr(e) => self.extend_place(&mut e.expr),
            Expr::Array(e) => e.elems.iter_mut().for_each(|part| self.extend(part)),
            Expr::Tuple(e) => e.elems.iter_mut().for_each(|part| self.extend(part)),
            Expr::Struct(e) => e.fields.iter_mut().for_each(|field| self.extend(&mut field.expr)),
            Expr::Range(e)
                if matches!(e.limits, syn::RangeLimits::HalfOpen(_)) || e.start.is_none() =>
            {
                e.start.iter_mut().chain(&mut e.end).for_each(|part| self.extend(part))
            }
            Expr::Cast(e) => self.extend(&mut e.expr),
            Expr::Paren(e) => self.extend(&mut e.expr),
            Expr::Block(e) => tail(self, &mut e.block),
            Expr::Unsafe(e) => tail(self, &mut e.block),
            Expr::Match(e) => e.arms.iter_mut().for_each(|arm| self.extend(&mut arm.body)),
            Expr::If(e) => {
                tail(self, &mut e.then_branch);
                e.else_branch.iter_mut().for_each(|(_, otherwise)| self.extend(otherwise));
            }
            Expr::Call(e)
                if flips::decide(
                    flips::Kind::Extension,
                    is_constructor(&e.func) && !is_type_relative(&e.func),
                ) =>
            {
                let before = self.temps.len();
                e.args.iter_mut().for_each(|part| self.extend(part));
                if self.temps.len() > before {
                    // A function does not extend temporaries, and is no pattern.
                    let (constructor, ty, origin) =
                        (e.func.clone(), self.body.new_type(), self.body.origin(expr));
                    let type_only = Mark::TypeOnly(ty).expr(origin);
                    // Nor does a variant of a type alias, which cannot be imported.
                    let import = importable(&constructor).into_iter();
                    self.out.push(Stmt::TypeOnly(syn::parse_quote!(
                        match #type_only { #constructor(..) => { #(use #import as _;)* } _ => {} }
                    )));
                    *expr = Mark::Typed(ty).around([take(expr)], origin);
                }
            }
            Expr::Call(e) if mark.is_none() && Mark::of(&e.func).is_none() => {
                let is_function = !matches!(*e.func, Expr::Path(_)) || is_type_relative(&e.func);
                if !is_function && e.args.iter_mut().any(borrows_temporary) {
                    self.extending_callees.push((*e.func).clone());
                }
            }
            _ => {}
        }
    }

    fn extend_macro(&mut self, id: usize, call: &mut Expr) {
        if self.body.macros[id].kind == MacroKind::Pin {
            marks::inside(call).into_iter().for_each(|value| self.extend(value));
            self.pin(call);
        } else if self.is_format_args(id) {
            for argument in marks::inside(call) {
                self.extend(argument);
                self.name_extended(argument, false);
            }
        } else {
            self.extends_macro |= self.body.macros[id].foreign;
        }
    }

    pub(super) fn extend_place(&mut self, place: &mut Expr) {
        self.extend(place);
        self.name_extended(place, true);
    }

    /// Extension goes through fields, indices, `*` and `&`, as in `&*&temporary`.
    fn name_extended(&mut self, place: &mut Expr, maybe_mutable: bool) {
        if let Expr::Reference(inner) = places::root(place) {
            self.name_extended(&mut inner.expr, inner.mutability.is_some());
        }
        if flips::decide(flips::Kind::Extension, true) {
            self.name_root(place, maybe_mutable);
        }
    }
}

/// Whether a borrow of something other than a variable lies in an argument.
fn borrows_temporary(argument: &mut Expr) -> bool {
    let mut found = false;
    marks::descend(argument, &mut |part| {
        if let Expr::Reference(e) = part {
            let root = places::root(&mut e.expr);
            found |= !matches!(root, Expr::Lit(_)) && !matches!(Mark::of(root), Some(Mark::Var(_)));
        }
        !matches!(part, Expr::MethodCall(_) | Expr::Await(_) | Expr::Closure(_) | Expr::Async(_))
    });
    found
}

fn is_type_relative(callee: &Expr) -> bool {
    matches!(callee, Expr::Path(e) if e.path.segments.len() > 1 && e.path.segments[0].ident == "Self")
}

/// Whether a path goes through what is spelled as a type.
fn is_associated(expr: &Expr) -> bool {
    let is_type = |segment: &syn::PathSegment| {
        let name = segment.ident.to_string();
        name.starts_with(char::is_uppercase) || places::is_primitive(&name)
    };
    matches!(expr, Expr::Path(e) if e.qself.is_some() || e.path.segments.iter().rev().skip(1).any(is_type))
}

/// The path of a callee that is a name, or an item of a module.
pub fn in_module(callee: &Expr) -> Option<syn::Path> {
    let name = ident_of(callee).map(|name| name.clone().into());
    name.or_else(|| importable(callee).filter(|_| !is_associated(callee)))
}

/// A path of several segments, without its generic arguments.
fn importable(callee: &Expr) -> Option<syn::Path> {
    let Expr::Path(callee) = callee else { return None };
    let mut path = callee.path.clone();
    path.segments.iter_mut().for_each(|segment| segment.arguments = syn::PathArguments::None);
    (path.segments.len() > 1).then_some(path)
}
