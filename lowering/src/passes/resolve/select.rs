//! Takes the handlers out of `select!`, so that they are lowered as ordinary code.
//!
//! ```text
//! select! { Some(x) = a => f(x).await, _ = b => g() }
//!   =>   match select! { won @ Some(_) = a => First(won), won = b => Later(First(won)) } {
//!            First(Some(x)) => f(x).await,
//!            Later(First(_)) => g(),
//!        }
//! ```

use super::Resolver;
use super::template::{Syntax, Template, pieces};
use crate::ir::body::{MacroKind, Piece, Role};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::unbind;
use crate::passes::ends::Ends;
use crate::syntax::cfg::Configure;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::visit_mut::VisitMut;
use syn::{Expr, Ident, Macro, Pat, Token, parse_quote};

struct Select {
    /// `biased;`
    prefix: TokenStream,
    branches: Vec<Branch>,
}

struct Branch {
    /// tokio takes a `#[cfg]` here.
    attrs: Vec<syn::Attribute>,
    head: Head,
    handler: Expr,
}

enum Head {
    Future {
        pat: Box<Pat>,
        future: Box<Expr>,
        precondition: Option<Box<Expr>>,
    },
    /// `else`, `complete` or `default`.
    Word(Ident),
}

fn parse(input: ParseStream) -> syn::Result<Select> {
    let mut select = Select { prefix: TokenStream::new(), branches: Vec::new() };
    if input.peek2(Token![;]) {
        let (word, semi): (Ident, Token![;]) = (input.parse()?, input.parse()?);
        select.prefix = quote!(#word #semi);
    }
    while !input.is_empty() {
        let attrs = input.call(syn::Attribute::parse_outer)?;
        let head = if input.peek2(Token![=>]) {
            Head::Word(syn::ext::IdentExt::parse_any(input)?)
        } else {
            let pat = Box::new(Pat::parse_multi_with_leading_vert(input)?);
            input.parse::<Token![=]>()?;
            let future = input.parse()?;
            let precondition = input
                .parse::<Option<Token![,]>>()?
                .map(|_| input.parse::<Token![if]>().and_then(|_| input.parse()))
                .transpose()?;
            Head::Future { pat, future, precondition }
        };
        input.parse::<Token![=>]>()?;
        // Only a block may do without its comma.
        let handler = if input.peek(syn::token::Brace) {
            Expr::parse_with_earlier_boundary_rule(input)?
        } else {
            input.parse()?
        };
        select.branches.push(Branch { attrs, head, handler });
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(select)
}

impl Resolver<'_, '_> {
    pub(super) fn select(&mut self, call: &Macro) -> Option<Expr> {
        let mut select =
            call.parse_body_with(parse).ok().filter(|select| !select.branches.is_empty())?;
        select.branches.retain_mut(|branch| Configure(self.body.options).keeps(&mut branch.attrs));
        let of_futures = call.path.segments.iter().any(|segment| {
            segment.ident == "select_biased" || segment.ident.to_string().starts_with("futures")
        }) || select
            .branches
            .iter()
            .any(|branch| matches!(&branch.head, Head::Word(word) if word != "else"));
        let (fsm, won, count) =
            (self.body.fsm.clone(), self.body.names.fresh("won"), select.branches.len());
        let variant = |index: usize, inner: TokenStream| {
            let last = if index + 1 == count { inner } else { quote!(#fsm::First(#inner)) };
            (0..index).fold(last, |inner, _| quote!(#fsm::Later(#inner)))
        };
        let mut template = Template::new(Syntax::Any, Role::Unknown, self.body.vars.next_id());
        let mut input: Vec<Piece> = pieces(&select.prefix).collect();
        let mut arms: Vec<syn::Arm> = Vec::new();
        if count == 0 {
            // tokio panics if `#[cfg]` leaves no branch, and does not compile if none is written.
            input.extend(pieces(quote!(#[cfg(any())] _ = () => (),)));
        }
        for (index, Branch { head, handler, .. }) in select.branches.into_iter().enumerate() {
            let (value, pat) = match head {
                Head::Word(word) => {
                    input.extend(pieces(word));
                    (quote!(()), quote!(()))
                }
                Head::Future { pat, future, precondition } => {
                    let mut shape = (*pat).clone();
                    self.scoped(|this| this.bind(&mut shape, true));
                    unbind(&mut shape, &|_| true);
                    input.extend(pieces(match shape {
                        Pat::Wild(_) => quote!(#won =),
                        Pat::Or(_) => quote!(#won @ (#shape) =),
                        // tokio turns `&mut` into `&` for its test, but not inside parentheses.
                        _ => quote!(#won @ #shape =),
                    }));
                    let read = |this: &mut Self| {
                        // Both macros take a `$fragment:expr` by value, even if it is a variable.
                        let future = this.argument(match *future {
                            Expr::Group(fragment) => marks::paren(*fragment.expr),
                            written => written,
                        });
                        let is_variable = matches!(Mark::of(&future), Some(Mark::Var(_)));
                        input.push(template.hole(
                            future,
                            if is_variable {
                                Role::Selected { borrowed: of_futures }
                            } else {
                                Role::Value
                            },
                        ));
                        if let Some(precondition) = precondition {
                            input.extend(pieces(quote!(, if)));
                            input.push(template.hole(this.argument(*precondition), Role::Value));
                        }
                    };
                    self.in_input(|this| this.nested(read));
                    (won.to_token_stream(), pat.to_token_stream())
                }
            };
            let (value, pat) = (variant(index, value), variant(index, pat));
            input.extend(pieces(quote!(=> #value,)));
            let mut arm: syn::Arm = syn::parse2(quote!(#pat => (),)).ok()?;
            *arm.body = handler;
            Configure(self.body.options).visit_arm_mut(&mut arm);
            self.visit_arm_mut(&mut arm);
            arms.push(arm);
        }
        let mut unreachable: syn::Arm = parse_quote!(_ => (),);
        *unreachable.body =
            Mark::Never.around([parse_quote!(#fsm::type_only())], Span::call_site());
        arms.push(unreachable);
        let mut original = call.clone();
        original.tokens = TokenStream::new();
        template.loose_await = true;
        let winner = self.register(original, MacroKind::Select, input, template, self.depth == 0);
        let mut expr: syn::ExprMatch = parse_quote!(match () {});
        (*expr.expr, expr.arms) = (winner, arms);
        if Ends::at(Span::call_site()).drop_early(self.body) {
            return Some(marks::block(marks::braces(vec![syn::Stmt::Expr(
                Expr::Match(expr),
                None,
            )])));
        }
        // An arm ends the life of what the winning pattern leaves, as a block does since 2024.
        let mut scope: syn::ExprMatch = parse_quote!(match () {
            () => (),
        });
        *scope.arms[0].body = Expr::Match(expr);
        Some(Expr::Match(scope))
    }
}
