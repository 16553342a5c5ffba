//! Place expressions, and how each kind of expression uses its operands.

use crate::ir::body::{Body, Role};
use crate::ir::marks::{Mark, ident_of};
use crate::syntax::tokens::unraw;
use syn::{BinOp, Expr, Member, UnOp};

/// One step from a variable to a part of it.
#[derive(Clone)]
pub enum Step {
    Field(Member),
    Deref,
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(Member::Named(a)), Self::Field(Member::Named(b))) => unraw(a) == unraw(b),
            (Self::Field(a), Self::Field(b)) => a == b,
            _ => matches!((self, other), (Self::Deref, Self::Deref)),
        }
    }
}

/// The expression that a field access, an index, a `*` or a pair of parentheses applies to.
pub fn base(place: &mut Expr) -> Option<&mut Expr> {
    match place {
        Expr::Field(e) => Some(&mut e.base),
        Expr::Index(e) => Some(&mut e.expr),
        Expr::Paren(e) => Some(&mut e.expr),
        Expr::Unary(e) if matches!(e.op, UnOp::Deref(_)) => Some(&mut e.expr),
        _ => None,
    }
}

/// Where a place starts: a variable, a path or a value.
pub fn root(mut place: &mut Expr) -> &mut Expr {
    while base(place).is_some() {
        place = base(place).expect("it was there a line above");
    }
    place
}

/// Whether an expression names a variable or a part of something, and so is not itself a value.
pub fn is_place(expr: &mut Expr) -> bool {
    match expr {
        Expr::Paren(e) => is_place(&mut e.expr),
        _ => {
            base(expr).is_some()
                || matches!(Mark::of(expr), Some(Mark::Var(_) | Mark::Site(_) | Mark::Temp))
        }
    }
}

/// The steps from the root up to the first index, and whether there is an index.
pub fn steps(place: &mut Expr) -> (Vec<Step>, bool) {
    let Some((mut steps, indexed)) = base(place).map(steps) else { return (Vec::new(), false) };
    match place {
        _ if indexed => {}
        Expr::Index(_) => return (steps, true),
        Expr::Field(e) => steps.push(Step::Field(e.member.clone())),
        Expr::Unary(_) => steps.push(Step::Deref),
        _ => {}
    }
    (steps, indexed)
}

/// The index operands of a place, in order of evaluation.
pub fn indices(place: &mut Expr) -> Vec<&mut Expr> {
    match place {
        Expr::Index(e) => {
            let mut all = indices(&mut e.expr);
            all.push(&mut e.index);
            all
        }
        _ => base(place).map(indices).unwrap_or_default(),
    }
}

/// Whether two paths from one variable may share a part. A `*` may be left out where it is implied.
pub fn overlap(a: &[Step], b: &[Step]) -> bool {
    let is_field = |step: &&Step| **step != Step::Deref;
    a.iter().filter(is_field).zip(b.iter().filter(is_field)).all(|(a, b)| a == b)
}

/// How an expression uses an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Value,
    Borrow,
    /// Borrowed by an operator or for formatting, so that no reference outlives the expression.
    Brief,
    /// Moved or borrowed, as the method or the closure that is called decides.
    Receiver,
    /// Assigned to.
    Target,
    /// The `..base` of a struct literal.
    Base,
}

pub fn is_comparison(op: BinOp) -> bool {
    matches!(
        op,
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_)
    )
}

pub fn is_compound(op: BinOp) -> bool {
    use BinOp::*;
    matches!(op, AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_))
        || matches!(
            op,
            BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_)
        )
}

pub fn is_lazy(op: BinOp) -> bool {
    matches!(op, BinOp::And(_) | BinOp::Or(_))
}

/// The operands of an expression that evaluates each of them once, in order. There are none for
/// branches, loops, blocks, closures and places.
pub fn operands<'e>(expr: &'e mut Expr, body: &Body) -> Vec<(&'e mut Expr, Usage)> {
    fn values<'e>(all: impl IntoIterator<Item = &'e mut Expr>) -> Vec<(&'e mut Expr, Usage)> {
        all.into_iter().map(|operand| (operand, Usage::Value)).collect()
    }
    fn call<'e>(
        callee: &'e mut Expr,
        arguments: impl IntoIterator<Item = &'e mut Expr>,
    ) -> Vec<(&'e mut Expr, Usage)> {
        std::iter::once((callee, Usage::Receiver)).chain(values(arguments)).collect()
    }

    let mark = Mark::of(expr);
    match expr {
        Expr::Call(e) => match mark {
            Some(Mark::Macro(id)) => {
                let usage =
                    |role: &Role| if *role == Role::Value { Usage::Value } else { Usage::Brief };
                e.args.iter_mut().zip(body.macros[id].roles.iter().map(usage)).collect()
            }
            Some(Mark::Closure(_) | Mark::AwaitingMacro(_) | Mark::Temp) => Vec::new(),
            Some(_) => values(&mut e.args),
            None if matches!(*e.func, Expr::Path(_)) && Mark::of(&e.func).is_none() => {
                values(&mut e.args)
            }
            None => call(&mut e.func, &mut e.args),
        },
        // The token of a type is copied, and so needs no temporary.
        Expr::MethodCall(e) => match Mark::of(&e.receiver) {
            Some(Mark::Type(_)) => values(std::iter::once(&mut *e.receiver).chain(&mut e.args)),
            _ => call(&mut e.receiver, &mut e.args),
        },
        Expr::Array(e) => values(&mut e.elems),
        Expr::Tuple(e) => values(&mut e.elems),
        Expr::Struct(e) => {
            let fields = values(e.fields.iter_mut().map(|field| &mut field.expr));
            fields
                .into_iter()
                .chain(e.rest.as_deref_mut().map(|base| (base, Usage::Base)))
                .collect()
        }
        Expr::Assign(e) => vec![(&mut *e.right, Usage::Value), (&mut *e.left, Usage::Target)],
        Expr::Binary(e) if is_lazy(e.op) => Vec::new(),
        Expr::Binary(e) => {
            let brief_if = |borrowed| if borrowed { Usage::Brief } else { Usage::Value };
            let (left, right) =
                (brief_if(is_comparison(e.op) || is_compound(e.op)), brief_if(is_comparison(e.op)));
            vec![(&mut *e.left, left), (&mut *e.right, right)]
        }
        Expr::Range(e) => values(e.start.as_deref_mut().into_iter().chain(e.end.as_deref_mut())),
        Expr::Unary(e) if !matches!(e.op, UnOp::Deref(_)) => values([&mut *e.expr]),
        Expr::Cast(e) => values([&mut *e.expr]),
        Expr::Repeat(e) => values([&mut *e.expr]),
        Expr::Try(e) => values([&mut *e.expr]),
        Expr::Await(e) => values([&mut *e.base]),
        Expr::Return(e) => values(e.expr.as_deref_mut()),
        Expr::Yield(e) => values(e.expr.as_deref_mut()),
        Expr::Break(e) => values(e.expr.as_deref_mut()),
        Expr::Reference(e) => vec![(&mut *e.expr, Usage::Borrow)],
        Expr::RawAddr(e) => vec![(&mut *e.expr, Usage::Borrow)],
        _ => Vec::new(),
    }
}

