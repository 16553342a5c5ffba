//! Follows the types that the user wrote, for the attribute. rustc checks each where it is stored.

use super::heading::contains;
use super::knowledge::Knowledge;
use super::steps::variable;
use crate::ir::body::Kind;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{guarded, only_name, var_of};
use crate::ir::places;
use crate::ir::{Dest, Stmt};
use crate::passes::flow::How;
use syn::{Expr, GenericArgument, Lit, Pat, PathArguments, Type, parse_quote};

pub struct Written<'k, 'a> {
    pub known: &'k mut Knowledge<'a>,
    pub output: &'k Type,
    /// Whether an awaited future needs no type, so that its output is typed by its use.
    pub boxed: bool,
}

fn is_complete(ty: &Type) -> bool {
    !contains(ty, |part| matches!(part, Type::Infer(_)))
}

fn first_argument(ty: &Type) -> Option<&Type> {
    let Type::Path(ty) = ty else { return None };
    let last = ty.path.segments.last().filter(|last| last.ident == "Option")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let GenericArgument::Type(first) = arguments.args.first()? { Some(first) } else { None }
}

impl Written<'_, '_> {
    pub fn function(&mut self) {
        let analysis = self.known.analysis;
        for (var, declared) in analysis.body.vars.rows() {
            let own = declared.ty.clone().filter(is_complete);
            self.known.types[var] = self.known.types[var].take().or(own);
        }
        self.list(&mut analysis.statements.clone());
    }

    fn list(&mut self, stmts: &mut [Stmt]) {
        for stmt in stmts {
            self.statement(stmt);
            stmt.parts().1.into_iter().for_each(|list| self.list(list));
        }
    }

