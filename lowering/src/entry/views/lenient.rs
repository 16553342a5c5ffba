//! Runs the passes without heeding their refusals, so that any function can be looked at.

use crate::ir::body::Body;
use crate::ir::ids::VarId;
use crate::ir::{Arm, Stmt};
use crate::passes::cut;
use crate::passes::flow::Flow;
use crate::passes::hoist;
use crate::passes::resolve::{Resolver, reference};
use crate::passes::split::Splitter;
use crate::passes::storage::Storage;
use crate::passes::{Analysis, Source};
use crate::syntax::cfg::Configure;
use crate::syntax::limits;
use crate::syntax::names::Names;
use crate::syntax::options::Options;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Block, Item};

pub struct Resolved<'o> {
    pub body: Body<'o>,
    pub block: Block,
    items: Vec<Item>,
    parameters: Vec<VarId>,
    prologue: Vec<Stmt>,
}

pub fn resolve<'o>(source: &Source, options: &'o Options) -> Resolved<'o> {
    let (mut block, inputs) = (source.block.clone(), &source.parameters);
    let mut body = Body::new(options, Names::avoiding(quote!(#block #(#inputs)*)));
    let hoisted = hoist::hoist(&mut block, inputs, options).unwrap_or_else(|_| {
        block = source.block.clone();
        hoist::Hoisted::default()
    });
    Configure(options).visit_block_mut(&mut block);
    let mut resolver = Resolver::new(&mut body, hoisted.macros);
    let (mut parameters, mut prologue) = (Vec::new(), Vec::new());
    for input in inputs {
        let var = resolver.declare(&input.name, input.mutable);
        parameters.push(var);
        prologue.push(Stmt::Reopen(var));
        if let Some(mut pat) = input.pattern.clone().map(Box::new) {
            resolver.bind(&mut pat, false);
            let value = Box::new(crate::ir::graph::code::place(var));
            prologue.push(Stmt::Let { pat, value, otherwise: None });
        }
    }
    resolver.visit_block_mut(&mut block);
    for (&var, input) in parameters.iter().zip(inputs) {
        body.vars[var].reference = input.ty.as_ref().and_then(reference);
        body.vars[var].ty.clone_from(&input.ty);
    }
    if source.captured {
        prologue.reverse();
    }
    Resolved { body, block, items: hoisted.items, parameters, prologue }
}

/// Only a function with too many await points is an error, as the work grows with their square.
pub fn analyse(source: Source, options: &Options) -> syn::Result<(Analysis<'_>, Vec<Arm>)> {
    let Resolved { mut body, block, items, parameters, mut prologue } = resolve(&source, options);
    prologue.extend(Splitter::new(&mut body).function(block));
    if let Some(point) = body.points.get(limits::AWAIT_POINTS) {
        return Err(syn::Error::new(point.keyword, limits::too_many_awaits(point.keyword)));
    }
    let (mut arms, joins) = cut::cut(prologue.clone(), &body);
    let flow = Flow::of(&mut arms, &parameters, &mut body);
    let storage = Storage::of(&flow, &parameters, &body);
    let entries = arms.iter().map(|arm| arm.entry).collect();
    let analysis = Analysis {
        source,
        body,
        items,
        parameters,
        entries,
        joins,
        flow,
        storage,
        statements: prologue,
    };
    Ok((analysis, arms))
}
