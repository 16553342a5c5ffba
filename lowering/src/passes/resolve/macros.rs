//! Decides what is known about each macro call.
//!
//! A macro is known by its name only where the crate does not define that name. Where a wrong
//! assumption about a standard macro could change behaviour, rustc is made to confirm it as well.

use super::Resolver;
use super::definitions::{Takes, matches_a_part, takes};
use super::template::{FormatString, Syntax, Template};
use crate::ir::body::{MacroCall, MacroKind, Piece, Role};
use crate::ir::marks::{self, Mark, awaits};
use crate::syntax::cfg::Configure;
use crate::syntax::options::Edition;
use crate::syntax::tokens::{each_list, each_name, is_punct};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Ident, Macro, Pat, Stmt, Token, parse_quote};

/// Macros that await although no `.await` is written in their input.
const AWAITING: [&str; 6] = ["join", "try_join", "select", "select_biased", "pending", "poll"];
pub const LOGGING: [&str; 7] = ["trace", "debug", "info", "warn", "error", "event", "log"];
/// A path that starts with one of these does not lead to a macro of the crate's own.
const CRATES: [&str; 15] = [
    "std",
    "core",
    "alloc",
    "anyhow",
    "async_stream",
    "color_eyre",
    "defmt",
    "eyre",
    "futures",
    "futures_util",
    "log",
    "serde_json",
    "slog",
    "tokio",
    "tracing",
];
const DIVERGING: [&str; 5] = ["panic", "unreachable", "todo", "unimplemented", "bail"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    /// Evaluates nothing in its input.
    Inert,
    Format,
    FormatArgs,
    Write,
    Assert,
    Vec,
    Matches,
    Pin,
    Debug,
    Log(Syntax),
    Json,
    Join,
    Select,
    /// Puts its input in an `async move` block.
    Stream,
    Other,
}

fn standard_family(name: &str) -> Option<Family> {
    Some(match name {
        "stringify" | "concat" | "cfg" | "env" | "option_env" | "file" | "line" | "column"
        | "module_path" => Family::Inert,
        "include_str" | "include_bytes" | "compile_error" => Family::Inert,
        "format" | "print" | "println" | "eprint" | "eprintln" => Family::Format,
        "panic" | "unreachable" | "todo" | "unimplemented" => Family::Format,
        "format_args" => Family::FormatArgs,
        "write" | "writeln" => Family::Write,
        "assert" | "assert_eq" | "assert_ne" | "debug_assert" | "debug_assert_eq"
        | "debug_assert_ne" => Family::Assert,
        "dbg" => Family::Debug,
        "vec" => Family::Vec,
        "matches" => Family::Matches,
        "pin" => Family::Pin,
        _ => return None,
    })
}

pub fn is_standard(name: &str) -> bool {
    standard_family(name).is_some()
}

/// The name of a macro, if rustc can be asked whether it is the standard one.
pub fn standard_name(call: &Macro) -> Option<&Ident> {
    let is_imported = |name: &Ident| name != "panic" && name != "format_args";
    call.path.get_ident().filter(|name| is_imported(name) && is_standard(&name.to_string()))
}

/// Whether the temporaries of a tidy call may outlive it. `assert_eq!` is a `match` on its operands,
/// and rustc cannot be asked whose `error!` or `ensure!` a bare name means.
pub fn temporaries_may_outlive(call: &Macro) -> bool {
    let name = name_of(call).0;
    let is_of_known_crate = call.path.segments.len() > 1
        && CRATES.iter().any(|known| call.path.segments[0].ident == known);
    matches!(name.as_str(), "assert_eq" | "assert_ne")
        || !is_of_known_crate && (LOGGING.contains(&name.as_str()) || name == "ensure")
}

