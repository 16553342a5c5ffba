//! Puts parentheses round a `$fragment:expr` that needs them. rustc forgets the grouping of a
//! fragment once a proc macro has taken the tokens around it apart.
//!
//! ```text
//! [0; $n * 2]   =>   [0; (3 + 1) * 2]
//! ```

use crate::limits::check_nesting;
use crate::tokens::{is_punct, with_stream};
use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use syn::Expr;

pub fn parenthesize(tokens: TokenStream) -> TokenStream {
    changed(&tokens).unwrap_or(tokens)
}

/// `None` if no fragment needs parentheses. Such tokens are passed on whole.
fn changed(tokens: &TokenStream) -> Option<TokenStream> {
    let (mut list, mut changes) = (Vec::from_iter(tokens.clone()), false);
    for at in 0..list.len() {
        let (before, [TokenTree::Group(group), after @ ..]) = list.split_at(at) else { continue };
        if matches!(before, [.., TokenTree::Ident(name), _] if name == "stringify") {
            continue;
        }
        let mut inner = changed(&group.stream());
        if group.delimiter() == Delimiter::None && comes_apart(before, group, after) {
            let mut parentheses =
                Group::new(Delimiter::Parenthesis, inner.unwrap_or_else(|| group.stream()));
            parentheses.set_span(Span::call_site().located_at(group.span()));
            inner = Some(TokenTree::from(parentheses).into());
        }
        if let Some(inner) = inner {
            (list[at], changes) = (with_stream(group, inner).into(), true);
        }
    }
    changes.then(|| list.into_iter().collect())
}

/// Whether a neighbour would bind to a part of the fragment. A type or a pattern that also reads as
/// an expression may get parentheses too, which do it no harm.
fn comes_apart(before: &[TokenTree], fragment: &Group, after: &[TokenTree]) -> bool {
    let is_joint =
        |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.spacing() == Spacing::Joint);
    let follows_operator = match before {
        [.., first, last] if is_joint(first) && is_punct(Some(last), '=') => true,
        [.., TokenTree::Punct(last)] => "+-*/%^!&|<>.@".contains(last.as_char()),
        [.., TokenTree::Ident(last)] => last == "mut",
        _ => false,
    };
    let (called, postfix, infix) = match after {
        [TokenTree::Group(next), ..] => {
            let called = next.delimiter() == Delimiter::Parenthesis;
            (called, called || next.delimiter() == Delimiter::Bracket, false)
        }
        [TokenTree::Punct(next), rest @ ..] => match next.as_char() {
            '.' if !is_punct(rest.first(), '.') => (false, true, false),
            '?' => (false, true, false),
            '=' => (false, false, is_punct(rest.first(), '=')),
            other => (false, false, !",;:#".contains(other)),
        },
        [TokenTree::Ident(next), ..] => (false, false, next == "as"),
        _ => (false, false, false),
    };
    if !(follows_operator || postfix || infix) || check_nesting(&fragment.stream()).is_err() {
        return false;
    }
    let mut expr = syn::parse2(fragment.stream());
    while let Ok(Expr::Group(inner)) = expr {
        expr = Ok(*inner.expr);
    }
    match expr {
        Ok(Expr::Assign(_) | Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_)) => true,
        Ok(Expr::Break(_) | Expr::Closure(_) | Expr::Return(_)) => postfix || infix,
        Ok(Expr::RawAddr(_) | Expr::Reference(_) | Expr::Unary(_)) => postfix,
        Ok(Expr::Lit(_)) => postfix && fragment.stream().to_string().starts_with('-'),
        Ok(Expr::Field(_)) => called,
        _ => false,
    }
}
