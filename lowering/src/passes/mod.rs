//! Runs the passes in order.

pub mod cut;
pub mod ends;
pub mod flow;
#[cfg(feature = "views")]
pub mod graph;
pub mod hoist;
pub mod identity;
pub mod overlap;
pub mod resolve;
pub mod signature;
pub mod split;
pub mod storage;

use crate::ir::body::Body;
use crate::ir::ids::{JoinId, PointId, Table, VarId};
use crate::ir::{Arm, Entry, Join, Stmt};
use crate::passes::flow::Flow;
use crate::syntax::cfg::Configure;
use crate::syntax::names::Names;
use crate::syntax::options::Options;

use crate::passes::resolve::{Resolver, reference};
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

pub fn analyse(mut source: Source, options: &Options) -> syn::Result<(Analysis<'_>, Vec<Arm>)> {
    let mut tokens = TokenStream::new();
    source.block.to_tokens(&mut tokens);
    source.output.to_tokens(&mut tokens);
    source.is_unsafe.then(syn::token::Unsafe::default).to_tokens(&mut tokens);
    source.parameters.iter().for_each(|parameter| parameter.to_tokens(&mut tokens));
    refuse_reserved_names(tokens.clone())?;
    let mut body = Body::new(options, Names::avoiding(tokens));

    let hoisted = hoist::hoist(&mut source.block, &source.parameters, options)?;
    let mut block = source.lowered.take().unwrap_or_else(|| source.block.clone());
    Configure(options).visit_block_mut(&mut block);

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
    body.refused()?;
    for (&var, parameter) in parameters.iter().zip(&source.parameters) {
        body.vars[var].reference = parameter.ty.as_ref().and_then(reference);
    }
    if source.captured {
        prologue.reverse();
    }

    prologue.extend(Splitter::new(&mut body).function(block));

    body.refused()?;

    let mut uncut = prologue.clone();
    let paths =
        crate::syntax::flips::keeps_checks().then(|| crate::print::checked::Paths::of(&mut uncut));
    let (mut arms, joins) = cut::cut(uncut, &body);
    paths.map_or(Ok(()), |paths| paths.confirm(&mut arms, source.name.span()))?;
    let flow = Flow::of(&mut arms, &parameters, &mut body);
    body.refused()?;
    let storage = Storage::of(&flow, &parameters, &body);
    storage.refuse_hidden_initialisation(&flow, &body)?;
    let entries = arms.iter().map(|arm| arm.entry).collect();
    Ok((
        Analysis {
            source,
            body,
            items: hoisted.items,
            parameters,
            statements: prologue,
            entries,
            joins,
            flow,
            storage,
        },
        arms,
    ))
}

/// Refuses a name that would be taken for one of the lowering's own.
fn refuse_reserved_names(tokens: TokenStream) -> syn::Result<()> {
    let mut refusal = Ok(());
    crate::syntax::tokens::each_name(tokens, &mut |name, span| {
        if name.starts_with(marks::PREFIX) || name.starts_with("__explicit_") {
            let message = "#[explicit_fsm] keeps names that start like this for itself: rename it";
            refusal = Err(syn::Error::new(span, message));
        }
    });
    refusal
}

impl Analysis<'_> {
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