fn library_family(name: &str) -> Family {
    match name {
        _ if LOGGING.contains(&name) => Family::Log(Syntax::Event),
        "span" | "trace_span" | "debug_span" | "info_span" | "warn_span" | "error_span" => {
            Family::Log(Syntax::Span)
        }
        "bail" | "ensure" | "anyhow" | "eyre" => Family::Log(Syntax::Format),
        "json" => Family::Json,
        "stream" | "try_stream" => Family::Stream,
        "join" | "try_join" => Family::Join,
        "select" | "select_biased" => Family::Select,
        _ => Family::Other,
    }
}

fn format_string(family: Family, name: &str, edition: Edition) -> FormatString {
    let is_old = edition == Edition::E2018;
    match (family, name) {
        (Family::Format, "panic" | "unreachable") if is_old => FormatString::AtUnlessLast(0),
        (Family::Assert, "assert" | "debug_assert") if is_old => FormatString::AtUnlessLast(1),
        (Family::Assert, "assert" | "debug_assert") | (Family::Write, _) => FormatString::At(1),
        (Family::Assert, _) => FormatString::At(2),
        (Family::Format | Family::FormatArgs, _) => FormatString::At(0),
        (Family::Log(_), _) => FormatString::Message,
        (Family::Other, _) => FormatString::Any,
        _ => FormatString::None,
    }
}

pub fn name_of(call: &Macro) -> (String, Span) {
    call.path.segments.last().map_or((String::new(), Span::call_site()), |last| {
        (last.ident.to_string(), last.ident.span())
    })
}

/// Whether tokens await, outside the async blocks in them.
pub fn tokens_await(
    tokens: TokenStream,
    local_macros: &std::collections::HashMap<String, bool>,
) -> bool {
    let list: Vec<TokenTree> = tokens.into_iter().collect();
    // In an async block, closure or function, how many bars have passed. A closure's body follows two.
    let mut bars = None;
    list.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Ident(word) => {
            let word = word.to_string();
            bars = bars.or((word == "async").then_some(0));
            let awaiting =
                || local_macros.get(&word).copied().unwrap_or(AWAITING.contains(&word.as_str()));
            bars.is_none()
                && (word == "await"
                    || is_punct(list.get(index + 1), '!')
                        && matches!(list.get(index + 2), Some(TokenTree::Group(_)))
                        && awaiting())
        }
        TokenTree::Group(group) if bars.is_some() => {
            bars = bars
                .filter(|&bars| bars == 1 || group.delimiter() != proc_macro2::Delimiter::Brace);
            false
        }
        TokenTree::Punct(punct) => {
            bars = match (punct.as_char(), bars) {
                ('|', Some(bars)) => Some(bars + 1),
                (';', _) | (',', Some(2..)) => None,
                _ => bars,
            };
            false
        }
        TokenTree::Group(group) => tokens_await(group.stream(), local_macros),
        _ => false,
    })
}

impl Resolver<'_, '_> {
    fn family(&self, call: &Macro, name: &str) -> Family {
        let first = call
            .path
            .segments
            .first()
            .filter(|_| call.path.segments.len() > 1)
            .map(|first| first.ident.to_string());
        let own =
            self.local_macros.contains_key(name) || self.body.options.redefined.contains_key(name);
        match (first.as_deref(), standard_family(name)) {
            (first, _) if own && !first.is_some_and(|first| CRATES.contains(&first)) => {
                Family::Other
            }
            (None | Some("std" | "core" | "alloc"), Some(family))
                if matches!(family, Family::Inert | Family::Matches)
                    || super::template::is_readable(call) =>
            {
                family
            }
            (_, Some(_)) => Family::Other,
            (_, None) => library_family(name),
        }
    }

    /// Has rustc confirm that the macro is the standard one, or that its path starts at a standard crate.
    pub(super) fn confirm(&mut self, call: &Macro) {
        let is_crate = |name: &&Ident| ["std", "core", "alloc"].iter().any(|known| name == known);
        let first = call.path.segments.first().filter(|_| call.path.leading_colon.is_none());
        let name = standard_name(call).or(first.map(|first| &first.ident).filter(is_crate));
        self.body.standard_names.extend(name.cloned());
    }

