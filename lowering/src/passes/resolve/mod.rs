//! Finds the variable that each name means, and the loop that each `break` leaves.
//!
//! ```text
//! let x = 1; loop { f(x).await; break }   =>   let v0 = 1; 'l: loop { f(v0).await; break 'l }
//! ```

pub mod assertion;
mod assignment;
mod definitions;
mod items;
mod jumps;
pub mod macros;
pub mod quotation;
mod select;
mod template;

use crate::ir::body::{Body, Kind, Var};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, ident_of, take};
use crate::ir::patterns::{each_ident, guarded, only_name, untyped};
use crate::syntax::tokens::{each_list, is_punct, unraw};
use proc_macro2::{Ident, Span, TokenTree};
use std::collections::HashMap;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Stmt, Type};

pub const HIDDEN_BINDING: &str =
    "#[explicit_fsm] cannot see what a macro in a pattern binds: write the pattern out";

type Scope = Vec<((String, u32), VarId)>;

pub struct Resolver<'b, 'o> {
    body: &'b mut Body<'o>,
    /// The variables in scope, innermost last, by spelling and hygiene.
    scope: Scope,
    /// How many closures, async blocks and unopened macros enclose this point. Inside one, an await
    /// is not an await point.
    depth: usize,
    /// Whether this point lies in the input of a macro that is not opened.
    in_input: bool,
    /// Whether this point lies in the input of a macro of which nothing is known.
    in_foreign: bool,
    /// The macros that the body defines, and whether each awaits.
    local_macros: HashMap<String, bool>,
}

/// Whether a type is a reference, and if so whether a mutable one.
pub fn reference(ty: &Type) -> Option<bool> {
    match ty {
        Type::Reference(reference) => Some(reference.mutability.is_some()),
        Type::Group(group) => reference(&group.elem),
        _ => None,
    }
}

impl<'b, 'o> Resolver<'b, 'o> {
    pub fn new(body: &'b mut Body<'o>, local_macros: HashMap<String, bool>) -> Self {
        Self { body, scope: Vec::new(), depth: 0, in_input: false, in_foreign: false, local_macros }
    }

    pub fn declare(&mut self, ident: &Ident, mutable: bool) -> VarId {
        let var = self.body.vars.next_id();
        let origin = ident.span();
        self.body.vars.push(Var::new(ident.clone(), Kind::Named, mutable, origin));
        self.scope.push(((unraw(ident), self.body.options.namespace_at(origin)), var));
        var
    }

    /// rustc no longer sees the patterns of the parameters side by side.
    pub fn refuse_repeated_names(&mut self) {
        for (index, (key, var)) in self.scope.iter().enumerate() {
            if self.scope[..index].iter().any(|(earlier, _)| earlier == key) {
                let message = format!(
                    "identifier `{}` is bound more than once in this parameter list",
                    key.0
                );
                self.body.refuse(self.body.vars[*var].origin, message);
            }
        }
    }

    fn lookup(&self, name: &str, span: Span) -> Option<VarId> {
        let mut spelled =
            self.scope.iter().rev().filter(|((spelling, _), _)| spelling == name).peekable();
        spelled.peek()?;
        let context = self.body.options.namespace_at(span);
        spelled.find(|((_, declared), _)| *declared == context).map(|&(_, var)| var)
    }

