//! How the passes write what they know into the syntax tree, and small builders for it.
//!
//! A variable becomes an identifier that carries its number. What Rust has no expression for
//! becomes a call of such an identifier. Emitting removes them all.

use crate::ir::ids::VarId;
use proc_macro2::{Ident, Span, TokenStream};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt, token};

pub const PREFIX: &str = "__fsm_";

/// The name of the macro that stands for a comment among the statements of a [`Variant`].
pub const COMMENT: &str = "__comment";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mark {
    /// A variable.
    Var(VarId),
    /// A variable at a numbered use. Flow analysis puts this in place of `Var`.
    Site(usize),
    /// The value of an operand that was evaluated ahead. It is used once, and is no place.
    Operand(VarId),
    /// The same, at a numbered use.
    OperandSite(usize),
    /// A macro call. The arguments are the expressions in its input.
    Macro(usize),
    /// A macro call that awaits and cannot be opened.
    AwaitingMacro(usize),
    /// Wraps a closure or an async block.
    Closure(usize),
    /// `(variable, value)`: the place of a temporary, which is filled here.
    Temp,
    /// Wraps a call whose receiver is evaluated now and whose arguments come later.
    Bind,
    /// Wraps an expression, and gives it a numbered type.
    Typed(usize),
    /// A value of a numbered type, in code that never runs.
    TypeOnly(usize),
    /// The numbered type itself.
    Type(usize),
    /// Wraps a macro call that is taken to diverge.
    Never,
    /// Wraps a pattern test whose bindings are only peeked at, for a guard that awaits.
    Peek,
}

impl Mark {
    pub fn ident(self, span: Span) -> Ident {
        let (kind, number) = match self {
            Self::Var(VarId(n)) => ('v', n),
            Self::Site(n) => ('s', n),
            Self::Operand(VarId(n)) => ('o', n),
            Self::OperandSite(n) => ('p', n),
            Self::Macro(n) => ('m', n),
            Self::AwaitingMacro(n) => ('a', n),
            Self::Closure(n) => ('c', n),
            Self::Typed(n) => ('t', n),
            Self::TypeOnly(n) => ('g', n),
            Self::Type(n) => ('y', n),
            Self::Temp => ('x', 0),
            Self::Bind => ('x', 1),
            Self::Never => ('x', 2),
            Self::Peek => ('x', 3),
        };
        Ident::new(&format!("{PREFIX}{kind}{number}"), span)
    }

    pub fn read(ident: &Ident) -> Option<Self> {
        let name = ident.to_string();
        let (kind, number) = name.strip_prefix(PREFIX)?.split_at_checked(1)?;
        let n = number.split('_').next()?.parse().ok()?;
        Some(match kind {
            "v" => Self::Var(VarId(n)),
            "s" => Self::Site(n),
            "o" => Self::Operand(VarId(n)),
            "p" => Self::OperandSite(n),
            "m" => Self::Macro(n),
            "a" => Self::AwaitingMacro(n),
            "c" => Self::Closure(n),
            "t" => Self::Typed(n),
            "g" => Self::TypeOnly(n),
            "y" => Self::Type(n),
            "x" => *[Self::Temp, Self::Bind, Self::Never, Self::Peek].get(n)?,
            _ => return None,
        })
    }

    /// The mark that an expression is, or is a call of.
    pub fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Path(_) => Self::read(ident_of(expr)?),
            Expr::Call(call) => Self::read(ident_of(&call.func)?).filter(|mark| {
                !matches!(
                    mark,
                    Self::Var(_)
                        | Self::Site(_)
                        | Self::Operand(_)
                        | Self::OperandSite(_)
                        | Self::TypeOnly(_)
                )
            }),
            _ => None,
        }
    }

    pub fn expr(self, span: Span) -> Expr {
        path(self.ident(span))
    }

    pub fn around(self, arguments: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
        call(self.expr(span), arguments, span)
    }
}

/// One mention of a variable in the split body, by which the checked copy knows a use. Code that is only typed has no numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mention(pub VarId, pub Option<usize>);