    pub(super) fn mentions_variable(&self, tokens: TokenStream) -> bool {
        let mut found = false;
        each_name(tokens, &mut |name, span| found = found || self.lookup(&name, span).is_some());
        found
    }

    pub(super) fn splits(&self, tokens: &impl ToTokens) -> bool {
        self.depth == 0 && tokens_await(tokens.to_token_stream(), &self.local_macros)
    }

    /// The statements that a macro call stands for. `tokio::pin!` and `pin_mut!` rebind names.
    pub(super) fn macro_statement(&mut self, call: syn::StmtMacro, last: bool) -> Vec<Stmt> {
        let (name, _) = name_of(&call.mac);
        let standard = call
            .mac
            .path
            .segments
            .iter()
            .any(|segment| segment.ident == "std" || segment.ident == "core");
        if (name == "pin" || name == "pin_mut")
            && !standard
            && !self.local_macros.contains_key(&name)
            && !self.body.options.redefined.contains_key(&name)
        {
            // The outer macro could put a safe way to pin to other uses.
            if self.in_input {
                let pin = self.plain_call(call.mac, Family::Other, false);
                return vec![Stmt::Expr(pin, call.semi_token)];
            }
            let names = call.mac.parse_body_with(Punctuated::<Ident, Token![,]>::parse_terminated);
            let lets = call.mac.parse_body_with(syn::Block::parse_within).unwrap_or_default();
            let mut lets = marks::braces(lets);
            Configure(self.body.options).visit_block_mut(&mut lets);
            let declared = |stmt: Stmt| match stmt {
                Stmt::Local(syn::Local { pat: Pat::Ident(name), init: Some(init), .. }) => {
                    Some((name.ident, *init.expr))
                }
                _ => None,
            };
            let pinned: Option<Vec<(Ident, Expr)>> = match names {
                Ok(names) => {
                    Some(names.into_iter().map(|name| (name.clone(), marks::path(name))).collect())
                }
                Err(_) => lets.stmts.into_iter().map(declared).collect(),
            };
            if let Some(pinned) = pinned.filter(|pinned| !pinned.is_empty()) {
                let fsm = &self.body.fsm;
                let rebind = |(name, value)| {
                    [
                        parse_quote!(let mut #name = #value;),
                        parse_quote!(let mut #name = #fsm::Pin::new_unchecked(&mut #name);),
                    ]
                };
                let path = &call.mac.path;
                let fsm = crate::syntax::tokens::located(fsm, call.mac.bang_token.span);
                let check = quote::quote_spanned!(fsm.span()=> #fsm::pins_in_place!(#path););
                let check = Stmt::Expr(Expr::Verbatim(check), None);
                return [check].into_iter().chain(pinned.into_iter().flat_map(rebind)).collect();
            }
        }
        let semi =
            call.semi_token.or((!last && !name.starts_with("select")).then(Default::default));
        vec![Stmt::Expr(Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: call.mac }), semi)]
    }

    /// Without a `;`, `m! { .. }` expands to statements. In braces of its own it still does,
    /// wherever the value of that block is written.
    pub(super) fn keep_statement(&mut self, tail: &mut Expr, brace_token: syn::token::Brace) {
        if let Some(Mark::Macro(id)) = Mark::of(tail)
            && self.body.macros[id].kind == MacroKind::Unknown
            && self.body.options.is_slot_form()
        {
            self.body.macros[id].is_statement = true;
            let stmts = vec![Stmt::Expr(marks::take(tail), None)];
            *tail = marks::block(syn::Block { brace_token, stmts });
        }
    }

    pub(super) fn macro_call(&mut self, call: Macro) -> Expr {
        let (name, span) = name_of(&call);
        let family = self.family(&call, &name);
        let splits = self.splits(&call.tokens);
        let opened = match family {
            Family::Matches if splits || self.mentions_variable(call.tokens.clone()) => {
                self.matches(&call)
            }
            Family::Write if splits => self.write(&call, name == "writeln"),
            Family::Assert if splits => self.assertion(&call, &name),
            // What is only to be read keeps the call, which would quote other text.
            Family::Debug if self.body.options.origins => None,
            Family::Debug if splits || self.mentions_variable(call.tokens.clone()) => {
                self.debug(&call)
            }
            Family::Select => self.select(&call),
            Family::Stream => self.stream(&call),
            _ => None,
        };
        let expr = opened.unwrap_or_else(|| self.plain_call(call, family, splits));
        if DIVERGING.contains(&name.as_str()) { Mark::Never.around([expr], span) } else { expr }
    }

    fn plain_call(&mut self, call: Macro, family: Family, splits: bool) -> Expr {
        let (name, _) = name_of(&call);
        let (syntax, role, kind) = match family {
            Family::Inert => {
                if self.mentions_variable(call.tokens.clone()) {
                    self.confirm(&call);
                }
                return self.register(
                    call,
                    MacroKind::Tidy,
                    Vec::new(),
                    Template::new(Syntax::Any, Role::Unknown, self.body.vars.next_id()),
                    false,
                );
            }
            Family::Format if splits => {
                (Syntax::Format, Role::Formatted, MacroKind::Opened { scoped: true })
            }
            Family::FormatArgs if splits => {
                (Syntax::Format, Role::Formatted, MacroKind::Opened { scoped: false })
            }
            Family::Format | Family::Assert => (Syntax::Format, Role::Formatted, MacroKind::Tidy),
            Family::FormatArgs | Family::Write => {
                (Syntax::Format, Role::Unknown, MacroKind::Unknown)
            }
            Family::Vec | Family::Debug => {
                (Syntax::Any, Role::Value, MacroKind::Opened { scoped: false })
            }
            Family::Pin => (Syntax::Any, Role::Value, MacroKind::Pin),
            Family::Log(syntax) if syntax == Syntax::Span || name == "anyhow" || name == "eyre" => {
                (syntax, Role::Unknown, MacroKind::Unknown)
            }
            Family::Log(syntax) => (syntax, Role::Unknown, MacroKind::Tidy),
            Family::Join => (Syntax::Any, Role::Value, MacroKind::Tidy),
            Family::Json => (Syntax::Json, Role::Unknown, MacroKind::Unknown),
            Family::Matches | Family::Select | Family::Stream | Family::Other => {
                (Syntax::Any, Role::Unknown, MacroKind::Unknown)
            }
        };
        let opened = matches!(kind, MacroKind::Opened { .. } | MacroKind::Pin);
        let mut template = Template::new(syntax, role, self.body.vars.next_id());
        template.format_string = format_string(family, &name, self.body.options.edition);
        template.leading = match family {
            Family::Log(Syntax::Event) => {
                usize::from(name == "event" || name == "log") + usize::from(self.is_slog(&call))
            }
            Family::Log(Syntax::Span) => 1 + usize::from(name == "span"),
            _ => usize::from(name == "ensure"),
        };
        let needs_only_message = family == Family::Log(Syntax::Event) && template.leading == 0;
        let outer = self.in_foreign;
        self.in_foreign |= family == Family::Other;
        let pieces = self.input(&call, opened, &mut template);
        self.in_foreign = outer;
        if opened {
            self.confirm(&call);
        }
        self.find_roles(&name, family, &pieces, &mut template);
        let awaiting =
            self.local_macros.get(&name).copied().unwrap_or(AWAITING.contains(&name.as_str()));
        let is_point = !opened && self.depth == 0 && (awaiting || splits);
        let quotation = (family == Family::Assert).then(|| self.quotation(&call)).flatten();
        // A call that starts with an expression may be of a crate whose macros need one.
        let logs = needs_only_message
            && !matches!(pieces[..], [Piece::Hole(_), ..] | [Piece::Field(_, None, _)]);
        let expr = self.register(call, kind, pieces, template, is_point);
        if let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(&expr) {
            (self.body.macros[id].quotation, self.body.macros[id].foreign) =
                (quotation, family == Family::Other);
            self.body.macros[id].logs = logs;
            let definitions = self.body.options.redefined.get(&name);
            self.body.macros[id].matches_a_part =
                family == Family::Other && definitions.is_some_and(|all| matches_a_part(all));
        }
        expr
    }

    /// slog's macros take a logger where tracing's take a field. Neither compiles with the other's.
    fn is_slog(&self, call: &Macro) -> bool {
        match &Vec::from_iter(&call.path.segments)[..] {
            [_] => self.body.options.redefined.contains_key(crate::syntax::redefined::SLOG),
            path => path[0].ident == "slog",
        }
    }

    /// Says more of the arguments that are just a variable.
    fn find_roles(&self, name: &str, family: Family, pieces: &[Piece], template: &mut Template) {
        let arguments = super::template::arguments(pieces);
        let definitions = self.body.options.redefined.get(name).map_or(&[][..], Vec::as_slice);
        for (index, argument) in arguments.iter().enumerate() {
            let &[Piece::Hole(hole)] = *argument else { continue };
            let (expr, role) = &mut template.arguments[hole];
            let is_variable = matches!(Mark::of(expr), Some(Mark::Var(_)));
            *role = match (family, name, index, arguments.len()) {
                (Family::Log(_), "bail" | "anyhow" | "eyre", 0, 1) | (Family::Join, ..)
                    if is_variable =>
                {
                    Role::Moved
                }
                (Family::Log(_), "ensure", 1, 2) if is_variable => Role::MovedToFail,
                (Family::Log(_), "bail" | "anyhow" | "eyre", 0, 1)
                | (Family::Log(_), "ensure", 1, 2) => Role::Value,
                (Family::Other, ..) if is_variable && definitions.is_empty() => Role::MaybeNamed,
                (Family::Other, ..) if is_variable => {
                    match takes(definitions, index, arguments.len(), self.body) {
                        Takes::Name => Role::Named,
                        Takes::Text => Role::MaybeNamed,
                        Takes::Value => Role::Moved,
                        Takes::Unknown => *role,
                    }
                }
                _ => *role,
            };
        }
    }

    pub(super) fn input(
        &mut self,
        call: &Macro,
        opened: bool,
        template: &mut Template,
    ) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut read = |this: &mut Self| pieces = this.template(call.tokens.clone(), template);
        if opened {
            self.scoped(&mut read)
        } else {
            self.in_input(|this| this.nested(&mut read))
        }
        self.shown(template, &pieces);
        pieces
    }

