//! Finds the expressions in the input of a macro, and leaves a hole for each.
//!
//! ```text
//! info!(?peer, n = a + b, "got {c}")   =>   info!(?[0], n = [1], "got {c}") with peer, a + b, c
//! ```
//!
//! A wrong guess cannot go unnoticed: a held value is not visible under its own name, and a hole
//! in the place of a pattern or a label does not compile.
//!
//! The grammars are those of tracing 0.1, log 0.4 and slog 2.

use super::Resolver;
use crate::ir::body::{Piece, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::syntax::cfg::Configure;
use crate::syntax::tokens::{format_captures, is_punct, unraw};
use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Expr, Token};

/// How the input is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Any,
    /// As `Any`, but that brackets and braces hold no Rust.
    Json,
    /// `name = value` and `name: value` are labels.
    Format,
    /// As `Format`, and a variable before the message is a field.
    Event,
    /// The same, for a macro whose value is a span.
    Span,
}

pub struct Template {
    syntax: Syntax,
    role: Role,
    pub first_var: VarId,
    pub arguments: Vec<(Expr, Role)>,
    /// Whether a `.await` lies among tokens that are no expression.
    pub loose_await: bool,
    literals: Vec<proc_macro2::Literal>,
    pub format_string: FormatString,
    /// How many arguments without a label are still to come before the fields and the message: a
    /// level, a logger, the name of a span or a condition.
    pub leading: usize,
    /// The first literal after those that is an argument by itself.
    message: Option<proc_macro2::Literal>,
}

/// Which literal of the input may name variables.
#[derive(Clone, Copy)]
pub enum FormatString {
    /// The argument with this number, after which named arguments may be added.
    At(usize),
    /// The same, if there are arguments after it, as in a `panic!` of edition 2018.
    AtUnlessLast(usize),
    /// See [`Template::message`].
    Message,
    Any,
    None,
}

impl Template {
    pub fn new(syntax: Syntax, role: Role, first_var: VarId) -> Self {
        Self {
            syntax,
            role,
            first_var,
            arguments: Vec::new(),
            loose_await: false,
            literals: Vec::new(),
            format_string: FormatString::Any,
            leading: 0,
            message: None,
        }
    }

    pub fn hole(&mut self, expr: Expr, role: Role) -> Piece {
        self.arguments.push((expr, role));
        Piece::Hole(self.arguments.len() - 1)
    }
}

pub fn pieces(tokens: impl ToTokens) -> impl Iterator<Item = Piece> {
    tokens.into_token_stream().into_iter().map(Piece::Token)
}

/// The input, cut at each `,` and `;`.
pub fn arguments(input: &[Piece]) -> Vec<&[Piece]> {
    input.split(separates).filter(|argument| !argument.is_empty()).collect()
}

fn separates(piece: &Piece) -> bool {
    matches!(piece, Piece::Token(token) if is_punct(Some(token), ',') || is_punct(Some(token), ';'))
}

fn ends_expression(rest: syn::buffer::Cursor) -> bool {
    let is = |cursor: syn::buffer::Cursor, wanted: &str| {
        cursor.punct().is_some_and(|(punct, _)| wanted.contains(punct.as_char()))
    };
    rest.eof()
        || is(rest, ",;")
        || is(rest, "=") && rest.punct().is_some_and(|(_, next)| is(next, ">"))
}

/// Whether the next argument is a pair of brackets and no more.
fn is_array(input: ParseStream) -> bool {
    input
        .cursor()
        .group(proc_macro2::Delimiter::Bracket)
        .is_some_and(|(.., rest)| ends_expression(rest))
}

fn expression(input: ParseStream) -> Option<Expr> {
    let fork = input.fork();
    let expr: Expr = fork.parse().ok()?;
    let ends =
        fork.is_empty() || fork.peek(Token![,]) || fork.peek(Token![;]) || fork.peek(Token![=>]);
    let mut odd = matches!(&expr, Expr::Assign(e) if super::assignment::destructures(&e.left));
    marks::descend(&mut expr.clone(), &mut |part| {
        // An empty statement has no tokens.
        odd |= matches!(part, Expr::Verbatim(tokens) if !tokens.is_empty());
        odd |= matches!(part, Expr::Yield(_) | Expr::TryBlock(_));
        true
    });
    (ends && !odd).then(|| {
        input.advance_to(&fork);
        expr
    })
}

