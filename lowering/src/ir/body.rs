//! The tables that go with a function's body from pass to pass.

use crate::ir::ids::{PointId, Table, VarId};
use crate::ir::marks::{self, Mark, Mention};
use crate::syntax::names::{Names, hidden};
use crate::syntax::options::{Edition, Options};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::BTreeSet;
use syn::Expr;

pub struct Body<'a> {
    pub options: &'a Options,
    pub names: Names,
    /// What the expansion calls the runtime's module. No word of the user's is spelled like it.
    pub fsm: Ident,
    pub vars: Table<VarId, Var>,
    pub macros: Vec<MacroCall>,
    /// For each closure, the first variable that is declared inside it.
    pub closures: Vec<VarId>,
    /// The closures that are made after an await that follows them in the source.
    pub late_closures: Vec<usize>,
    /// The receivers that are found after such an await, and so must not be moved.
    pub late_receivers: Vec<Mention>,
    /// How many mentions of variables have been numbered.
    mentions: usize,
    /// The names of the items that left an inner block, which no macro outside it may mean otherwise.
    pub lifted: Vec<Ident>,
    /// The calls of `stream!`. An async block stands for each, with its number for an attribute.
    pub streams: Vec<syn::Macro>,
    pub points: Table<PointId, Point>,
    /// How many types [`Mark::Typed`] has numbered.
    pub types: usize,
    /// The standard macros and variants that were taken at their name, which rustc is to confirm.
    pub standard_names: BTreeSet<Ident>,
    /// Wherever a macro may run, even in a type or in input that is not parsed: its name, if that is a single word.
    pub macro_uses: Vec<Option<Ident>>,
    /// What is left of the body once its variables are marked, and the input of its macros.
    pub unresolved: crate::syntax::tokens::Words,
    /// Whether an `unsafe` block has been cut.
    pub awaits_in_unsafe: bool,
    /// Whether the function's output has an `impl Trait`, which the body settles.
    pub is_output_open: bool,
    pub refusal: Option<syn::Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    /// A parameter or a variable of the user's.
    Named,
    /// A temporary, which lives to the end of its scope.
    Temporary,
    /// A value that is evaluated ahead and then used once.
    Operand,
    /// An awaited future.
    Future,
}

pub struct Var {
    /// Its name as an ordinary variable. For an unnamed value, a suggestion.
    pub ident: Ident,
    pub kind: Kind,
    pub mutable: bool,
    pub ty: Option<syn::Type>,
    /// Whether it is evidently a reference, and if so whether a mutable one.
    pub reference: Option<bool>,
    /// Whether it may be a closure, of which rustc cannot tell early whether it is `Copy`.
    pub closure: bool,
    /// Whether it is evidently an async block, which is never `Copy`.
    pub is_async_block: bool,
    /// Whether its value is written `[element; length]`.
    pub is_repeated: bool,
    /// Whether part of its type may be left to later code, as it is after `Vec::new()`.
    pub open: bool,
    /// Whether it is declared without a value.
    pub late: bool,
    /// Whether its `let` may extend temporaries that the lowering cannot hold.
    pub may_extend: bool,
    /// Whether its pattern is taken to move something, which a constant of its name would not.
    pub must_bind: bool,
    /// Whether it is a parameter that has a pattern in place of a name.
    pub is_unnamed_parameter: bool,
    /// Whether it counts the alternatives of a pattern whose guard awaits.
    pub is_counter: bool,
    /// Its declaration, or the expression that makes it.
    pub origin: Span,
}

impl Var {
    /// Whether an index may call `IndexMut`, which borrows the variable. On a buffer it does not.
    pub fn may_lend_elements(&self) -> bool {
        let is_array = self.is_repeated || matches!(self.ty, Some(syn::Type::Array(_)));
        self.mutable && self.reference.is_none() && !is_array
    }

    pub fn new(ident: Ident, kind: Kind, mutable: bool, origin: Span) -> Self {
        Self {
            ident,
            kind,
            mutable,
            ty: None,
            reference: None,
            closure: kind != Kind::Named,
            is_async_block: false,
            is_repeated: false,
            open: true,
            late: false,
            may_extend: false,
            must_bind: false,
            is_unnamed_parameter: false,
            is_counter: false,
            origin,
        }
    }
}

/// An await point.
pub struct Point {
    pub name: String,
    /// The `await` keyword, or the name of the macro.
    pub keyword: Span,
    /// The expression with its `.await`.
    pub whole: Span,
    pub future: VarId,
    pub output: VarId,
    /// For a macro call that cannot be opened, where its future puts the value.
    pub mailbox: Option<VarId>,
}

