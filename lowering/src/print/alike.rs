//! What the step function and the checked copy both write, so that rustc types the two alike.

use super::slots::Naming;
use crate::ir::body::Body;
use crate::ir::marks::{self, Mark, take};
use crate::ir::patterns::{Takes, bindings, takes, test_of, untyped};
use crate::ir::places::{self, Step, Usage, is_place, operands};
use crate::ir::{Dest, Stmt};
use crate::passes::Analysis;
use crate::passes::flow::{Capture, How, Site, Taker};
use crate::syntax::options::Edition;
use proc_macro2::{Delimiter, Group, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, Pat};

/// The place that a path leads to.
pub fn along(root: TokenStream, path: &[Step]) -> TokenStream {
    path.iter().fold(root, |base, step| match step {
        Step::Field(member) => quote!(#base.#member),
        Step::Deref => quote!((*#base)),
    })
}

/// A span that errors report at the user's token, and that lints know to be generated.
pub fn at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// A refusal in an expansion that would otherwise compile. A crate may give `::core` another meaning.
pub fn refusal(span: Span, message: impl ToString) -> TokenStream {
    let mut message = proc_macro2::Literal::string(&message.to_string());
    message.set_span(span);
    quote::quote_spanned!(span=> ::explicit_fsm::expansion::compile_error! { #message })
}

/// An argument of a probed call. It is typed in its turn, and sees only a hint of its parameter's type.
pub fn as_argument(value: Expr, body: &Body) -> Expr {
    marks::call(body.runtime("identity"), [value], Span::call_site())
}

/// Keeps the bounds of a method from its arguments, as a probe does.
pub fn hide_bounds(call: &mut Expr, body: &Body) {
    for (argument, _) in operands(call, body).into_iter().skip(1) {
        if !is_inline(argument) {
            *argument = as_argument(take(argument), body);
        }
    }
}

/// Has each field of a struct literal coerced to the type that it has in `base`.
pub fn type_by_base(literal: &mut syn::ExprStruct, base: &TokenStream, names: &Naming) {
    let (fsm, path, ty) = (&names.fsm, &literal.path, names.local("field"));
    for syn::FieldValue { member, expr, colon_token, .. } in &mut literal.fields {
        let typed = quote!(#fsm::typed!(#path { #member: #ty.type_only(), ..#base };););
        *expr = Expr::Verbatim(quote!({ let #ty = #fsm::Ty::NEW; #typed #ty }.check(#expr)));
        colon_token.get_or_insert_default();
    }
}

/// Whether an argument is written inside the probe of a call that has a closure.
pub fn is_inline(argument: &mut Expr) -> bool {
    marks::is_closure(argument) || matches!(argument, Expr::Lit(_))
}

/// The other operand of such a call that is typed before the closure, if it can be written twice. An
/// argument whose type is settled early is coerced late, which only the last can afford.
pub fn typed_ahead(operands: &mut [(&mut Expr, Usage)]) -> Option<usize> {
    let last = operands.iter_mut().rposition(|(argument, _)| !is_inline(argument))?;
    let is_unique = |part: &Expr| matches!(Mark::of(part), Some(Mark::Closure(_) | Mark::Macro(_)));
    (!marks::any(|finder| finder.visit_expr_mut(operands[last].0), is_unique)).then_some(last)
}

/// The base of a struct literal, without the value that fills a temporary there, and whether it has
/// a type before that does.
pub fn base_of(literal: &Expr) -> Option<(Box<Expr>, bool)> {
    let Expr::Struct(literal) = literal else { return None };
    let mut base = literal.rest.clone()?;
    let (is_part, root) = (!places::steps(&mut base).0.is_empty(), places::root(&mut base));
    let is_filled = Mark::of(root) == Some(Mark::Temp);
    if is_filled {
        *root = take(marks::inside(root).swap_remove(0));
    }
    Some((base, !(is_filled && is_part)))
}

/// Where the value of a block goes, if it is delivered only after the block's variables drop.
pub fn delivered_after(span: Span, stmts: &mut [Stmt], body: &Body) -> Option<Dest> {
    let Some(Stmt::Tail(dest, tail)) = stmts.last_mut() else { return None };
    // Before 2024, rustc drops the temporaries of a tail after those variables.
    let is_old = body.options.edition_at(span) < Edition::E2024;
    tail.as_mut().is_none_or(|tail| is_old && may_leave_temporaries(tail, body)).then_some(*dest)
}

/// Whether an expression may have temporaries that the lowering has not named.
pub fn may_leave_temporaries(expr: &mut Expr, body: &Body) -> bool {
    let is_variable = |place: &mut Expr| {
        matches!(Mark::of(places::root(place)), Some(Mark::Var(_) | Mark::Site(_)))
            && !places::steps(place).1
    };
    if is_place(expr) {
        return !is_variable(expr);
    }
    match expr {
        Expr::Lit(_) | Expr::Path(_) => false,
        Expr::Call(_) if Mark::of(expr).is_some() => true,
        Expr::Call(_)
        | Expr::MethodCall(_)
        | Expr::Tuple(_)
        | Expr::Struct(_)
        | Expr::Cast(_)
        | Expr::Try(_)
        | Expr::Reference(_)
        | Expr::Binary(_) => {
            let leaves = |(operand, usage): (&mut Expr, Usage)| {
                if usage == Usage::Value {
                    may_leave_temporaries(operand, body)
                } else {
                    !is_variable(operand)
                }
            };
            operands(expr, body).into_iter().any(leaves)
        }
        _ => true,
    }
}

/// Takes off the statements from the first macro call on that may declare an item. They get braces of
/// their own, since an item is seen in all of its block, and an arm has only a part of that.
pub fn from_declaring_macro(stmts: &mut Vec<Stmt>, body: &Body) -> Vec<Stmt> {
    let first = stmts.iter().position(|stmt| stmt.may_declare_item(body));
    // An expansion that is only read does without them.
    let first = first.filter(|_| !body.options.origins);
    stmts.split_off(first.unwrap_or(stmts.len()))
}

/// Whether a `let` may keep a temporary that the lowering has not named.
pub fn may_extend(pat: &mut Pat, value: &mut Expr, body: &Body) -> bool {
    !is_place(value)
        && takes(pat, &body.fsm) == Takes::All
        && bindings(pat).iter().any(|binding| body.vars[binding.var].may_extend)
}

pub fn braces(inside: TokenStream, span: Span) -> Group {
    let mut block = Group::new(Delimiter::Brace, inside);
    block.set_span(span);
    block
}

/// Gives the tail of a block braces of its own, in which it drops its operands and its temporaries in
/// one order, as it does from edition 2024 on.
pub fn brace_tail(span: Span, stmts: &mut [Stmt], body: &Body) {
    if let Some(Stmt::Tail(_, Some(tail))) = stmts.last_mut()
        && body.options.edition_at(span) == Edition::E2024
        && operands(tail, body).len() > 1
        && may_leave_temporaries(tail, body)
    {
        let stmts = vec![syn::Stmt::Expr(take(tail), None)];
        **tail = marks::block(syn::Block { brace_token: syn::token::Brace(span), stmts });
    }
}

/// The left side of a `let` whose value is the first of a pair.
pub fn paired(pat: Pat, second: impl ToTokens) -> TokenStream {
    match pat {
        Pat::Type(syn::PatType { pat, ty, .. }) => quote!((#pat, #second): (#ty, _)),
        pat => quote!((#pat, #second)),
    }
}

/// An expression behind the statements that it needs. Its temporaries outlast them, in every edition.
pub fn in_front(preludes: Vec<TokenStream>, expr: Expr, body: &Body) -> Expr {
    let fsm = &body.fsm;
    Expr::Verbatim(quote!((#fsm::outlived!(#(#preludes)* #expr))))
}

/// Code in blocks that have the items which were in scope at a use.
pub fn with_items(site: &Site, code: TokenStream) -> TokenStream {
    site.items.iter().rfold(code, |inner, items| {
        let items = items.iter();
        quote!({ #(#items)* #inner })
    })
}

/// Uses a place as a pattern does. The second arm confirms that what is taken for a constant is one here too.
pub fn tried(place: &TokenStream, pat: &Pat, body: &Body, names: &Naming) -> TokenStream {
    let [tested, pat] =
        [test_of(pat), untyped(&mut pat.clone()).clone()].map(|pat| names.pattern(pat, body));
    quote!(match #place { #pat => {} #tested | _ => {} })
}

/// Statements that make a closure take what it is handed of `whole`, even if a macro ignores its uses.
pub fn forced_captures(
    whole: &TokenStream,
    capture: &Capture,
    moves: bool,
    before: &mut TokenStream,
    analysis: &Analysis,
    names: &Naming,
) -> TokenStream {
    if !moves {
        // With its type expected, a `&mut` is only reborrowed.
        let (fsm, ty) = (&names.fsm, names.local(&format!("type_of_{}", capture.var.0)));
        before.extend(quote!(let #ty = #fsm::type_of(&#whole);));
        return quote!(#fsm::ty!(#ty).check(#whole););
    }
    let forced = |site: &Site| {
        let part = along(whole.clone(), &site.path);
        match (&site.taker, site.how) {
            _ if site.doubtful => TokenStream::new(),
            (Some(Taker::Pattern(pat)), How::Read | How::Lend) => {
                with_items(site, tried(&part, pat, &analysis.body, names))
            }
            (_, how) if how.is_partial() => TokenStream::new(),
            _ => quote!(let _ = &raw const #part;),
        }
    };
    let uses = capture.uses.iter().filter(|_| capture.by_field);
    uses.map(|&site| forced(&analysis.flow.sites[site])).collect()
}

/// Puts statements that never run at the end of a closure or an async block, where they leave the order of its captures as it is.
pub fn capture_last(closure: &mut Expr, statements: TokenStream) {
    let then = |body: Expr| {
        let unreachable = Expr::Verbatim(quote!(#[allow(unreachable_code)] { #statements };));
        marks::after(quote!(return #body;), unreachable)
    };
    match closure {
        _ if statements.is_empty() => {}
        Expr::Closure(e) => *e.body = marks::block(then(take(&mut e.body))),
        Expr::Async(e) => e.block = then(marks::block(e.block.clone())),
        _ => unreachable!("the mark wraps a closure"),
    }
}
