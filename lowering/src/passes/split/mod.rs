//! Makes each await a statement of its own. Code without an await passes through whole.
//!
//! ```text
//! let n = f(a(), g(&b()).await);
//!   =>   operand = a(); await g(&(temp = b())); let n = f(operand, output); end temp
//! ```

mod branches;
mod casts;
mod coercion;
mod compound;
mod doubtful;
mod guards;
mod indices;
mod locations;
mod numbers;
mod operands;
mod pointers;
mod points;
mod shown;
mod targets;
mod temporaries;

pub use {
    branches::covers_some, doubtful::each_doubtful_temporary, shown::unbound, temporaries::consumed,
};

use crate::ir::body::{Body, Kind, MacroCall, MacroKind};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, awaits, statement_awaits, take};
use crate::ir::patterns::{self, bindings, only_name};
use crate::ir::places::{self, is_place};
use crate::ir::{Dest, Stmt};
use crate::passes::ends::Ends;

use crate::passes::resolve::macros::{LOGGING, name_of};
use coercion::Expected;
use proc_macro2::Span;
use std::collections::{HashMap, HashSet};
use syn::Expr;
use syn::spanned::Spanned;

pub struct Splitter<'b, 'o> {
    body: &'b mut Body<'o>,
    /// The list of statements that is being written.
    out: Vec<Stmt>,
    /// The temporaries of the innermost temporary scope, in order of creation.
    temps: Vec<VarId>,
    /// The operands that `out` declares for that scope.
    operands: Vec<VarId>,
    /// Whether `out` lies inside that scope, with variables of its own that drop before those.
    is_nested: bool,
    /// Whether the expression about to be split is a condition, or the tail of a block of edition 2024.
    at_tail: bool,
    /// Whether the last `let` may extend the temporaries of a macro of which nothing is known.
    extends_macro: bool,
    /// The callees in the last `let` that would extend a temporary if they were constructors.
    extending_callees: Vec<Expr>,

    /// The types that are expected of the operands which take the value of a block or a branch.
    expected: HashMap<VarId, Expected>,
}

impl<'b, 'o> Splitter<'b, 'o> {
    pub fn new(body: &'b mut Body<'o>) -> Self {
        Self {
            body,
            out: Vec::new(),
            temps: Vec::new(),
            operands: Vec::new(),
            is_nested: false,
            at_tail: false,
            extends_macro: false,
            extending_callees: Vec::new(),

            expected: HashMap::new(),
        }
    }

    pub fn function(&mut self, mut block: syn::Block) -> Vec<Stmt> {
        let ends = Ends::of_block(None, &block);
        // A view is text, in which a token lies where it is printed.
        let is_compiled = !self.body.options.origins;
        if is_compiled {
            locations::remember(&mut block, self.body);
        }
        let mut stmts =
            self.list(|this| this.scope(|this| this.block(block, ends, Dest::Return, true)));
        if is_compiled {
            locations::restore(&mut stmts, self.body);
        }
        if self.body.options.is_slot_form() {
            self.unbrace_fills(&mut stmts);
            shown::unshow(&mut stmts, self.body);
        }
        self.number_apart(&mut stmts, &mut HashSet::new());
        stmts
    }

    /// The name of the runtime's module, for code whose errors are to point at `span`.
    fn runtime_at(&self, span: Span) -> syn::Ident {
        syn::Ident::new(&self.body.fsm.to_string(), span)
    }

    /// Collects what `write` adds as a list of its own.
    fn list(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let outer = (std::mem::take(&mut self.out), std::mem::take(&mut self.operands));
        let was_nested = std::mem::replace(&mut self.is_nested, true);
        write(self);
        (self.operands, self.is_nested) = (outer.1, was_nested);
        std::mem::replace(&mut self.out, outer.0)
    }

