//! Runs the passes in order.

pub mod cut;
pub mod ends;
pub mod flow;
#[cfg(feature = "views")]
pub mod graph;
pub mod hoist;
pub mod identity;
mod late_items;
pub mod overlap;
pub mod resolve;
pub mod signature;
#[cfg(all(test, feature = "views"))]
mod snapshots;
pub mod split;
pub mod storage;

use crate::ir::body::Body;
use crate::ir::ids::{JoinId, PointId, Table, VarId};
use crate::ir::{Arm, Entry, Join, Stmt};
use crate::passes::flow::Flow;
use crate::syntax::cfg::Configure;
use crate::syntax::names::{Names, camel_case};
use crate::syntax::options::Options;
use crate::syntax::tokens::macro_uses;
use crate::syntax::{flips, limits};

use crate::passes::resolve::Resolver;
use crate::passes::signature::Parameter;
use crate::passes::split::Splitter;
use crate::passes::storage::{Storage, kept};

use crate::ir::marks;

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use syn::visit_mut::VisitMut;
use syn::{AttrStyle, Block, Item, ItemFn, Pat, Type};

/// What is lowered: the body of a function, or an async block that another attribute made of one.
pub struct Source {
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    /// Whether the parameters are the captures of a block, which drop first to last.
    pub captured: bool,
    pub is_unsafe: bool,
    /// `None` for `()`.
    pub output: Option<Type>,
    pub inner_attrs: Vec<syn::Attribute>,
    pub block: Block,
    /// The block that is lowered, if it differs from the one that rustc checks.
    pub lowered: Option<Block>,
}

impl Source {
    pub fn of(function: &ItemFn, options: &Options) -> Self {
        Self {
            is_unsafe: matches!(function.sig.safety, syn::Safety::Unsafe(_)),
            name: function.sig.ident.clone(),
            parameters: signature::parameters(&function.sig, options),
            captured: false,
            output: signature::output(&function.sig),
            inner_attrs: function
                .attrs
                .iter()
                .filter(|attr| matches!(attr.style, AttrStyle::Inner(_)))
                .cloned()
                .collect(),
            block: (*function.block).clone(),
            lowered: None,
        }
    }
}

/// All that the passes found out.
pub struct Analysis<'o> {
    pub source: Source,
    pub body: Body<'o>,
    pub items: Vec<Item>,
    pub parameters: Vec<VarId>,
    /// The body as it was split, before it was cut.
    pub statements: Vec<Stmt>,
    /// Where each arm starts.
    pub entries: Vec<Entry>,
    pub joins: Table<JoinId, Join>,
    pub flow: Flow,
    pub storage: Storage,
}

/// A body whose items have been taken out, and whose names have been resolved.
pub struct Resolved<'o> {
    pub body: Body<'o>,
    pub block: Block,
    pub parameters: Vec<VarId>,
    items: Vec<Item>,
    /// The statements that bind the parameters.
    prologue: Vec<Stmt>,
}

/// The first passes. A refusal that they can go on from is left in the [`Body`].
pub fn resolved<'o>(source: &mut Source, options: &'o Options) -> syn::Result<Resolved<'o>> {
    let mut tokens = TokenStream::new();
    source.block.to_tokens(&mut tokens);
    source.output.to_tokens(&mut tokens);
    source.is_unsafe.then(syn::token::Unsafe::default).to_tokens(&mut tokens);
    source.parameters.iter().for_each(|parameter| parameter.to_tokens(&mut tokens));
    // No pass could tell such a name from a mark.
    reserved_name(tokens.clone(), marks::PREFIX).map_or(Ok(()), Err)?;
    let mut body = Body::new(options, Names::avoiding(tokens.clone()));
    body.macro_uses = macro_uses(tokens.clone());
    body.refusal = reserved_name(tokens, "__explicit_");
    body.is_output_open = source.output.as_ref().is_some_and(|ty| !resolve::is_spelled_out(ty));

    let written = source.block.clone();
    let hoisted =
        hoist::hoist(&mut source.block, &source.parameters, options).unwrap_or_else(|refusal| {
            source.block = written;
            body.refusal.get_or_insert(refusal);
            hoist::Hoisted::default()
        });
    let mut block = source.lowered.take().unwrap_or_else(|| source.block.clone());
    Configure(options).visit_block_mut(&mut block);

    body.lifted = hoisted.lifted;
    let mut resolver = Resolver::new(&mut body, hoisted.macros);
    let (mut parameters, mut prologue) = (Vec::new(), Vec::new());
    for parameter in &source.parameters {
        let var = resolver.declare(&parameter.name, parameter.mutable);
        parameters.push(var);
        prologue.push(Stmt::Reopen(var));
        if let Some(mut pat) = parameter.pattern.clone().filter(|pat| !matches!(pat, Pat::Wild(_)))
        {
            resolver.bind(&mut pat, false);
            prologue.push(Stmt::Let {
                pat: Box::new(pat),
                value: Box::new(marks::Mark::Var(var).expr(parameter.name.span())),
                otherwise: None,
            });
        }
    }
    resolver.refuse_repeated_names();
    resolver.visit_block_mut(&mut block);
    body.unresolved.add(block.to_token_stream());
    body.macros.iter().for_each(|call| body.unresolved.add(call.original.tokens.clone()));
    for (&var, parameter) in parameters.iter().zip(&source.parameters) {
        parameter.describe(&mut body.vars[var]);
    }
    if source.captured {
        prologue.reverse();
    }
    Ok(Resolved { body, block, items: hoisted.items, parameters, prologue })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnRefusal {
    Stop,
    /// Leaves the first refusal in the [`Body`], and gives results that may be inexact. Too many
    /// await points are still an error, as the work grows with their square.
    GoOn,
}