    /// Declares what a pattern binds. Where the pattern may fail, a new capitalised name is taken for a
    /// constant, and elsewhere it is written as only a variable can be. If that is wrong, the expansion
    /// does not compile.
    pub fn bind(&mut self, pat: &mut Pat, refutable: bool) {
        let start = self.scope.len();
        crate::ir::patterns::unbind(pat, &|_| false);
        let hides_name = |part: &mut Pat| matches!(part, Pat::Macro(call) if self.mentions_variable(call.mac.tokens.clone()));
        if crate::ir::patterns::contains(pat, &hides_name) {
            self.body.refuse(syn::spanned::Spanned::span(pat), HIDDEN_BINDING);
        }
        if self.depth == 0 {
            self.body.standard_names.extend(crate::ir::patterns::standard_variants(pat));
        }
        let is_alone = matches!(untyped(pat), Pat::Ident(name) if name.subpat.is_none());
        each_ident(pat, &mut |binding| {
            let name = unraw(&binding.ident);
            let bare = binding.by_ref.is_none()
                && binding.mutability.is_none()
                && binding.subpat.is_none();
            let may_be_constant = bare && name.starts_with(char::is_uppercase);
            if Mark::read(&binding.ident).is_some()
                || refutable
                    && may_be_constant
                    && self.lookup(&name, binding.ident.span()).is_none()
            {
                return;
            }
            if may_be_constant && is_alone {
                binding.mutability = Some(syn::token::Mut(binding.ident.span()));
            } else if may_be_constant {
                // Here a `mut` would bind by value what is matched through a reference.
                binding.subpat = Some((Default::default(), Box::new(marks::wildcard())));
            }
            let key = (name, self.body.options.namespace_at(binding.ident.span()));
            let earlier = self.scope[start..]
                .iter()
                .find(|(declared, _)| *declared == key)
                .map(|&(_, var)| var);
            let var = earlier.unwrap_or_else(|| {
                self.declare(
                    &binding.ident,
                    binding.by_ref.is_none() && binding.mutability.is_some(),
                )
            });
            self.body.vars[var].reference = binding.by_ref.map(|_| binding.mutability.is_some());
            binding.ident = Mark::Var(var).ident(binding.ident.span());
        });
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let start = self.scope.len();
        visit(self);
        self.scope.truncate(start);
    }

    fn nested(&mut self, visit: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.scoped(visit);
        self.depth -= 1;
    }

    fn in_input<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.in_input, true);
        let visited = visit(self);
        self.in_input = outer;
        visited
    }

    fn closure(&mut self, expr: &mut Expr) {
        let id = self.body.closures.len();
        self.body.closures.push(self.body.vars.next_id());
        let span = self.body.origin(expr);
        self.nested(|this| match expr {
            Expr::Closure(closure) => {
                closure.inputs.iter_mut().for_each(|input| this.bind(input, false));
                this.visit_expr_mut(&mut closure.body);
            }
            _ => visit_mut::visit_expr_mut(this, expr),
        });
        *expr = Mark::Closure(id).around([take(expr)], span);
    }
}

/// Whether a callee is spelled as one of the standard functions that return `!`. rustc confirms it.
fn never_returns(callee: &Expr, body: &Body) -> bool {
    let Expr::Path(callee) = callee else { return false };
    let names: Vec<String> = callee
        .path
        .segments
        .iter()
        .rev()
        .take(2)
        .map(|segment| segment.ident.to_string())
        .collect();
    let names = Vec::from_iter(names.iter().map(String::as_str));
    match names[..] {
        ["exit" | "abort", "process"] | ["resume_unwind" | "panic_any", "panic"] => true,
        ["resume_unwind"] => body.names.has("panic"),
        _ => false,
    }
}