/// What a macro is taken to do with an expression in its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A variable that it is taken to move, for which the checked copy vouches.
    Moved,
    /// The same, on a path that leaves the function.
    MovedToFail,
    /// Borrows it to format it, or to compare it.
    Formatted,
    /// Anything. A place is named where it lies, so a move fails to compile.
    Unknown,
    /// A variable that a format string names.
    Shown,
    /// The same, where it can be added to the input as a named argument.
    Appended,
    /// A variable of which it needs the name.
    Named,
    /// A variable of which it may want the name.
    MaybeNamed,
    /// A future that `tokio::select!` moves and `futures::select!` borrows.
    Selected {
        borrowed: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MacroKind {
    /// Evaluates its input once and in order. Its temporaries are gone when it ends if `scoped`.
    Opened {
        scoped: bool,
    },
    Pin,
    /// `select!`, with its handlers taken out. Its futures are gone when it ends.
    Select,
    /// Declares nothing and keeps no borrow past its statement, but may skip or repeat its input.
    Tidy,
    Unknown,
}

pub struct MacroCall {
    pub original: syn::Macro,
    pub kind: MacroKind,
    /// The input, with a hole for each expression.
    pub template: Vec<Piece>,
    pub roles: Vec<Role>,
    /// A message for `assert!` that quotes the condition as it was written.
    pub quotation: Option<TokenStream>,
    /// Whether nothing at all is known of it, so that it may put its input in a closure.
    pub foreign: bool,
    /// Whether its rules may leave in place what its input seems to move.
    pub matches_a_part: bool,
    /// Whether it is a statement by its braces alone.
    pub is_statement: bool,
    /// Whether it is taken for a logging macro that needs only a message.
    pub logs: bool,
    /// The innermost call in whose input it lies.
    pub enclosing: Option<usize>,
    /// The first variable that is declared in its input.
    pub first_var: VarId,
    /// If rustc is to make a future of the call: that future, and its mailbox.
    pub child: Option<(VarId, VarId)>,
}

pub enum Piece {
    Token(TokenTree),
    Group(Delimiter, Span, Vec<Piece>),
    Hole(usize),
    /// A field of `tracing` or `log` that is named after its value: the name, `?` or `%`, and the hole.
    Field(TokenStream, Option<TokenTree>, usize),
}

impl MacroCall {
    /// The input with these expressions in its holes. Each comes with whether it has been rewritten.
    pub fn filled(&self, holes: &[(TokenStream, bool)]) -> TokenStream {
        fn fill(pieces: &[Piece], holes: &[(TokenStream, bool)]) -> TokenStream {
            let piece = |piece: &Piece| match piece {
                Piece::Token(token) => token.to_token_stream(),
                Piece::Hole(hole) => holes[*hole].0.clone(),
                Piece::Field(name, sigil, hole) => match &holes[*hole] {
                    (value, true) => quote!(#name = #sigil #value),
                    (_, false) => quote!(#sigil #name),
                },
                Piece::Group(delimiter, span, inner) => {
                    let mut group = Group::new(*delimiter, fill(inner, holes));
                    group.set_span(*span);
                    group.into_token_stream()
                }
            };
            pieces.iter().map(piece).collect()
        }
        fill(&self.template, holes)
    }
}

/// The name of an item that the expansion declares. Items have no hygiene, so where the code is
/// compiled and not only read, it gets a name that no macro of the user's means something else by.
pub fn item_name(name: &str, options: &Options) -> Ident {
    let prefix = if options.origins { "" } else { "__explicit_" };
    Ident::new(&format!("{prefix}{name}"), Span::call_site())
}

impl<'a> Body<'a> {
    pub fn new(options: &'a Options, mut names: Names) -> Self {
        Self {
            options,
            fsm: item_name(&names.numbered("fsm"), options),
            names,
            vars: Table::default(),
            macros: Vec::new(),
            closures: Vec::new(),
            late_closures: Vec::new(),
            late_receivers: Vec::new(),
            mentions: 0,
            lifted: Vec::new(),
            streams: Vec::new(),
            points: Table::default(),
            types: 0,
            standard_names: BTreeSet::new(),
            macro_uses: Vec::new(),
            unresolved: Default::default(),
            awaits_in_unsafe: false,
            is_output_open: false,
            refusal: None,
        }
    }

    /// Adds a value that has no name in the source.
    pub fn unnamed(&mut self, name: &str, kind: Kind, origin: Span) -> VarId {
        self.vars.push(Var::new(hidden(name), kind, true, origin))
    }

    pub fn origin(&self, expr: &Expr) -> Span {
        match expr {
            _ if self.options.origins => syn::spanned::Spanned::span(expr),
            // The span of a whole expression is costly, and a token of it does for error messages.
            Expr::MethodCall(call) => call.method.span(),
            Expr::Call(call) => call.paren_token.span.join(),
            Expr::Await(e) => e.await_token.span,
            Expr::Struct(e) => e.brace_token.span.join(),
            Expr::Array(e) => e.bracket_token.span.join(),
            Expr::Repeat(e) => e.bracket_token.span.join(),
            Expr::Tuple(e) => e.paren_token.span.join(),
            Expr::Paren(e) => e.paren_token.span.join(),
            Expr::Reference(e) => e.and_token.span,
            Expr::Try(e) => e.question_token.span,
            Expr::Match(e) => e.match_token.span,
            Expr::If(e) => e.if_token.span,
            Expr::Block(e) => e.block.brace_token.span.join(),
            Expr::Closure(_) | Expr::Async(_) => marks::closure_start(expr),
            Expr::Binary(e) => syn::spanned::Spanned::span(&e.op),
            Expr::Cast(e) => e.as_token.span,
            Expr::Field(e) => e.dot_token.span,
            Expr::Index(e) => e.bracket_token.span.join(),
            Expr::Unary(e) => syn::spanned::Spanned::span(&e.op),
            Expr::Path(_) | Expr::Lit(_) => syn::spanned::Spanned::span(expr),
            _ => Span::call_site(),
        }
    }

    pub fn place(&self, var: VarId) -> Expr {
        Mark::Var(var).expr(self.vars[var].origin)
    }

    pub fn operand(&self, var: VarId) -> Expr {
        Mark::Operand(var).expr(self.vars[var].origin)
    }

    /// Notes that the names in a pattern are taken to move what they match.
    pub fn require_bindings(&mut self, pat: &mut syn::Pat) {
        for binding in crate::ir::patterns::bindings(pat) {
            self.vars[binding.var].must_bind |= self.vars[binding.var].kind == Kind::Named;
        }
    }

    /// Gives a mention of a variable a new number.
    pub fn number(&mut self, expr: &mut Expr) -> Option<Mention> {
        let (Mention(var, _), span) = (Mention::of(expr)?, marks::ident_of(expr)?.span());
        self.mentions += 1;
        *expr = Mention::expr(var, self.mentions, span);
        Some(Mention(var, Some(self.mentions)))
    }

    pub fn new_type(&mut self) -> usize {
        self.types += 1;
        self.types - 1
    }

    /// The last name in the path of a call of the runtime.
    pub fn runtime_function<'c>(&self, call: &'c syn::ExprCall) -> Option<&'c Ident> {
        let Expr::Path(callee) = &*call.func else { return None };
        callee.path.segments.last().filter(|_| self.is_runtime(&callee.path)).map(|it| &it.ident)
    }

    /// Whether a path leads into the runtime's module.
    pub fn is_runtime(&self, path: &syn::Path) -> bool {
        path.segments.len() > 1 && path.segments[0].ident == self.fsm
    }

    /// A path in the runtime's module, such as `Iterator::next`.
    pub fn runtime(&self, path: &str) -> Expr {
        let rest = path.split("::").map(|name| Ident::new(name, Span::call_site()));
        let segments =
            std::iter::once(self.fsm.clone()).chain(rest).map(syn::PathSegment::from).collect();
        Expr::Path(syn::ExprPath {
            attrs: Vec::new(),
            qself: None,
            path: syn::Path { leading_colon: None, segments },
        })
    }

    /// A value that is typed without regard to the type which is expected of it.
    pub fn unexpected(&self, value: Expr) -> Expr {
        let wrapped = marks::call(self.runtime("Unexpected"), [value], Span::call_site());
        marks::method(wrapped, "value", [])
    }

    /// `{ first; then }`, with no braces to end their temporaries.
    pub fn after(&self, first: Expr, then: Expr) -> Expr {
        marks::call(self.runtime("after"), [first, then], Span::call_site())
    }

    /// The futures of the macro calls in an expression.
    pub fn futures(&self, expr: &mut Expr) -> Vec<VarId> {
        let mut found = Vec::new();
        marks::descend(expr, &mut |part| {
            if let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(part) {
                found.extend(self.macros[id].child.map(|(future, _)| future));
            }
            true
        });
        found
    }

    /// The futures of all macro calls, and their mailboxes.
    pub fn children(&self) -> impl Iterator<Item = VarId> {
        self.macros.iter().filter_map(|call| call.child).flat_map(<[VarId; 2]>::from)
    }

    /// Whether one of these variables, oldest first, drops after the temporaries of a call that has no
    /// future, and before those of an earlier one.
    pub fn any_between_macros(&self, scope: &[VarId], id: usize) -> bool {
        let is_child = |var| self.children().any(|it| it == var);
        let mut younger = scope.iter().copied().skip_while(|&var| !is_child(var));
        self.macros[id].child.is_none()
            && younger.any(|var| !is_child(var) && self.vars[var].kind == Kind::Temporary)
    }

    /// Whether rustc confirms which macro a call means. It cannot if the body, or another macro round its
    /// own input, may redefine it. Before edition 2021, `assert!` calls whichever `panic!` is in scope.
    pub fn is_confirmed(&self, id: usize) -> bool {
        let call = &self.macros[id];
        let name = call.original.path.get_ident().filter(|_| !call.foreign);
        let calls_panic = |name: &Ident| {
            (name == "assert" || name == "debug_assert")
                && self.options.edition_at(name.span()) == Edition::E2018
        };
        name.is_some_and(|name| self.standard_names.contains(name) && !calls_panic(name))
            && !self.names.has("macro_rules")
            && !self.names.has("macro_use")
            && call.enclosing.is_none_or(|outer| self.is_confirmed(outer))
    }

    pub fn has_unconfirmed_macro(&self) -> bool {
        self.has_unconfirmed_macro_beside(None)
    }

    pub fn has_unconfirmed_macro_beside(&self, call: Option<usize>) -> bool {
        let is_standard =
            |name: Option<&Ident>| name.is_some_and(|it| self.standard_names.contains(it));
        let own = call.filter(|&id| !is_standard(self.macros[id].original.path.get_ident()));
        let written = self.macro_uses.iter().filter(|name| !is_standard(name.as_ref()));
        written.count() > usize::from(own.is_some())
            || (0..self.macros.len()).any(|id| Some(id) != call && !self.is_confirmed(id))
    }

    /// Whether a call may put an item round a part of its input. A standard one does only by a block or a macro in that.
    pub fn may_hide_names(&self, id: usize) -> bool {
        let mut has_more = false;
        crate::syntax::tokens::each_list(self.macros[id].original.tokens.clone(), &mut |list| {
            has_more |= list.iter().any(|token| match token {
                proc_macro2::TokenTree::Group(group) => {
                    group.delimiter() == proc_macro2::Delimiter::Brace
                }
                other => crate::syntax::tokens::is_punct(Some(other), '!'),
            });
        });
        has_more || !self.is_confirmed(id)
    }

    /// Whether an expression is a macro call that, as a statement, may declare an item.
    pub fn may_declare_item(&self, expr: &Expr) -> bool {
        matches!(Mark::of(expr), Some(Mark::Macro(id)) if self.macros[id].child.is_none() && !self.is_confirmed(id))
    }

    /// Whether a macro may see what the expansion writes. An expansion that is only to be read takes
    /// the familiar ones at their names.
    pub fn is_trusted(&self, id: usize) -> bool {
        let call = &self.macros[id];
        matches!(call.kind, MacroKind::Opened { .. } | MacroKind::Pin) && self.is_confirmed(id)
            || self.options.origins && !call.foreign
    }

    /// The call of `stream!` that an async block stands for.
    pub fn stream(&self, block: &syn::ExprAsync) -> Option<&syn::Macro> {
        match Mark::read(block.attrs.first()?.path().get_ident()?)? {
            Mark::Macro(stream) => Some(&self.streams[stream]),
            _ => None,
        }
    }

    /// That call with the statements of the block in it, or else the expression as it is.
    pub fn stream_or(&self, expr: Expr) -> Expr {
        let Expr::Async(block) = &expr else { return expr };
        let (Some(call), stmts) = (self.stream(block), &block.block.stmts) else { return expr };
        let mac = syn::Macro { tokens: quote!(#(#stmts)*), ..call.clone() };
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac })
    }

    /// Only the first refusal is reported.
    pub fn refuse(&mut self, span: Span, message: impl std::fmt::Display) {
        self.refusal.get_or_insert_with(|| syn::Error::new(span, message));
    }

    pub fn refused(&mut self) -> syn::Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }
}