    pub(super) fn register(
        &mut self,
        original: Macro,
        kind: MacroKind,
        pieces: Vec<Piece>,
        template: Template,
        is_point: bool,
    ) -> Expr {
        let (_, span) = name_of(&original);
        let (mut arguments, roles): (Vec<Expr>, Vec<Role>) = template.arguments.into_iter().unzip();
        // In a closure, an await belongs to that closure.
        let is_point = is_point
            && (template.loose_await || !self.only_closures_await(&original, &mut arguments));
        let id = self.body.macros.len();
        for argument in &mut arguments {
            marks::descend(argument, &mut |part| {
                if let Some(Mark::Macro(inner) | Mark::AwaitingMacro(inner)) = Mark::of(part) {
                    self.body.macros[inner].enclosing.get_or_insert(id);
                }
                true
            });
        }
        let paren = original.delimiter.span().join();
        self.body.macros.push(MacroCall {
            original,
            kind,
            template: pieces,
            roles,
            quotation: None,
            foreign: false,
            matches_a_part: false,
            is_statement: false,
            logs: false,
            enclosing: None,
            first_var: template.first_var,
            child: None,
        });
        marks::call(
            if is_point { Mark::AwaitingMacro(id) } else { Mark::Macro(id) }.expr(span),
            arguments,
            paren,
        )
    }