impl VisitMut for Resolver<'_, '_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let (check, outer) = (self.imports_hide_nothing(block), self.hide_behind_items(block));
        self.scoped(|this| {
            let count = block.stmts.len();
            for (index, stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
                let has_braces = matches!(&stmt, Stmt::Macro(call) if matches!(call.mac.delimiter, syn::MacroDelimiter::Brace(_)));
                let stmts = match stmt {
                    Stmt::Macro(call) => this.macro_statement(call, index + 1 == count),
                    other => vec![other],
                };
                for mut stmt in stmts {
                    if !matches!(&stmt, Stmt::Expr(call, _) if matches!(Mark::of(call), Some(Mark::Macro(_)))) {
                        this.visit_stmt_mut(&mut stmt);
                    }
                    if let (true, Stmt::Expr(tail, None)) = (has_braces, &mut stmt) {
                        this.keep_statement(tail, block.brace_token);
                    }
                    block.stmts.push(stmt);
                }
            }
        });
        block.stmts.splice(0..0, check);
        if let Some(outer) = outer {
            self.scope = outer;
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let mut refutable = false;
        if let Some(init) = &mut local.init {
            self.visit_expr_mut(&mut init.expr);
            if let Some((_, otherwise)) = &mut init.diverge {
                self.visit_expr_mut(otherwise);
                refutable = true;
            }
        }
        self.bind(&mut local.pat, refutable);
        let is_closure = |part: &Expr| match Mark::of(part) {
            Some(Mark::Var(var)) => self.body.vars[var].closure,
            mark => matches!(mark, Some(Mark::Closure(_))),
        };
        let closure = local.init.as_mut().is_none_or(|init| {
            marks::any(|finder| finder.visit_expr_mut(&mut init.expr), is_closure)
        });
        let open = !matches!(&local.pat, Pat::Type(typed) if is_spelled_out(&typed.ty));
        for binding in crate::ir::patterns::bindings(&mut local.pat) {
            let var = &mut self.body.vars[binding.var];
            (var.closure, var.open, var.late) = (closure, open, local.init.is_none());
        }
        if let Some(var) = only_name(&mut local.pat) {
            let var = &mut self.body.vars[var];
            match (&local.pat, local.init.as_ref().map(|init| &*init.expr)) {
                (Pat::Type(typed), _) => {
                    (var.reference, var.ty) = (reference(&typed.ty), Some((*typed.ty).clone()))
                }
                (_, Some(Expr::Reference(borrow))) => {
                    var.reference = Some(borrow.mutability.is_some())
                }
                _ => {}
            }
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|this| {
            let (pat, guard) = guarded(&mut arm.pat);
            this.bind(pat, true);
            guard.into_iter().chain([&mut *arm.body]).for_each(|expr| this.visit_expr_mut(expr));
        });
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(_) => {
                let Some(ident) = ident_of(expr) else { return };
                if let Some(var) = self.lookup(&unraw(ident), ident.span()) {
                    *expr = Mark::Var(var).expr(ident.span());
                }
                return;
            }
            Expr::Group(group) => {
                *expr = crate::ir::marks::ungroup(take(&mut group.expr));
                return self.visit_expr_mut(expr);
            }
            Expr::Macro(call) => return *expr = self.macro_call(call.mac.clone()),
            Expr::Closure(_) | Expr::Async(_) => return self.closure(expr),
            Expr::Assign(e) if self.is_pattern(&e.left) => {
                *expr = self.desugar(take(&mut e.left), take(&mut e.right));
                return self.visit_expr_mut(expr);
            }
            // Every pass then knows an assignment by its left side.
            Expr::Assign(e) if matches!(*e.left, Expr::Paren(_)) => {
                *e.left = marks::without_parentheses(take(&mut e.left));
                return self.visit_expr_mut(expr);
            }
            Expr::Let(e) => {
                self.visit_expr_mut(&mut e.expr);
                self.bind(&mut e.pat, true);
            }
            Expr::If(e) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut e.cond);
                    this.visit_block_mut(&mut e.then_branch);
                });
                if let Some((_, otherwise)) = &mut e.else_branch {
                    self.visit_expr_mut(otherwise);
                }
            }
            Expr::While(_) => self.scoped(|this| visit_mut::visit_expr_mut(this, expr)),
            Expr::ForLoop(e) => {
                self.visit_expr_mut(&mut e.expr);
                self.scoped(|this| {
                    this.bind(&mut e.pat, false);
                    this.visit_block_mut(&mut e.body);
                });
            }
            Expr::Repeat(e) => self.visit_expr_mut(&mut e.expr),
            // A verbatim expression is a machine that `wrapped` has written, or an empty statement.
            Expr::Const(_) | Expr::Verbatim(_) => {}
            Expr::TryBlock(_) => {
                let message = "#[explicit_fsm] lowers stable Rust only: move this expression to a function of its own";
                self.body.refuse(syn::spanned::Spanned::span(expr), message);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        if matches!(
            expr,
            Expr::Loop(_)
                | Expr::While(_)
                | Expr::ForLoop(_)
                | Expr::Block(syn::ExprBlock { label: Some(_), .. })
        ) {
            self.label(expr);
        }
        if let Expr::Call(call) = expr
            && never_returns(&call.func, self.body)
        {
            *expr = Mark::Never.around([take(expr)], Span::call_site());
        }
        if let Expr::Paren(paren) = expr
            && matches!(*paren.expr, Expr::Await(_))
        {
            *expr = marks::take(&mut paren.expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_path_mut(&mut self, _: &mut syn::Path) {}

    fn visit_type_mut(&mut self, _: &mut Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

/// Whether a type leaves nothing to inference.
pub fn is_spelled_out(ty: &Type) -> bool {
    let mut is_open = false;
    each_list(quote::ToTokens::to_token_stream(ty), &mut |list| {
        is_open |= list.iter().enumerate().any(|(at, token)| {
            let is_lifetime = at > 0 && is_punct(list.get(at - 1), '\'');
            is_punct(Some(token), '!')
                || matches!(token, TokenTree::Ident(word) if word == "impl" || word == "_" && !is_lifetime)
        });
    });
    !is_open
}