    /// Runs `write` in a temporary scope, and returns what it declared there, to be ended.
    fn open_scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, Vec<VarId>) {
        let (start, outer) =
            (self.out.len(), (std::mem::take(&mut self.temps), std::mem::take(&mut self.operands)));
        let was_nested = std::mem::take(&mut self.is_nested);
        let result = write(self);
        self.is_nested = was_nested;
        let mut declared = std::mem::replace(&mut self.temps, outer.0);
        self.out.splice(start..start, declared.iter().copied().map(Stmt::Declare));
        declared.extend(std::mem::replace(&mut self.operands, outer.1));
        (result, declared)
    }

    fn scope(&mut self, write: impl FnOnce(&mut Self)) {
        let ((), declared) = self.open_scope(write);
        self.end(declared);
    }

    fn end(&mut self, declared: Vec<VarId>) {
        if !declared.is_empty() && !matches!(self.out.last(), Some(Stmt::Tail(..))) {
            self.out.push(Stmt::End(declared, Default::default()));
        }
    }

    fn operand(&mut self, name: &str, origin: Span) -> VarId {
        let var = self.body.unnamed(name, Kind::Operand, origin);
        self.out.push(Stmt::Declare(var));
        self.operands.push(var);
        var
    }

    /// Writes a statement that gives an expression without awaits to `dest`.
    fn deliver(&mut self, expr: Expr, dest: Dest) {
        let expr = self.unfold(expr);
        if dest == Dest::Unit && self.may_infer(&expr) {
            let (pat, value) = (Box::new(patterns::unit(self.body.options)), Box::new(expr));
            self.out.push(Stmt::Let { pat, value, otherwise: None });
        } else if !(dest.is_unused() && is_unit(&expr)) {
            self.out.push(Stmt::run(self.delivery(expr, dest)));
        }
    }

    /// Whether an expression may take its type from the `()` that is expected of it.
    fn may_infer(&self, expr: &Expr) -> bool {
        !has_no_value(expr)
            && !matches!(Mark::of(expr), Some(Mark::Macro(id)) if self.body.macros[id].kind == MacroKind::Tidy)
    }

    fn delivery(&self, mut expr: Expr, dest: Dest) -> Expr {
        match dest {
            _ if coercion::only_diverges(&mut expr) => expr,
            Dest::Var(var) => marks::assign(self.body.place(var), expr),
            Dest::Return => Expr::Return(syn::ExprReturn {
                attrs: Vec::new(),
                return_token: Default::default(),
                expr: Some(Box::new(expr)),
            }),
            _ => expr,
        }
    }

    /// Writes an expression that is a temporary scope of its own, as a statement or a branch is.
    fn whole(&mut self, mut expr: Expr, dest: Dest) {
        if awaits(&mut expr) {
            self.scope(|this| this.expr(expr, dest, true))
        } else {
            self.deliver(expr, dest)
        }
    }

    /// Writes an expression that awaits. `root` says that its temporary scope ends right after it.
    fn expr(&mut self, expr: Expr, dest: Dest, root: bool) {
        match expr {
            Expr::Paren(e) => self.expr(*e.expr, dest, root),
            Expr::Block(syn::ExprBlock { label: None, block, .. }) => {
                let ends = Ends::of_block(None, &block);
                self.block(block, ends, dest, root)
            }
            Expr::Unsafe(e) => {
                self.body.awaits_in_unsafe = true;
                let ends = Ends::of_block(Some(e.unsafe_token.span), &e.block);
                self.block(e.block, ends, dest, root)
            }
            _ if branches::is_branch(&expr) => self.branch(expr, dest),
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                self.expr(*value, Dest::Return, root)
            }
            _ => {
                let mut rest = self.typed_rest(expr, self.expected_by(dest));
                if !root {
                    self.hold(&mut rest);
                }
                self.deliver(rest, dest);
            }
        }
    }

    fn block(&mut self, mut block: syn::Block, ends: Ends, dest: Dest, root: bool) {
        let mut tail = match block.stmts.pop() {
            Some(syn::Stmt::Expr(tail, None)) => Some(tail),
            other => {
                block.stmts.extend(other);
                None
            }
        };
        if tail.as_mut().is_some_and(Self::may_make_temporaries) {
            ends.require_one_edition(self.body);
        }
        // Without a variable to outlast, the temporaries of a `return` end with it.
        let declares = |stmt: &syn::Stmt| !matches!(stmt, syn::Stmt::Expr(expr, _) if Mark::of(expr).is_none());
        let only_returns =
            matches!(tail, Some(Expr::Return(_))) && !block.stmts.iter().any(declares);
        let mut tail = tail.map(|mut tail| (awaits(&mut tail), tail));
        let last_await = match &mut tail {
            Some((true, _)) => Some(block.stmts.len()),
            _ => block.stmts.iter_mut().rposition(statement_awaits),
        };
        if last_await.is_some() {
            self.refuse_identities(&block);
        }
        let mut body = self.list(|this| {
            let is_item = |stmt: &syn::Stmt| matches!(stmt, syn::Stmt::Item(_));
            let (items, stmts): (Vec<_>, Vec<_>) =
                block.stmts.into_iter().enumerate().partition(|(_, stmt)| is_item(stmt));
            for (index, stmt) in items.into_iter().chain(stmts) {
                this.statement(stmt, last_await.is_some_and(|last| index <= last));
            }
            match tail {
                // Before 2024 the temporaries of a tail outlive the block.
                Some((splits, tail))
                    if !(ends.drop_early(this.body) || splits && root && only_returns) =>
                {
                    this.tail(tail, splits, false, dest, root)
                }
                Some((splits, tail)) => {
                    this.scope(|this| this.tail(tail, splits, true, dest, true))
                }
                None if dest.is_unused() => {}
                None => this.out.push(Stmt::Tail(dest, None)),
            }
        });
        self.confine_items(&mut body);
        self.out.push(Stmt::Block(block.brace_token.span.join(), body));
    }

    /// Each arm repeats the items of a block, which hoisting leaves in the input of a macro.
    fn refuse_identities(&mut self, block: &syn::Block) {
        use syn::Item::{Const, Fn, Macro, Type, Use};
        // A macro's definition goes to the top of its block, where an earlier call must not find it.
        let is_called = |name: &syn::Ident, before: &[syn::Stmt]| {
            let calls = |part: &Expr| matches!(Mark::of(part), Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) if self.body.macros[id].original.path.is_ident(name));
            marks::any(|finder| finder.visit_block_mut(&mut marks::braces(before.to_vec())), calls)
        };
        let has_identity = |&(at, stmt): &(usize, &syn::Stmt)| match stmt {
            syn::Stmt::Item(Fn(item)) => item
                .block
                .stmts
                .iter()
                .any(|stmt| matches!(stmt, syn::Stmt::Item(syn::Item::Static(_)))),
            syn::Stmt::Item(Macro(item)) => {
                item.ident.as_ref().is_some_and(|name| is_called(name, &block.stmts[..at]))
            }
            syn::Stmt::Item(item) => !matches!(item, Const(_) | Type(_) | Use(_)),
            _ => false,
        };
        if let Some((_, item)) = block.stmts.iter().enumerate().find(has_identity) {
            let message = "#[explicit_fsm] cannot keep this item in a block that awaits here: move it to the top of the function";
            self.body.refuse(item.span(), message);
        }
    }

    /// Puts braces round each macro call before an await that may declare an item. Later arms would not see it.
    fn confine_items(&self, stmts: &mut [Stmt]) {
        let last =
            stmts.iter_mut().rposition(Stmt::awaits).filter(|_| self.body.options.is_slot_form());
        for stmt in &mut stmts[..last.unwrap_or(0)] {
            if let (true, Stmt::Run(call)) = (stmt.may_declare_item(self.body), stmt) {
                **call = marks::block(marks::braces(vec![marks::statement(take(call))]));
            }
        }
    }

    /// `scoped` says that the tail is a temporary scope, as it is since 2024.
    fn tail(&mut self, mut tail: Expr, splits: bool, scoped: bool, dest: Dest, root: bool) {
        if splits
            && (branches::is_branch(&tail)
                || matches!(tail, Expr::Block(_) | Expr::Unsafe(_) | Expr::Return(_)))
        {
            return self.expr(tail, dest, scoped);
        }
        if splits {
            tail = marks::without_parentheses(tail);
            self.at_tail = scoped;
            tail = self.typed_rest(tail, self.expected_by(dest));
        }
        if !root {
            self.hold(&mut tail);
        }
        let tail = self.unfold(tail);
        let dest = if dest == Dest::Unit && !self.may_infer(&tail) { Dest::Discard } else { dest };
        self.out.push(Stmt::Tail(dest, Some(Box::new(tail))));
    }

    /// `held` says that an await point follows in the block, or lies in the statement.
    fn statement(&mut self, stmt: syn::Stmt, held: bool) {
        match stmt {
            syn::Stmt::Local(local) => self.local(local, held),
            syn::Stmt::Item(item) => self.out.push(Stmt::Use(Box::new(item))),
            syn::Stmt::Expr(mut expr, semi) => {
                let splits = awaits(&mut expr);
                if splits {
                    expr = marks::without_parentheses(expr);
                }
                // The value of a statement outlives the blocks and the patterns that it comes out of.
                let nests =
                    branches::is_branch(&expr) || matches!(expr, Expr::Block(_) | Expr::Unsafe(_));
                if semi.is_some() && nests && splits && !has_no_value(&expr) {
                    return self.scope(|this| {
                        let value = this.rest(expr);
                        this.deliver(value, Dest::Discard);
                    });
                }
                // As an argument, a macro cannot declare a variable that the lowering would not hold.
                if held
                    && matches!(Mark::of(&expr), Some(Mark::Macro(id)) if may_declare(&self.body.macros[id]))
                {
                    expr = marks::call(self.body.runtime("drop"), [expr], Span::call_site());
                }
                let is_unit = semi.is_none() && splits;
                self.whole(expr, if is_unit { Dest::Unit } else { Dest::Discard });
            }
            syn::Stmt::Macro(_) => unreachable!("resolving leaves no macro statement"),
        }
    }

    fn local(&mut self, local: syn::Local, held: bool) {
        let syn::Local { mut pat, init, .. } = local;
        if held {
            self.check_pattern(&mut pat);
        }
        let Some(syn::LocalInit { expr: mut value, diverge, .. }) = init else {
            return self.declaration(pat);
        };
        let mut extended = Vec::new();
        if held {
            // The temporaries that the `let` extends are variables of the block.
            let outer = std::mem::take(&mut self.temps);
            if patterns::extends(&mut pat) {
                self.extend_place(&mut value);
            } else {
                self.extend(&mut value);
            }
            extended = std::mem::replace(&mut self.temps, outer);
            self.out.extend(extended.iter().copied().map(Stmt::Declare));
        }
        let extends_macro = std::mem::take(&mut self.extends_macro);
        let consumed = temporaries::consumed([&mut pat], &self.body.fsm);
        self.check_extension(&mut pat, extends_macro, consumed);
        let (mut value, declared) = self.open_scope(|this| {
            let mut value = match (&pat, awaits(&mut value)) {
                (_, false) => *value,
                (syn::Pat::Type(typed), true) => {
                    this.typed_rest(*value, Some(Expected::Written(typed.ty.clone())))
                }
                (_, true) => this.rest(*value),
            };
            if this.must_name_temporaries(&mut pat, &mut value, diverge.is_some())
                || extends_macro && !consumed
            {
                this.hold_scrutinee(&mut value, consumed);
            }
            let mut value = this.unfold(value);
            if only_name(&mut pat).is_none() && is_place(&mut value) {
                this.fill_first(&mut value);
            }
            value
        });
        if held && bindings(&mut pat).is_empty() && self.body.options.is_slot_form() {
            // The checked copy puts each in a tuple, where no type is expected of it.
            each_doubtful_temporary(&mut value, &mut |root| {
                *root = self.body.unexpected(take(root))
            });
        }
        let otherwise = diverge.map(|(_, otherwise)| {
            self.list(|this| {
                this.end([&extended[..], &declared].concat());
                this.whole(*otherwise, Dest::Discard);
            })
        });
        self.out.push(Stmt::Let { pat: Box::new(pat), value: Box::new(value), otherwise });
        self.end(declared);
    }

    /// Has rustc refuse a `let` that extends a temporary which `extend` could not name.
    fn check_extension(&mut self, pat: &mut syn::Pat, extends_macro: bool, consumed: bool) {
        let callees = std::mem::take(&mut self.extending_callees);
        for binding in bindings(pat) {
            let var = &mut self.body.vars[binding.var];
            var.may_extend = extends_macro || !callees.is_empty();
            var.reference = var.reference.filter(|_| !extends_macro);
        }
        if !consumed {
            // No variable may shadow a constructor.
            for path in callees.iter().filter_map(temporaries::in_module) {
                let name = path.segments.last().map(|last| &last.ident);
                let import = path.get_ident().is_none().then_some(&path).into_iter();
                self.out
                    .push(Stmt::TypeOnly(syn::parse_quote!({ #(use #import;)* let #name = (); })));
            }
        }
    }

    /// A `let` without a value. Each variable of a typed pattern takes its type from a copy of it.
    fn declaration(&mut self, mut pat: syn::Pat) {
        for binding in bindings(&mut pat) {
            self.out.push(Stmt::Declare(binding.var));
        }
        if only_name(&mut pat).is_some() || !matches!(pat, syn::Pat::Type(_)) {
            return;
        }
        let mut copies: Vec<Expr> = Vec::new();
        patterns::each_ident(&mut pat, &mut |binding| {
            if let Some(var) = patterns::var_of(binding) {
                binding.ident = self.body.names.fresh("part");
                copies
                    .push(marks::assign(self.body.place(var), marks::path(binding.ident.clone())));
            }
        });
        let fsm = &self.body.fsm;
        self.out.push(Stmt::TypeOnly(
            syn::parse_quote!({ let #pat = #fsm::type_only(); #(#copies;)* }),
        ));
    }

    /// The temporaries of a `let` drop together, after its pattern is bound. One without a name would
    /// drop apart from that, which shows if its destructor panics. Emitting deals with the plain cases.
    fn must_name_temporaries(&self, pat: &mut syn::Pat, value: &mut Expr, refutable: bool) -> bool {
        let on_place = only_name(pat).is_none() && is_place(value);
        let some_are_named =
            self.temps.iter().any(|&var| self.body.vars[var].kind == Kind::Temporary);
        let is_filled_first = on_place && Mark::of(places::root(value)) == Some(Mark::Temp);
        patterns::may_move(pat) && (is_filled_first || some_are_named && (refutable || on_place))
    }

    /// Refuses a pattern that binds, unseen, what may have to be held.
    fn check_pattern(&mut self, pat: &mut syn::Pat) {
        let is_let = |part: &Expr| matches!(part, Expr::Let(_));
        let (pat, guard) = patterns::guarded(pat);
        if let Some(guard) = guard
            && marks::any(|finder| finder.visit_expr_mut(guard), is_let)
        {
            let message = "#[explicit_fsm] cannot lower an `if let` guard in a `match` that awaits: move the test into the arm";
            self.body.refuse(guard.span(), message);
        }
        let may_bind = |part: &mut syn::Pat| matches!(part, syn::Pat::Macro(call) if call.mac.tokens.to_string().contains(char::is_lowercase));
        if patterns::contains(pat, &may_bind) {
            self.body.refuse(pat.span(), crate::passes::resolve::HIDDEN_BINDING);
        }
    }

    /// If a place starts at a temporary that is filled there, fills it in a statement before.
    fn fill_first(&mut self, place: &mut Expr) {
        let root = places::root(place);
        if Mark::of(root) == Some(Mark::Temp)
            && let [var, value] = &mut marks::inside(root)[..]
        {
            let (var, value) = (take(var), self.unfold(take(value)));
            self.out.push(Stmt::run(marks::assign(var.clone(), value)));
            *root = var;
        }
    }
}

/// Any crate may have a `trace!` or a `log!`.
fn may_declare(call: &MacroCall) -> bool {
    call.kind == MacroKind::Unknown || LOGGING.contains(&name_of(&call.original).0.as_str())
}

fn is_unit(expr: &Expr) -> bool {
    matches!(expr, Expr::Tuple(tuple) if tuple.elems.is_empty())
}

/// Whether an expression evidently gives nothing with a destructor.
pub fn has_no_value(expr: &Expr) -> bool {
    let block = |block: &syn::Block| !matches!(block.stmts.last(), Some(syn::Stmt::Expr(tail, None)) if !has_no_value(tail));
    match expr {
        Expr::Assign(_) | Expr::ForLoop(_) | Expr::While(_) | Expr::Lit(_) => true,
        Expr::Loop(e) => !marks::any(
            |finder| finder.visit_block_mut(&mut e.body.clone()),
            |part| matches!(part, Expr::Break(jump) if jump.expr.is_some()),
        ),
        Expr::Binary(e) => places::is_compound(e.op) || places::is_lazy(e.op),
        Expr::Block(e) => e.label.is_none() && block(&e.block),
        Expr::If(e) => e
            .else_branch
            .as_ref()
            .is_none_or(|(_, otherwise)| block(&e.then_branch) && has_no_value(otherwise)),
        Expr::Match(e) => e.arms.iter().all(|arm| has_no_value(&arm.body)),
        _ => is_unit(expr) || marks::diverges(expr),
    }
}
