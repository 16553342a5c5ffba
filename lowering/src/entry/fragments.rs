//! Puts parentheses round a `$fragment:expr` that needs them. rustc forgets the grouping of a
//! fragment once a proc macro has taken the tokens around it apart.
//!
//! ```text
//! [0; $n * 2]   =>   [0; (3 + 1) * 2]
//! ```

use crate::syntax::limits::check_nesting;
use crate::syntax::tokens::{is_punct, with_stream};
use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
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

/// How tightly an operator holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    None,
    Jump,
    Infix(usize),
    Prefix,
    Postfix,
    Call,
}

const INFIX: [&str; 12] = [
    "= += -= *= /= %= ^= &= |= <<= >>=",
    ".. ..=",
    "||",
    "&&",
    "== != < > <= >=",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
    "as",
];

fn infix(operator: &str) -> Option<Grip> {
    INFIX.iter().position(|level| level.split(' ').any(|known| known == operator)).map(Grip::Infix)
}

fn is_joint(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint)
}

fn text(tokens: &[TokenTree]) -> String {
    tokens.iter().map(ToString::to_string).collect()
}

/// The grip of the operator that `tokens` end in. In doubt it is a prefix.
fn grip_before(tokens: &[TokenTree]) -> Grip {
    let (rest, last) = match tokens {
        [.., TokenTree::Ident(word)] if word == "mut" => return Grip::Prefix,
        [rest @ .., TokenTree::Punct(last)] => (rest, last.as_char()),
        _ => return Grip::None,
    };
    let start = rest.iter().rposition(|token| !is_joint(token)).map_or(0, |at| at + 1);
    let operator = text(&tokens[start..]);
    let follows_operand = match tokens[..start].last() {
        Some(TokenTree::Ident(word)) => syn::parse2::<Expr>(word.to_token_stream())
            .is_ok_and(|word| matches!(word, Expr::Path(_) | Expr::Lit(_))),
        Some(TokenTree::Group(group)) => group.delimiter() != Delimiter::Brace,
        other => matches!(other, Some(TokenTree::Literal(_))),
    };
    match infix(&operator) {
        _ if ",;:".contains(last) || operator == "=>" || operator == "->" || operator == "=" => {
            Grip::None
        }
        Some(grip) if follows_operand => grip,
        _ => Grip::Prefix,
    }
}

/// The grip of the operator that `tokens` start with.
fn grip_after(tokens: &[TokenTree]) -> Grip {
    match tokens.first() {
        Some(TokenTree::Group(next)) if next.delimiter() == Delimiter::Parenthesis => Grip::Call,
        Some(TokenTree::Group(next)) if next.delimiter() == Delimiter::Bracket => Grip::Postfix,
        Some(TokenTree::Ident(word)) if word == "as" => infix("as").unwrap_or(Grip::Prefix),
        Some(TokenTree::Punct(next)) => {
            let length =
                tokens.len().min(1 + tokens.iter().take_while(|token| is_joint(token)).count());
            let longest = (1..=length).rev().find_map(|end| infix(&text(&tokens[..end])));
            match (next.as_char(), longest) {
                ('=', _) if text(&tokens[..length]).starts_with("=>") => Grip::None,
                (_, Some(grip)) => grip,
                ('.' | '?', None) => Grip::Postfix,
                _ => Grip::None,
            }
        }
        _ => Grip::None,
    }
}

/// Whether a neighbour would take a part of the fragment for its operand. A type or a pattern that
/// also reads as an expression may get parentheses too, which do it no harm.
fn comes_apart(before: &[TokenTree], fragment: &Group, after: &[TokenTree]) -> bool {
    let (left, right) = (grip_before(before), grip_after(after));
    if (left, right) == (Grip::None, Grip::None) || check_nesting(&fragment.stream()).is_err() {
        return false;
    }
    let mut expr = syn::parse2(fragment.stream());
    while let Ok(Expr::Group(inner)) = expr {
        expr = Ok(*inner.expr);
    }
    let operator = match expr {
        Ok(Expr::Binary(binary)) => text(&Vec::from_iter(binary.op.to_token_stream())),
        Ok(Expr::Assign(_)) => "=".to_owned(),
        Ok(Expr::Range(_)) => "..".to_owned(),
        // The type of a cast would take a `<` for its own.
        Ok(Expr::Cast(_)) if is_punct(after.first(), '<') => return true,
        Ok(Expr::Cast(_)) => "as".to_owned(),
        Ok(Expr::Break(_) | Expr::Closure(_) | Expr::Return(_)) => return right > Grip::Jump,
        Ok(Expr::RawAddr(_) | Expr::Reference(_) | Expr::Unary(_)) => return right > Grip::Prefix,
        Ok(Expr::Lit(_)) => {
            return right > Grip::Prefix && fragment.stream().to_string().starts_with('-');
        }
        Ok(Expr::Field(_)) => return right == Grip::Call,
        _ => return false,
    };
    let own = infix(&operator).unwrap_or(Grip::Jump);
    let chains = ["=", "..", "=="].iter().all(|unchained| infix(unchained) != Some(own));
    left >= own || right > own || right == own && !chains
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `template` with `fragment` for its `F`, and whether that got parentheses.
    fn is_wrapped(template: &str, fragment: &str) -> bool {
        let fill = |token: TokenTree| match token.to_string().as_str() {
            "F" => Group::new(Delimiter::None, fragment.parse().unwrap()).into(),
            _ => token,
        };
        changed(&template.parse::<TokenStream>().unwrap().into_iter().map(fill).collect()).is_some()
    }

    #[test]
    fn parentheses_go_only_where_they_are_needed() {
        for (fragment, needed, needless) in [
            (
                "a + b",
                "F * 2; 2 - F; -F; &F; x == &F; &mut F; F.f(); F?; F as u8; return &F; F[0]",
                "F + 2; 2 == F; x & F; x = F; F == 2; x => F; F..2; F => 2",
            ),
            ("a == b", "F == c; !F; F & c", "F && c; c || F"),
            ("a as u8", "F < 2; -F", "F + 2; 2 * F"),
            ("-1", "F.abs()", "F..=0; 2 * F"),
            ("a.b", "F()", "F.c(); F[0]"),
            ("A | B", "x @ F; &F", "F | C; F => 1"),
        ] {
            assert_eq!(
                needed.split("; ").find(|with| !is_wrapped(with, fragment)),
                None,
                "{fragment}"
            );
            assert_eq!(
                needless.split("; ").find(|with| is_wrapped(with, fragment)),
                None,
                "{fragment}"
            );
        }
    }
}
