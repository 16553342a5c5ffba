//! prettyplease prints the input of a macro as bare tokens. So while it prints, each macro call is
//! disguised as the ordinary syntax that is laid out alike. Capitals are stand-ins:
//!
//! ```text
//! m!(a, k = ?b)                    A(a, B = b, C)
//! m! { a; b }                      'A: { a; b }
//! m! { p = a, if c => b }          match A { B if a = C = c => b }
//! ```

use super::one_line;
use super::stand_in::StandIns;
use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Lifetime, Macro, MacroDelimiter, Stmt, Token};

pub struct Opener<'a>(pub &'a mut StandIns);

impl VisitMut for Opener<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Macro(call) = expr
            && let Some(disguised) = self.disguise(&call.attrs, &call.mac)
        {
            *expr = disguised;
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        if let Stmt::Macro(call) = statement
            && let Some(disguised) = self.disguise(&call.attrs, &call.mac)
        {
            *statement = Stmt::Expr(disguised, call.semi_token);
        }
        visit_mut::visit_stmt_mut(self, statement);
    }
}

impl Opener<'_> {
    fn disguise(&mut self, attrs: &[syn::Attribute], call: &Macro) -> Option<Expr> {
        let name = call.path.to_token_stream().to_string().replace(' ', "") + "!";
        let tokens = &call.tokens;
        let disguised = match call.delimiter {
            _ if tokens.is_empty() => return None,
            // The printer knows that the second argument is a pattern.
            _ if call.path.is_ident("matches") => return None,
            MacroDelimiter::Bracket(_) => return None,
            MacroDelimiter::Paren(_) => {
                let arguments = call.parse_body_with(|input: ParseStream| self.arguments(input));
                let (arguments, name) = (arguments.ok()?, self.0.add("", name, ""));
                quote!(#name(#arguments))
            }
            MacroDelimiter::Brace(_) if call.parse_body_with(Block::parse_within).is_ok() => {
                let ident = self.0.add("'", name, ":");
                let label = Lifetime { apostrophe: ident.span(), ident };
                quote!(#label: { #tokens })
            }
            MacroDelimiter::Brace(_) => {
                let arms = call.parse_body_with(|input: ParseStream| self.arms(input)).ok()?;
                let name = self.0.add("match ", name, "");
                quote!(match #name { #arms })
            }
        };
        syn::parse2(quote!(#(#attrs)* #disguised)).ok()
    }

    /// Expressions, each perhaps after a prefix such as `target:`, `key = ?` or `name in pattern =`.
    fn arguments(&mut self, input: ParseStream) -> syn::Result<TokenStream> {
        let (mut arguments, mut comma) = (Vec::new(), None);
        while !input.is_empty() {
            arguments.push(match prefixed(input)? {
                (prefix, Some(expr)) if prefix.is_empty() => expr.into_token_stream(),
                (prefix, Some(expr)) => {
                    let text = bare(prefix);
                    let text =
                        text.strip_suffix(" :").map_or(text.clone(), |key| format!("{key}:"));
                    let space = if text.ends_with(['?', '%']) { "" } else { " " };
                    let prefix = self.0.add("", text + space, " = ");
                    quote!(#prefix = #expr)
                }
                (tokens, None) => self.0.add("", bare(tokens), "").into_token_stream(),
            });
            comma = input.parse::<Option<Token![,]>>()?;
        }
        // The printer may end the arguments in a comma, which not every macro takes.
        let end = self.0.add(",", if comma.is_some() { "," } else { "" }.to_owned(), ",");
        Ok(quote!(#(#arguments,)* #end))
    }

    /// The branches of a `select!`.
    fn arms(&mut self, input: ParseStream) -> syn::Result<TokenStream> {
        let mut arms = TokenStream::new();
        if input.peek2(Token![;]) {
            let (word, _): (TokenTree, Token![;]) = (input.parse()?, input.parse()?);
            let word = self.0.add("", format!("{word};"), " => {}");
            arms.extend(quote!(#word => {}));
        }
        while !input.is_empty() {
            if input.peek2(Token![=>]) {
                self.0.add("", input.parse::<TokenTree>()?.to_string(), "").to_tokens(&mut arms);
            } else {
                let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
                let pattern = self.0.add("", bare(quote!(#pattern =)), " if");
                let (_, future): (Token![=], Expr) = (input.parse()?, input.parse()?);
                arms.extend(quote!(#pattern if #future));
                if input.parse::<Option<Token![,]>>()?.is_some() {
                    let (_, condition): (Token![if], Expr) = (input.parse()?, input.parse()?);
                    let joint = self.0.add(" = ", ", if".to_owned(), " =");
                    arms.extend(quote!(= #joint = #condition));
                }
            }
            input.parse::<Token![=>]>()?;
            let handler = Expr::parse_with_earlier_boundary_rule(input)?;
            input.parse::<Option<Token![,]>>()?;
            arms.extend(quote!(=> #handler,));
        }
        Ok(arms)
    }
}

/// Takes tokens until an expression makes up the rest of the argument, if one ever does.
fn prefixed(input: ParseStream) -> syn::Result<(TokenStream, Option<Expr>)> {
    let at_end = |input: ParseStream| input.is_empty() || input.peek(Token![,]);
    let (mut prefix, mut may_start) = (TokenStream::new(), true);
    while !at_end(input) {
        let ahead = input.fork();
        if may_start
            && let Ok(expr) = ahead.parse()
            && at_end(&ahead)
        {
            input.advance_to(&ahead);
            return Ok((prefix, Some(expr)));
        }
        let token: TokenTree = input.parse()?;
        may_start = matches!(&token, TokenTree::Punct(punct) if match punct.as_char() {
            '=' | ':' => punct.spacing() == Spacing::Alone && !prefix.to_string().ends_with(':'),
            other => other == '?' || other == '%',
        });
        prefix.extend([token]);
    }
    if prefix.is_empty() { Err(input.error("no argument")) } else { Ok((prefix, None)) }
}

/// Tokens on one line.
fn bare(tokens: TokenStream) -> String {
    let file = syn::parse2(quote!(m![#tokens];));
    let printed = file.map(|file| one_line(&prettyplease::unparse(&file))).unwrap_or_default();
    let inner = printed.strip_prefix("m![").and_then(|rest| rest.strip_suffix("];"));
    inner.map_or_else(|| tokens.to_string(), str::to_owned)
}