pub fn analyse(
    mut source: Source,
    options: &Options,
    on_refusal: OnRefusal,
) -> syn::Result<(Analysis<'_>, Vec<Arm>)> {
    let heed = |body: &mut Body| match on_refusal {
        OnRefusal::Stop => body.refused(),
        OnRefusal::GoOn => Ok(()),
    };
    let Resolved { mut body, block, items, parameters, prologue: mut statements } =
        resolved(&mut source, options)?;
    heed(&mut body)?;

    statements.extend(Splitter::new(&mut body).function(block));
    heed(&mut body)?;
    if let Some(point) = body.points.get(limits::AWAIT_POINTS) {
        return Err(syn::Error::new(point.keyword, limits::too_many_awaits(point.keyword)));
    }

    let mut uncut = statements.clone();
    let paths = flips::keeps_checks().then(|| cut::Paths::of(&mut uncut));
    let (mut arms, joins) = cut::cut(uncut, &body);
    if paths.is_some_and(|paths| !paths.include(&mut arms)) {
        body.refuse(source.name.span(), "#[explicit_fsm] has a bug: a jump would go astray");
    }
    heed(&mut body)?;

    let flow = Flow::of(&mut arms, &parameters, &mut body);
    heed(&mut body)?;

    let storage = Storage::of(&flow, &parameters, &body);
    if let Err(refusal) = storage.refuse_hidden_initialisation(&flow, &body) {
        body.refusal.get_or_insert(refusal);
    }
    heed(&mut body)?;

    let entries = arms.iter().map(|arm| arm.entry).collect();
    Ok((
        Analysis { source, body, items, parameters, statements, entries, joins, flow, storage },
        arms,
    ))
}

/// Refuses a name that starts as the lowering's own do.
fn reserved_name(tokens: TokenStream, prefix: &str) -> Option<syn::Error> {
    let mut refusal = None;
    crate::syntax::tokens::each_name(tokens, &mut |name, span| {
        if name.starts_with(prefix) {
            let message = "#[explicit_fsm] keeps names that start like this for itself: rename it";
            refusal = Some(syn::Error::new(span, message));
        }
    });
    refusal
}

impl Analysis<'_> {
    /// The name of the state at each await point, in the graph and in the slot form's enum alike.
    pub fn point_names(&self) -> Table<PointId, String> {
        let mut taken = Names::default();
        ["Start", "Done", "Panicked"].into_iter().for_each(|name| _ = taken.take(name));
        self.body.points.map(|point| taken.numbered(&camel_case(&point.name)))
    }

    /// The node at which the machine waits at an await point, and what it holds there: the awaited
    /// future, and then the rest in the order in which it drops.
    pub fn held_at(&self, point: PointId) -> (usize, Vec<VarId>) {
        let exit = self
            .flow
            .exits
            .iter()
            .find(|exit| exit.to == Entry::Point(point))
            .expect("each await point is reached from one place");
        let future = self.body.points[point].future;
        let others =
            kept(exit, &self.flow, &self.body).into_iter().rev().filter(|&var| var != future);
        (exit.node, std::iter::once(future).chain(others).collect())
    }
}