    fn only_closures_await(&self, call: &Macro, arguments: &mut [Expr]) -> bool {
        let mut names_awaiting_macro = false;
        each_list(call.to_token_stream(), &mut |list| {
            for pair in list.windows(2).filter(|pair| is_punct(pair.last(), '!')) {
                let name = pair[0].to_string();
                names_awaiting_macro |= self
                    .local_macros
                    .get(&name)
                    .copied()
                    .unwrap_or(AWAITING.contains(&name.as_str()));
            }
        });
        !names_awaiting_macro && !arguments.iter_mut().any(awaits)
    }

    /// `stream! { .. }` captures as `async move { .. }` does.
    fn stream(&mut self, call: &Macro) -> Option<Expr> {
        let mark = Mark::Macro(self.body.streams.len()).ident(Span::call_site());
        let mut block: syn::ExprAsync = parse_quote!(async move {});
        block.attrs.push(parse_quote!(#[#mark]));
        block.block.stmts = call.parse_body_with(syn::Block::parse_within).ok()?;
        self.body.streams.push(call.clone());
        Some(self.in_input(|this| this.argument(Expr::Async(block))))
    }

    /// `matches!(value, pattern)` as the `match` that it is.
    fn matches(&mut self, call: &Macro) -> Option<Expr> {
        let parser = |input: ParseStream| {
            let value: Expr = input.parse()?;
            input.parse::<Token![,]>()?;
            let pat = Pat::parse_multi_with_leading_vert(input)?;
            let guard = input
                .parse::<Option<Token![if]>>()?
                .map(|_| input.parse::<Expr>())
                .transpose()?
                .into_iter();
            input.parse::<Option<Token![,]>>()?;
            let value = if matches!(value, Expr::Path(_) | Expr::Await(_) | Expr::Call(_)) {
                value
            } else {
                marks::paren(value)
            };
            syn::parse2(quote!(match #value { #pat #(if #guard)* => true, _ => false }))
        };
        let expr = parser.parse2(call.tokens.clone()).ok()?;
        self.confirm(call);
        Some(self.argument(expr))
    }

    /// `dbg!(value)` as the `match` that it is, with the user's text and position in its message.
    fn debug(&mut self, call: &Macro) -> Option<Expr> {
        let values = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
        values.first()?;
        let (span, name) =
            (syn::spanned::Spanned::span(&call.path), self.body.names.fresh("value"));
        let (file, line, column) = (
            quote_spanned!(span=> ::core::file!()),
            quote_spanned!(span=> ::core::line!()),
            quote_spanned!(span=> ::core::column!()),
        );
        let fsm = &self.body.fsm;
        let mut shown = values.iter().map(|value| {
            quote! {
                match #fsm::identity(#value) {
                    #name => {
                        ::std::eprintln!("[{}:{}:{}] {} = {:#?}", #file, #line, #column, ::core::stringify!(#value), &#name);
                        #name
                    }
                }
            }
        });
        let all = if values.len() == 1 { shown.next()? } else { quote!((#(#shown),*)) };
        self.confirm(call);
        Some(self.argument(syn::parse2(all).ok()?))
    }

    /// `write!(out, ..)` as the call of `write_fmt` that it is.
    fn write(&mut self, call: &Macro, newline: bool) -> Option<Expr> {
        let parser = |input: ParseStream| {
            let out = marks::paren(input.parse()?);
            input.parse::<Token![,]>()?;
            let format: syn::LitStr = input.parse()?;
            let format = syn::LitStr::new(
                &(format.value() + if newline { "\n" } else { "" }),
                format.span(),
            );
            let rest: TokenStream = input.parse()?;
            syn::parse2::<Expr>(quote!(#out.write_fmt(::core::format_args!(#format #rest))))
        };
        let mut expr = parser.parse2(call.tokens.clone()).ok()?;
        self.confirm(call);
        self.visit_expr_mut(&mut expr);
        Some(expr)
    }
}