/// Whether each argument of a call is an expression that the passes can read, with or without a label.
pub(super) fn is_readable(call: &syn::Macro) -> bool {
    let read = |input: ParseStream| {
        while !input.is_empty() {
            // A label may be a keyword. `_ = value` is an assignment.
            if !input.peek(Token![_]) {
                label(input);
            }
            expression(input).ok_or_else(|| input.error("not an expression"))?;
            if input.parse::<Option<Token![,]>>()?.is_none() {
                input.parse::<Option<Token![;]>>()?;
            }
        }
        Ok(())
    };
    call.parse_body_with(read).is_ok()
}

impl Resolver<'_, '_> {
    /// Resolves an expression from the input of a macro.
    pub(super) fn argument(&mut self, mut expr: Expr) -> Expr {
        let mut configure = Configure(self.body.options);
        let span = syn::spanned::Spanned::span;
        if !configure.keeps_expr(&mut expr) {
            let message = "#[explicit_fsm] cannot take `#[cfg]` on an argument of a macro: put it on a `let` before the call";
            self.body.refuse(span(&expr), message);
        }
        configure.visit_expr_mut(&mut expr);
        self.visit_expr_mut(&mut expr);
        expr
    }

    pub(super) fn template(&mut self, tokens: TokenStream, template: &mut Template) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let parser = |input: ParseStream| {
            let mut starts = true;
            while !input.is_empty() {
                starts = self.piece(input, starts, template, &mut pieces)?;
            }
            Ok(())
        };
        parser.parse2(tokens).expect("any token is a piece");
        pieces
    }

    /// Reads one piece, and says whether an expression may start after it.
    fn piece(
        &mut self,
        input: ParseStream,
        starts: bool,
        template: &mut Template,
        pieces: &mut Vec<Piece>,
    ) -> syn::Result<bool> {
        let previous = match pieces.last() {
            Some(Piece::Token(token)) => Some(token.clone()),
            _ => None,
        };
        let sigil = previous
            .clone()
            .filter(|token| is_punct(Some(token), '?') || is_punct(Some(token), '%'));
        let unlabelled =
            pieces[..pieces.len() - usize::from(sigil.is_some())].last().is_none_or(separates);
        let among_fields =
            matches!(template.syntax, Syntax::Event | Syntax::Span) && template.message.is_none();
        let may_be_field = unlabelled && among_fields && template.leading == 0;
        if may_be_field && let Some((name, key)) = captured_key(input) {
            template.hole(self.argument(marks::path(name)), template.role);
            pieces.push(Piece::Field(key, None, template.arguments.len() - 1));
            return Ok(false);
        }
        if starts
            && !matches!(template.syntax, Syntax::Any | Syntax::Json)
            && let Some(label) = label(input)
        {
            pieces.extend(label.into_iter().map(Piece::Token));
            return Ok(true);
        }
        if let Some((literal, rest)) = input.cursor().literal()
            && ends_expression(rest)
        {
            // slog writes a tag as `#"tag"`, which has a label of sorts.
            if unlabelled && template.leading > 0 {
                template.leading -= 1;
            } else if unlabelled {
                template.message.get_or_insert(literal.clone());
            }
            template.literals.push(literal);
            pieces.push(Piece::Token(input.parse()?));
            return Ok(false);
        }
        // tracing takes a list of fields in braces, and `json!` reads both kinds of list itself.
        let is_list = (may_be_field || template.syntax == Syntax::Json)
            && input.peek(syn::token::Brace)
            || template.syntax == Syntax::Json && is_array(input);
        if starts
            && !is_list
            && let Some(mut expr) = expression(input)
        {
            let name = expr.to_token_stream();
            if may_be_field && let Expr::Macro(_) = expr {
                // A message such as `concat!(..)` can name no variable.
                template.message = Some(proc_macro2::Literal::string(""));
            }
            expr = self.argument(expr);
            let is_field = may_be_field && crate::ir::places::is_place(&mut expr);
            template.leading = template.leading.saturating_sub(usize::from(unlabelled));
            let hole = template.hole(expr, template.role);
            if is_field {
                pieces.truncate(pieces.len() - usize::from(sigil.is_some()));
                pieces.push(Piece::Field(name, sigil, template.arguments.len() - 1));
            } else {
                pieces.push(hole);
            }
            return Ok(false);
        }
        let token: TokenTree = input.parse()?;
        let starts = matches!(&token, TokenTree::Punct(punct) if ",;>=:?%#".contains(punct.as_char())
            && (punct.spacing() == Spacing::Alone || ",;".contains(punct.as_char()))
            && !(punct.as_char() == ':' && is_punct(previous.as_ref(), ':')));
        pieces.push(match token {
            TokenTree::Group(group) => Piece::Group(
                group.delimiter(),
                group.span(),
                self.template(group.stream(), template),
            ),
            TokenTree::Ident(word) => {
                let follows = |c| is_punct(previous.as_ref(), c);
                let is_range = pieces.iter().rev().nth(1).is_some_and(
                    |piece| matches!(piece, Piece::Token(token) if is_punct(Some(token), '.')),
                );
                let is_path = follows('.') && !is_range
                    || follows('\'')
                    || input.peek(Token![::])
                    || input.peek(Token![!]) && !input.peek(Token![!=]);
                template.loose_await |= follows('.') && word == "await";
                match self.lookup(&unraw(&word), word.span()).filter(|_| !is_path) {
                    Some(var) => template.hole(Mark::Var(var).expr(word.span()), Role::Unknown),
                    None => Piece::Token(word.into()),
                }
            }
            TokenTree::Literal(literal) => {
                template.literals.push(literal.clone());
                Piece::Token(literal.into())
            }
            other => Piece::Token(other),
        });
        Ok(starts)
    }

    /// Adds the variables that the format string names.
    pub(super) fn shown(&mut self, template: &mut Template, input: &[Piece]) {
        let arguments = arguments(input);
        let text = |index: usize| match arguments.get(index) {
            Some([Piece::Token(token)]) => token.to_string(),
            _ => String::new(),
        };
        let (chosen, role) = match template.format_string {
            FormatString::At(index) => (Some(index), Role::Appended),
            FormatString::AtUnlessLast(index) if index + 1 < arguments.len() => {
                (Some(index), Role::Appended)
            }
            FormatString::Message => match (0..arguments.len()).find(|&at| {
                template.message.as_ref().is_some_and(|message| message.to_string() == text(at))
            }) {
                None => return,
                found => (found, Role::Shown),
            },
            FormatString::Any => (None, Role::Shown),
            FormatString::AtUnlessLast(_) | FormatString::None => return,
        };
        let is_argument = |name: &str| {
            chosen.is_some_and(|index| arguments.iter().skip(index).any(|argument| {
                matches!(argument, [Piece::Token(TokenTree::Ident(label)), Piece::Token(sign), ..] if unraw(label) == name && is_punct(Some(sign), '='))
            }))
        };
        let mut seen = Vec::new();
        for literal in std::mem::take(&mut template.literals) {
            if chosen.is_some_and(|index| text(index) != literal.to_string()) {
                continue;
            }
            for name in format_captures(&literal).into_iter().filter(|name| !is_argument(name)) {
                if let Some(var) =
                    self.lookup(&name, literal.span()).filter(|var| !seen.contains(var))
                {
                    seen.push(var);
                    template.arguments.push((Mark::Var(var).expr(literal.span()), role));
                }
            }
        }
    }
}