impl Mention {
    /// A [`Mark::Var`] with a number of its own.
    pub fn expr(var: VarId, number: usize, span: Span) -> Expr {
        path(Ident::new(&format!("{PREFIX}v{}_{number}", var.0), span))
    }

    pub fn of(expr: &Expr) -> Option<Self> {
        let Some(Mark::Var(var)) = Mark::of(expr) else { return None };
        let name = ident_of(expr)?.to_string();
        Some(Self(var, name.rsplit('_').next()?.parse().ok()))
    }
}

/// The arguments of a mark.
pub fn inside(mark: &mut Expr) -> Vec<&mut Expr> {
    match mark {
        Expr::Call(call) => call.args.iter_mut().collect(),
        _ => Vec::new(),
    }
}

pub fn ident_of(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

pub fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::PLACEHOLDER)
}

pub fn path(ident: Ident) -> Expr {
    Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path: ident.into() })
}

pub fn call(function: Expr, arguments: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    let (func, args) = (Box::new(function), arguments.into_iter().collect());
    Expr::Call(syn::ExprCall { attrs: Vec::new(), func, paren_token: token::Paren(span), args })
}

pub fn method(receiver: Expr, name: &str, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::MethodCall(syn::ExprMethodCall {
        attrs: Vec::new(),
        receiver: Box::new(receiver),
        dot_token: token::Dot::default(),
        method: Ident::new(name, Span::call_site()),
        turbofish: None,
        paren_token: token::Paren::default(),
        args: arguments.into_iter().collect(),
    })
}

pub fn tuple(elements: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::Tuple(syn::ExprTuple {
        attrs: Vec::new(),
        paren_token: token::Paren::default(),
        elems: elements.into_iter().collect(),
    })
}

pub fn unary(op: syn::UnOp, expr: Expr) -> Expr {
    Expr::Unary(syn::ExprUnary { attrs: Vec::new(), op, expr: Box::new(expr) })
}

pub fn deref(expr: Expr, span: Span) -> Expr {
    unary(syn::UnOp::Deref(token::Star(span)), expr)
}

pub fn borrow(expr: Expr, mutable: bool) -> Expr {
    let mutability = mutable.then(token::Mut::default);
    Expr::Reference(syn::ExprReference {
        attrs: Vec::new(),
        and_token: token::And::default(),
        mutability,
        expr: Box::new(expr),
    })
}

pub fn paren(expr: Expr) -> Expr {
    paren_at(expr, Span::call_site())
}

pub fn paren_at(expr: Expr, span: Span) -> Expr {
    Expr::Paren(syn::ExprParen {
        attrs: Vec::new(),
        paren_token: token::Paren(span),
        expr: Box::new(expr),
    })
}

pub fn without_parentheses(mut expr: Expr) -> Expr {
    while let Expr::Paren(paren) = expr {
        expr = *paren.expr;
    }
    expr
}

pub fn assign(left: Expr, right: Expr) -> Expr {
    Expr::Assign(syn::ExprAssign {
        attrs: Vec::new(),
        left: Box::new(left),
        eq_token: token::Eq::default(),
        right: Box::new(right),
    })
}

pub fn statement(expr: Expr) -> Stmt {
    Stmt::Expr(expr, Some(token::Semi::default()))
}

pub fn braces(stmts: Vec<Stmt>) -> Block {
    Block { brace_token: token::Brace::default(), stmts }
}

pub fn block(block: Block) -> Expr {
    Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block })
}

/// `{ first; then }`
pub fn sequence(first: Expr, then: Expr) -> Expr {
    block(braces(vec![statement(first), Stmt::Expr(then, None)]))
}

/// `{ first then }`, where `first` is statements that have been written already.
pub fn after(first: TokenStream, then: Expr) -> Block {
    braces([Expr::Verbatim(first), then].map(|stmt| Stmt::Expr(stmt, None)).into())
}

pub fn jump(label: &syn::Lifetime) -> Expr {
    Expr::Break(syn::ExprBreak {
        attrs: Vec::new(),
        break_token: token::Break::default(),
        label: Some(label.clone()),
        expr: None,
    })
}

pub fn binding(ident: Ident) -> Pat {
    Pat::Ident(syn::PatIdent {
        attrs: Vec::new(),
        by_ref: None,
        mutability: None,
        ident,
        subpat: None,
    })
}

