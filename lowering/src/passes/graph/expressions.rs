//! Takes out of an expression what the passes put in for the slot form.
//!
//! ```text
//! apply(call, (output,))   =>   list.push(output)
//! f(a(), &(temp = b()))    =>   let operand = a(); temp = b();   and   f(operand, &temp)
//! ```

use super::Builder;
use crate::ir::graph::text::is_made_up;
use crate::ir::graph::{Origin, Value, code};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::operands;
use proc_macro2::Span;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Stmt, UnOp, parse_quote};

/// `let pat = expr`
pub fn test(pat: Pat, expr: Expr) -> Expr {
    let (let_token, eq_token) = Default::default();
    let (pat, expr) = (Box::new(pat), Box::new(expr));
    Expr::Let(syn::ExprLet { attrs: Vec::new(), let_token, pat, eq_token, expr })
}

impl Builder<'_> {
    /// The value that a mark of the passes names.
    pub fn variable(&self, expr: &Expr) -> Option<VarId> {
        match Mark::of(expr)? {
            Mark::Var(value) | Mark::Operand(value) => Some(value),
            Mark::Site(site) | Mark::OperandSite(site) => Some(self.analysis.flow.sites[site].var),
            _ => None,
        }
    }

    /// Rewrites a mark, unless the expression is none.
    fn unmark(&mut self, expr: &mut Expr) -> Option<Expr> {
        let mark = Mark::of(expr)?;
        if let Some(value) = self.variable(expr) {
            let place = Mark::Var(value).expr(marks::ident_of(expr)?.span());
            return Some(self.folded.get(&value).cloned().unwrap_or(place));
        }
        if let Mark::Macro(id) | Mark::AwaitingMacro(id) = mark {
            return Some(self.macro_call(id, take(expr)));
        }
        let mut inside: Vec<Expr> = marks::inside(expr).into_iter().map(take).collect();
        let Some(mut last) = inside.pop() else { return Some(parse_quote!(_)) };
        self.visit_expr_mut(&mut last);
        Some(match (mark, last) {
            (Mark::Temp, last) => self.temporary(&inside[0], last),
            (Mark::Never, last) => Mark::Never.around([last], Span::call_site()),
            (Mark::Closure(_), Expr::Async(block)) => self.async_block(block),
            (Mark::Peek, Expr::Match(mut peek)) => {
                let (pat, place) = (&mut peek.arms[0].pat, &peek.expr);
                let names =
                    crate::ir::patterns::bindings(pat).into_iter().map(|b| code::place(b.var));
                parse_quote!(if let #pat = &#place { Some((#(#names,)*)) } else { None })
            }
            (_, last) => last,
        })
    }

    /// The place of a temporary that is filled in the middle of an expression.
    fn temporary(&mut self, place: &Expr, expr: Expr) -> Expr {
        match self.variable(place).filter(|&v| self.graph.values[v].origin != Origin::Implicit) {
            Some(value) => {
                self.pending.push(marks::statement(marks::assign(code::place(value), expr)));
                Mark::Var(value).expr(self.graph.values[value].span)
            }
            None => expr,
        }
    }

    /// Rewrites a call of one of the runtime's functions as the code that it stands for.
    fn runtime_call(&mut self, call: &mut syn::ExprCall) -> Option<Expr> {
        let Expr::Path(callee) = &*call.func else { return None };
        let name =
            callee.path.segments.last().filter(|_| self.analysis.body.is_runtime(&callee.path))?;
        let name = name.ident.to_string();
        call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        let mut arguments = call.args.iter_mut().map(take);
        Some(match (name.as_str(), arguments.next(), arguments.next()) {
            ("apply", Some(mut bound), Some(Expr::Tuple(arguments))) => {
                if let Expr::Call(syn::ExprCall { args, .. })
                | Expr::MethodCall(syn::ExprMethodCall { args, .. }) = &mut bound
                {
                    *args = arguments.elems;
                }
                bound
            }
            ("into_iter", Some(head), None) => marks::method(head, "into_iter", []),
            ("next", Some(Expr::Reference(iterator)), None) => {
                self.rename(&iterator.expr, "iter", Origin::Iterator);
                marks::method(*iterator.expr, "next", [])
            }
            ("new_unchecked", Some(Expr::Reference(borrow)), None) => {
                self.rename(&borrow.expr, "pinned", Origin::Pinned);
                parse_quote!(Pin::new(#borrow))
            }
            ("again", Some(Expr::Reference(copied)), None)
            | ("read_right", _, Some(Expr::Reference(copied))) => *copied.expr,
            ("LeftSide", Some(Expr::Reference(copied)), None) => {
                let copied = copied.expr;
                parse_quote!(&{ #copied })
            }
            ("Compared", Some(only), _) | (_, Some(only), None) | (_, _, Some(only)) => only,
            _ => parse_quote!(unreachable!()),
        })
    }

    /// The runtime's methods only change the type of their argument, or of their receiver.
    fn runtime_method(&mut self, call: &mut syn::ExprMethodCall) -> Option<Expr> {
        let is_wrapped = matches!(&*call.receiver, Expr::Call(e) if self.analysis.body.runtime_function(e).is_some());
        let folded = self.variable(&call.receiver).and_then(|value| self.folded.get(&value));
        let is_type = matches!(Mark::of(&call.receiver), Some(Mark::Type(_)))
            || matches!(folded, Some(Expr::Infer(_)));
        let mut value = match call.args.last_mut() {
            _ if is_wrapped => take(&mut call.receiver),
            Some(argument) if is_type => take(argument),
            None if is_type => return Some(parse_quote!(evaluates_right_side_first)),
            _ => return None,
        };
        self.visit_expr_mut(&mut value);
        Some(value)
    }

    fn rename(&mut self, place: &Expr, name: &str, origin: Origin) {
        if let Some(value) = code::value_of(place).map(|value| &mut self.graph.values[value]) {
            (value.name, value.origin, value.mutable) = (name.to_owned(), origin, true);
        }
    }

    /// A jump to the end of a block that has been cut, as statements.
    fn jump(&mut self, jump: &mut syn::ExprBreak) -> Option<Expr> {
        let (_, outside) = self.labels.iter().rfind(|(l, _)| Some(l) == jump.label.as_ref())?;
        let (left, mut stmts) = (self.scope.get(*outside..).unwrap_or_default().to_vec(), vec![]);
        if let Some(delivery) = jump.expr.take() {
            let outer = std::mem::take(&mut self.pending);
            self.write(marks::statement(*delivery), &mut stmts);
            self.pending = outer;
        }
        stmts.extend(self.end(left));
        stmts.push(marks::statement(Expr::Break(jump.clone())));
        Some(marks::block(marks::braces(stmts)))
    }

    /// Rewrites operands in order. If one needs a statement before it, so do the calls ahead of it.
    pub fn operands(&mut self, operands: Vec<&mut Expr>) {
        let mut earlier: Vec<&mut Expr> = Vec::new();
        for operand in operands {
            let before = self.pending.len();
            self.visit_expr_mut(operand);
            let own = self.pending.split_off(before);
            for expr in earlier.iter_mut().filter(|_| !own.is_empty()) {
                if code::has_effects(expr) {
                    let (value, span) =
                        (self.graph.values.next_id(), self.analysis.body.origin(expr));
                    self.graph.values.push(Value {
                        name: "operand".to_owned(),
                        origin: Origin::Operand,
                        span,
                        mutable: false,
                        is_reference: false,
                        is_counter: false,
                        ty: None,
                    });
                    let made = std::mem::replace(*expr, Mark::Var(value).expr(span));
                    self.pending.push(code::define(value, made));
                }
            }
            self.pending.extend(own);
            earlier.push(operand);
        }
    }
}

/// Whether a condition asks if `+=` evaluates its right side first, as it does for numbers. That is
/// the order which the graph shows.
pub fn asks_order(condition: &Expr) -> bool {
    matches!(condition, Expr::MethodCall(call) if matches!(Mark::of(&call.receiver), Some(Mark::Type(_))))
}

/// What is left of an expression once the lowering's wrapping is gone.
fn unwrapped(expr: &mut Expr) -> Option<&mut Expr> {
    let is_bool = |block: &syn::Block| matches!(&block.stmts[..], [Stmt::Expr(Expr::Lit(e), None)] if is_made_up(e.lit.span()));
    match expr {
        Expr::Paren(e) if is_made_up(e.paren_token.span.join()) => Some(&mut e.expr),
        Expr::If(e) if is_made_up(e.if_token.span) && is_bool(&e.then_branch) => Some(&mut e.cond),
        Expr::Block(e) if is_made_up(e.block.brace_token.span.join()) && e.label.is_none() => {
            match &mut e.block.stmts[..] {
                [Stmt::Expr(only, None)] => Some(only),
                _ => None,
            }
        }
        Expr::Match(e) if is_made_up(e.match_token.span) && e.arms.len() == 1 => {
            matches!(&*e.expr, Expr::Tuple(unit) if unit.elems.is_empty())
                .then(|| &mut *e.arms[0].body)
        }
        Expr::Unary(e) if matches!(e.op, UnOp::Deref(_)) => match &mut *e.expr {
            Expr::Reference(borrow) if is_made_up(borrow.and_token.span) => Some(&mut borrow.expr),
            _ => None,
        },
        _ => None,
    }
}

impl VisitMut for Builder<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let rewritten = match expr {
            _ if Mark::of(expr).is_some() => self.unmark(expr),
            Expr::Call(call) => self.runtime_call(call),
            Expr::Break(jump) => self.jump(jump),
            Expr::MethodCall(call) if is_made_up(call.method.span()) => self.runtime_method(call),
            Expr::If(test) if asks_order(&test.cond) => {
                self.visit_block_mut(&mut test.then_branch);
                Some(match &mut test.then_branch.stmts[..] {
                    [Stmt::Expr(only, None)] => take(only),
                    _ => marks::block(test.then_branch.clone()),
                })
            }
            _ => None,
        };
        if let Some(rewritten) = rewritten {
            return *expr = rewritten;
        }
        let all = operands(expr, &self.analysis.body);
        if all.is_empty() {
            visit_mut::visit_expr_mut(self, expr);
        } else {
            self.operands(all.into_iter().map(|(operand, _)| operand).collect());
        }
        if let Expr::Match(test) = expr
            && let Some(select) = self.whole_select(test)
        {
            *expr = select;
        }
        if let Some(inner) = unwrapped(expr) {
            *expr = take(inner);
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let (outer, depth) = (std::mem::take(&mut self.pending), self.scope.len());
        for stmt in std::mem::take(&mut block.stmts) {
            self.write(stmt, &mut block.stmts);
        }
        self.pending = outer;
        self.scope.truncate(depth);
        // `{ temp = value; use(temp) }` fills a temporary that outlives the braces.
        if is_made_up(block.brace_token.span.join())
            && let [fills @ .., Stmt::Expr(_, None)] = &mut block.stmts[..]
            && fills.iter_mut().all(|fill| {
                code::definition(fill).is_some_and(|(value, _)| {
                    matches!(self.graph.values[value].origin, Origin::Temporary | Origin::Operand)
                })
            })
        {
            let count = fills.len();
            self.pending.extend(block.stmts.drain(..count));
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        let outer = std::mem::take(&mut self.pending);
        visit_mut::visit_arm_mut(self, arm);
        let mut stmts = std::mem::replace(&mut self.pending, outer);
        if !stmts.is_empty() {
            stmts.push(Stmt::Expr(take(&mut arm.body), None));
            *arm.body = marks::block(marks::braces(stmts));
        }
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if self.analysis.body.is_runtime(path) {
            path.segments = std::mem::take(&mut path.segments).into_iter().skip(1).collect();
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