/// Reads a key of `log` that says how to capture the variable of its name, as `error:%` does.
fn captured_key(input: ParseStream) -> Option<(syn::Ident, TokenStream)> {
    let fork = input.fork();
    let (name, colon, how): (syn::Ident, Token![:], TokenTree) =
        (fork.parse().ok()?, fork.parse().ok()?, fork.parse().ok()?);
    let captures = ["?", "%", "debug", "display", "err", "sval", "serde", "value"];
    let is_option = ["target", "logger", "parent", "name"].iter().any(|option| name == option);
    let is_key = captures.contains(&how.to_string().as_str())
        && !(is_option && matches!(how, TokenTree::Ident(_)))
        && (fork.peek(Token![,]) || fork.peek(Token![;]));
    is_key.then(|| {
        input.advance_to(&fork);
        // A `%` that was joined to the comma would join the `=` that follows it now.
        let how = match how {
            TokenTree::Punct(sigil) => {
                proc_macro2::Punct::new(sigil.as_char(), Spacing::Alone).into()
            }
            word => word,
        };
        (name.clone(), quote::quote!(#name #colon #how))
    })
}

/// Reads `name =`, `a.b =`, `"name" =` or `name:`.
fn label(input: ParseStream) -> Option<Vec<TokenTree>> {
    let fork = input.fork();
    let mut tokens = Vec::new();
    loop {
        if fork.cursor().ident().is_none() && !fork.peek(syn::LitStr) {
            return None;
        }
        tokens.push(fork.parse().ok()?);
        let ends = fork.peek(Token![=]) && !fork.peek(Token![==]) && !fork.peek(Token![=>])
            || fork.peek(Token![:]) && !fork.peek(Token![::]);
        if !ends && !fork.peek(Token![.]) {
            return None;
        }
        tokens.push(fork.parse().ok()?);
        if ends {
            input.advance_to(&fork);
            return Some(tokens);
        }
    }
}