    fn statement(&mut self, stmt: &mut Stmt) {
        let body = &self.known.analysis.body;
        for expr in stmt.parts().0 {
            marks::descend(expr, &mut |part| {
                self.part(part);
                !marks::is_closure(part)
            });
        }
        match stmt {
            Stmt::Let { pat, value, .. } => {
                match &**pat {
                    Pat::Type(typed) => self.expect(value, &typed.ty),
                    Pat::Tuple(unit) if unit.elems.is_empty() => {
                        self.expect(value, &parse_quote!(()))
                    }
                    _ => {}
                }
                if let (Some(var), Expr::Lit(_)) = (only_name(pat), &**value) {
                    self.known.literals.insert(var);
                }
                let ty = self.of(value);
                self.bind(pat, ty);
            }
            Stmt::Match { scrutinee, arms } => {
                let ty = self.of(scrutinee);
                arms.iter_mut().for_each(|arm| self.bind(guarded(&mut arm.pat).0, ty.clone()));
            }
            Stmt::If { condition, .. } => self.expect(condition, &parse_quote!(bool)),
            Stmt::Run(expr) | Stmt::Tail(Dest::Discard | Dest::Unit, Some(expr)) => {
                self.expect(expr, &parse_quote!(()));
            }
            Stmt::Tail(Dest::Return, Some(expr)) => self.expect(expr, self.output),
            Stmt::Tail(Dest::Var(var), Some(expr)) => {
                self.part(&mut marks::assign(body.place(*var), (**expr).clone()));
            }
            Stmt::Await(point, future) => {
                let (point, into) =
                    (&body.points[*point], quote::quote!(::core::future::IntoFuture));
                if let Some(ty) = self.of(future) {
                    self.known.types[point.future] = Some(parse_quote!(<#ty as #into>::IntoFuture));
                    self.known.types[point.output] = Some(parse_quote!(<#ty as #into>::Output));
                }
            }
            _ => {}
        }
    }

    /// Learns from a `return`, or from the filling of a value that has no name.
    fn part(&mut self, expr: &mut Expr) {
        let analysis = self.known.analysis;
        let (place, value) = match (Mark::of(expr), expr) {
            (None, Expr::Return(syn::ExprReturn { expr: Some(value), .. })) => {
                return self.expect(value, self.output);
            }
            (None, Expr::Assign(e)) => (&*e.left, &mut *e.right),
            (Some(Mark::Temp), temp @ Expr::Call(_)) => {
                let mut inside = marks::inside(temp);
                (&*inside.remove(0), inside.remove(0))
            }
            _ => return,
        };
        let Some(var) = variable(place, analysis) else { return };
        if let Some(ty) = self.known.types[var].clone() {
            return self.expect(value, &ty);
        }
        if analysis.body.vars[var].kind == Kind::Named {
            return;
        }
        let mut uses = analysis.flow.sites.iter().filter(|site| site.var == var);
        let is_receiver = uses.any(|site| site.how == How::Call && site.path.is_empty());
        self.known.types[var] = self.of(value);
        // `{ request }.send()` states a move, and a temporary of no known type cannot be kept.
        let is_moved = matches!(value, Expr::Block(_)) || self.known.types[var].is_none();
        if analysis.body.vars[var].kind == Kind::Temporary && is_receiver && is_moved {
            self.known.consumed.insert(var);
        }
    }

    /// Gives the output of a boxed future the type that its use has.
    fn expect(&mut self, expr: &mut Expr, ty: &Type) {
        match (Mark::of(expr), expr) {
            _ if !self.boxed || !is_complete(ty) => {}
            (Some(Mark::Operand(var)), _) => _ = self.known.types[var].get_or_insert(ty.clone()),
            (None, Expr::Paren(e)) => self.expect(&mut e.expr, ty),
            (None, Expr::Try(e)) => {
                let output = self.output;
                let tried =
                    parse_quote!(<#output as ::explicit_fsm::expansion::Holding<#ty>>::Type);
                self.expect(&mut e.expr, &tried);
            }
            _ => {}
        }
    }

    fn bind(&mut self, pat: &mut Pat, ty: Option<Type>) {
        match (pat, ty) {
            (Pat::Type(typed), _) => self.bind(&mut typed.pat, Some((*typed.ty).clone())),
            (Pat::Paren(inner), ty) => self.bind(&mut inner.pat, ty),
            (pat, Some(Type::Group(ty))) => self.bind(pat, Some(*ty.elem)),
            (Pat::Ident(name), Some(ty)) if name.by_ref.is_none() && is_complete(&ty) => {
                var_of(name)
                    .into_iter()
                    .for_each(|var| _ = self.known.types[var].get_or_insert(ty.clone()));
            }
            (Pat::Reference(inner), Some(Type::Reference(ty))) => {
                self.bind(&mut inner.pat, Some(*ty.elem))
            }
            (Pat::Tuple(parts), Some(Type::Tuple(types)))
                if parts.elems.len() == types.elems.len() =>
            {
                parts
                    .elems
                    .iter_mut()
                    .zip(types.elems)
                    .for_each(|(part, ty)| self.bind(part, Some(ty)));
            }
            (Pat::TupleStruct(some), Some(ty))
                if some.path.segments.last().is_some_and(|last| last.ident == "Some") =>
            {
                some.elems
                    .iter_mut()
                    .for_each(|part| self.bind(part, first_argument(&ty).cloned()));
            }
            _ => {}
        }
    }

    fn of(&self, expr: &mut Expr) -> Option<Type> {
        if let Some(var) = variable(expr, self.known.analysis) {
            return self.known.types[var].clone();
        }
        if let Some(Mark::Typed(_)) = Mark::of(expr) {
            return self.of(marks::inside(expr).pop()?);
        }
        Some(match expr {
            Expr::Paren(e) => self.of(&mut e.expr)?,
            Expr::Cast(e) => Some((*e.ty).clone()).filter(is_complete)?,
            Expr::Try(e) => {
                let ty = self.of(&mut e.expr)?;
                parse_quote!(<#ty as ::explicit_fsm::expansion::Tried>::Value)
            }
            Expr::Block(e) => match &mut e.block.stmts[..] {
                [syn::Stmt::Expr(tail, None)] => self.of(tail)?,
                _ => return None,
            },
            Expr::Lit(e) => match &e.lit {
                Lit::Str(_) => parse_quote!(&'static str),
                Lit::Bool(_) => parse_quote!(bool),
                other => syn::parse_str(other.suffix()).ok()?,
            },
            Expr::Binary(e) if places::is_comparison(e.op) || places::is_lazy(e.op) => {
                parse_quote!(bool)
            }
            Expr::Tuple(e) => {
                let parts =
                    e.elems.iter_mut().map(|part| self.of(part)).collect::<Option<Vec<_>>>()?;
                parse_quote!((#(#parts,)*))
            }
            Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), limits, .. }) => {
                let ty = self.of(end).or_else(|| self.of(start))?;
                match limits {
                    syn::RangeLimits::HalfOpen(_) => parse_quote!(::core::ops::Range<#ty>),
                    syn::RangeLimits::Closed(_) => parse_quote!(::core::ops::RangeInclusive<#ty>),
                }
            }
            Expr::Reference(e) => match &mut *e.expr {
                Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) => {
                    let Type::Reference(mut ty) = self.of(expr)? else { return None };
                    ty.mutability = e.mutability;
                    Type::Reference(ty)
                }
                _ => return None,
            },
            Expr::Call(call) => {
                let Expr::Path(callee) = &*call.func else { return None };
                match (self.known.runtime_name(&callee.path)?.as_str(), call.args.first_mut()?) {
                    ("into_iter", head) => {
                        let ty = self.of(head)?;
                        parse_quote!(<#ty as ::core::iter::IntoIterator>::IntoIter)
                    }
                    ("next", Expr::Reference(iterator)) => {
                        let ty = self.of(&mut iterator.expr)?;
                        parse_quote!(::core::option::Option<<#ty as ::core::iter::Iterator>::Item>)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }
}