pub fn wildcard() -> Pat {
    Pat::Wild(syn::PatWild { attrs: Vec::new(), underscore_token: token::Underscore::default() })
}

pub fn local(pat: Pat, value: Expr) -> syn::Local {
    let init = Some(syn::LocalInit {
        eq_token: token::Eq::default(),
        expr: Box::new(value),
        diverge: None,
    });
    let (let_token, semi_token) = (token::Let::default(), token::Semi::default());
    syn::Local {
        attrs: Vec::new(),
        let_token,
        modifiers: syn::LocalModifiers::default(),
        pat,
        init,
        semi_token,
    }
}

/// Calls `visit` on `expr` and, wherever that returns `true`, on the expressions inside. Items and
/// types are not entered.
pub fn descend(expr: &mut Expr, visit: &mut impl FnMut(&mut Expr) -> bool) {
    Descend(visit).visit_expr_mut(expr);
}

pub struct Descend<'a, F>(pub &'a mut F);

impl<F: FnMut(&mut Expr) -> bool> VisitMut for Descend<'_, F> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if self.0(expr) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_path_mut(&mut self, _: &mut syn::Path) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

/// Whether `wanted` holds of an expression that the function itself evaluates, outside closures.
pub fn any(visit: impl FnOnce(&mut dyn VisitMut), wanted: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    visit(&mut Descend(&mut |expr: &mut Expr| {
        found = found || wanted(expr);
        !found && !matches!(expr, Expr::Closure(_) | Expr::Async(_) | Expr::Const(_))
    }));
    found
}

fn is_await(expr: &Expr) -> bool {
    matches!(expr, Expr::Await(_))
        || matches!(expr, Expr::Call(_)) && matches!(Mark::of(expr), Some(Mark::AwaitingMacro(_)))
}

pub fn awaits(expr: &mut Expr) -> bool {
    any(|finder| finder.visit_expr_mut(expr), is_await)
}

pub fn statement_awaits(stmt: &mut Stmt) -> bool {
    any(|finder| finder.visit_stmt_mut(stmt), is_await)
}

/// Whether control evidently never leaves an expression at its end.
pub fn diverges(expr: &Expr) -> bool {
    let ends = |block: &Block| {
        block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Expr(expr, _) if diverges(expr)))
    };
    match expr {
        Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
        Expr::Block(e) => e.label.is_none() && ends(&e.block),
        Expr::If(e) => {
            ends(&e.then_branch) && e.else_branch.as_ref().is_some_and(|(_, other)| diverges(other))
        }
        Expr::Match(e) => e.arms.iter().all(|arm| diverges(&arm.body)),
        _ => Mark::of(expr) == Some(Mark::Never),
    }
}

/// Whether an operand is a closure literal, which takes its signature from the call.
pub fn is_closure(operand: &mut Expr) -> bool {
    matches!(Mark::of(operand), Some(Mark::Closure(_)))
        && matches!(inside(operand)[..], [Expr::Closure(_)])
}

/// The first token of a closure or an async block, whose edition decides how it captures.
pub fn closure_start(closure: &Expr) -> Span {
    match closure {
        Expr::Closure(syn::ExprClosure { asyncness: Some(first), .. })
        | Expr::Async(syn::ExprAsync { async_token: first, .. }) => first.span,
        Expr::Closure(e) => e.capture.map_or(e.inputs_begin.span, |first| first.span),
        _ => Span::call_site(),
    }
}

pub fn is_move(closure: &Expr) -> bool {
    matches!(
        closure,
        Expr::Closure(syn::ExprClosure { capture: Some(_), .. })
            | Expr::Async(syn::ExprAsync { capture: Some(_), .. })
    )
}

/// What was a `$fragment:expr`. rustc forgets its grouping once it has passed through a proc macro.
pub fn ungroup(inner: Expr) -> Expr {
    let binds_loosely = matches!(
        inner,
        Expr::Assign(_)
            | Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Range(_)
            | Expr::Struct(_)
            | Expr::Unary(_)
            | Expr::Reference(_)
    );
    if binds_loosely { paren(inner) } else { inner }
}
