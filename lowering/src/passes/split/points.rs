//! Writes an await point, and names it.

use super::Splitter;
use crate::ir::Stmt;
use crate::ir::body::{Kind, Point};
use crate::ir::marks::Mark;
use crate::ir::places::{self};
use syn::Expr;

impl Splitter<'_, '_> {
    pub(super) fn await_point(&mut self, expr: Expr) -> Expr {
        let whole = self.body.origin(&expr);
        let Expr::Await(syn::ExprAwait { mut base, await_token, .. }) = expr else {
            unreachable!("the caller matched")
        };
        let (name, origin) = (self.name_of(&mut base), self.body.origin(&base));
        let value = self.held_value(*base);
        let future = self.body.unnamed("future", Kind::Future, origin);
        self.point(
            Point { name, keyword: await_token.span, whole, future, output: future, mailbox: None },
            value,
        )
    }

    pub(super) fn macro_point(&mut self, id: usize, call: Expr) -> Expr {
        self.park(id, &call);
        let (future, mailbox) = self.body.macros[id].child.expect("it was just parked");
        let (name, keyword) =
            crate::passes::resolve::macros::name_of(&self.body.macros[id].original);
        let whole = self.body.origin(&call);
        self.point(
            Point { name, keyword, whole, future, output: future, mailbox: Some(mailbox) },
            call,
        )
    }

    fn point(&mut self, mut point: Point, future: Expr) -> Expr {
        if self.body.points.len() == crate::syntax::limits::AWAIT_POINTS {
            self.body.refuse(point.keyword, crate::syntax::limits::too_many_awaits(point.keyword));
        }
        point.output = self.body.unnamed("output", Kind::Operand, point.whole);
        self.operands.push(point.output);
        let point = self.body.points.push(point);
        self.out.push(Stmt::Await(point, Box::new(future)));
        self.body.operand(self.body.points[point].output)
    }

    /// The last name of a function, a method or a variable in an awaited expression.
    fn name_of(&self, expr: &mut Expr) -> String {
        match (Mark::of(expr), expr) {
            (Some(Mark::Var(var)), _) => crate::syntax::tokens::unraw(&self.body.vars[var].ident),
            (Some(Mark::Macro(id) | Mark::AwaitingMacro(id)), _) => {
                crate::passes::resolve::macros::name_of(&self.body.macros[id].original).0
            }
            (Some(_), _) => "block".to_owned(),
            (None, Expr::MethodCall(e)) => crate::syntax::tokens::unraw(&e.method),
            (None, Expr::Call(e)) => {
                let wraps = matches!(&*e.func, Expr::Path(f) if f.path.segments.iter().rev().map(|segment| segment.ident.to_string()).take(2).eq(["pin", "Box"]));
                match e.args.first_mut() {
                    Some(inner) if wraps => self.name_of(inner),
                    _ => self.name_of(&mut e.func),
                }
            }
            (
                None,
                Expr::Path(syn::ExprPath { path, .. }) | Expr::Struct(syn::ExprStruct { path, .. }),
            ) => path
                .segments
                .last()
                .map(|last| crate::syntax::tokens::unraw(&last.ident))
                .unwrap_or_default(),
            (None, Expr::Field(syn::ExprField { member: syn::Member::Named(name), .. })) => {
                crate::syntax::tokens::unraw(name)
            }
            (None, Expr::Await(e)) => self.name_of(&mut e.base),
            (None, Expr::Cast(e)) => self.name_of(&mut e.expr),
            (None, Expr::Try(e)) => self.name_of(&mut e.expr),
            (None, Expr::Reference(e)) => self.name_of(&mut e.expr),
            (None, other) => {
                places::base(other).map_or("future".to_owned(), |base| self.name_of(base))
            }
        }
    }
}