/// Whether the callee of a call is spelled as a tuple struct or a variant is.
pub fn is_constructor(callee: &Expr) -> bool {
    let Expr::Path(e) = callee else { return false };
    e.qself.is_none()
        && e.path
            .segments
            .last()
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constant {
    /// Made of literals, paths and operators. rustc promotes a borrow of it, or refuses to.
    Evident,
    /// Made with constructors too, so it may well have a destructor.
    Constructed,
    No,
}

/// The names of the primitive types that have a size.
pub fn scalars() -> impl Iterator<Item = &'static str> {
    "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize".split(' ')
}

pub fn is_primitive(name: &str) -> bool {
    name == "str" || scalars().any(|known| known == name)
}

/// Whether a type is spelled as a number or a pointer.
fn is_scalar(ty: &syn::Type) -> bool {
    let first = quote::ToTokens::to_token_stream(ty).into_iter().next();
    let first = first.map(|token| token.to_string()).unwrap_or_default();
    is_primitive(&first) || ["&", "*", "fn", "for", "unsafe", "extern"].contains(&first.as_str())
}

/// Whether the operators of an expression evidently work on primitive types.
fn is_arithmetic(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(e) => is_arithmetic(&e.left) && is_arithmetic(&e.right),
        Expr::Paren(e) => is_arithmetic(&e.expr),
        Expr::Unary(e) => is_arithmetic(&e.expr),
        Expr::Cast(e) => is_scalar(&e.ty),
        _ => matches!(expr, Expr::Lit(_)),
    }
}

pub fn constant(expr: &Expr) -> Constant {
    fn all<'e>(least: Constant, parts: impl IntoIterator<Item = &'e Expr>) -> Constant {
        parts.into_iter().map(constant).fold(least, Constant::max)
    }
    match expr {
        Expr::Lit(_) => Constant::Evident,
        Expr::Const(_) => Constant::Constructed,
        Expr::Path(_) if ident_of(expr).and_then(Mark::read).is_none() => Constant::Evident,
        Expr::Array(e) => all(Constant::Evident, &e.elems),
        Expr::Tuple(e) => all(Constant::Evident, &e.elems),
        Expr::Binary(e) if !is_compound(e.op) && !is_lazy(e.op) => {
            // An operator on anything but literals may be overloaded.
            all(
                if is_arithmetic(expr) { Constant::Evident } else { Constant::Constructed },
                [&*e.left, &*e.right],
            )
        }
        Expr::Unary(e) if !matches!(e.op, UnOp::Deref(_)) && matches!(*e.expr, Expr::Lit(_)) => {
            Constant::Evident
        }
        Expr::Unary(e) if !matches!(e.op, UnOp::Deref(_)) => all(Constant::Constructed, [&*e.expr]),
        Expr::Paren(e) => constant(&e.expr),
        Expr::Cast(e) if is_scalar(&e.ty) || is_arithmetic(&e.expr) => constant(&e.expr),
        Expr::Cast(e) => all(Constant::Constructed, [&*e.expr]),
        Expr::Repeat(e) => constant(&e.expr),
        Expr::Reference(e) if e.mutability.is_none() => constant(&e.expr),
        Expr::Field(e) => all(Constant::Constructed, [&*e.base]),
        Expr::Range(e) => {
            all(Constant::Constructed, e.start.as_deref().into_iter().chain(e.end.as_deref()))
        }
        Expr::Struct(e) => all(
            Constant::Constructed,
            e.fields.iter().map(|field| &field.expr).chain(e.rest.as_deref()),
        ),
        Expr::Call(e) if is_constructor(&e.func) => all(Constant::Constructed, &e.args),
        _ => Constant::No,
    }
}
