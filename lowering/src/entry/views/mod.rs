//! Lowers a function or an async block outside the compiler, for `cargo fsm` and snapshots.

mod blocks;
mod configuration;

use crate::ir;
use crate::ir::graph::Graph;
use crate::ir::model::{Expansion, Extent, Machine, Sketch};
use crate::passes::graph::{self, Surroundings};
use crate::passes::signature;
use crate::passes::{Analysis, OnRefusal, Source, analyse};
use crate::print::sketch;
use crate::print::slots;
use crate::print::slots::Naming;
use crate::print::tables;
use crate::syntax::names::{Names, camel_case};
use crate::syntax::options::{self, Arguments, Options};
use crate::syntax::tokens::unraw;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::HashSet;
use std::rc::Rc;
use syn::{AttrStyle, FnArg, Generics, Ident, ItemFn, ReturnType, parse_quote};

/// A function or an async block, and what its file says about it.
#[derive(Clone)]
pub struct Subject {
    /// A block is written as a function of the variables that it captures.
    pub function: ItemFn,
    /// The name and the generics of the `impl` or the trait that it is in.
    pub owner: Option<(Ident, Generics)>,
    /// The names of the file's functions that are not `async`, whose results may outlive a borrow.
    pub plain_functions: Rc<HashSet<String>>,
    /// For a block: where it is, and whether it has `move`.
    pub block: Option<(Extent, bool)>,
}

/// A function that has been lowered.
pub struct Lowered {
    expansion: TokenStream,
    machine: Machine,
}

impl Lowered {
    pub fn expansion(&self) -> TokenStream {
        self.expansion.clone()
    }

    pub fn machine(&self) -> Machine {
        self.machine.clone()
    }
}

/// Lowers a function on its own. An error is a refusal.
pub fn lower(function: &ItemFn, options: &Options) -> syn::Result<Lowered> {
    let subject = Subject::new(function.clone());
    Ok(Lowered {
        expansion: subject.expansion(options)?.tokens,
        machine: subject.machine(options)?,
    })
}

impl Subject {
    /// A function, whether or not it carries the attribute.
    pub fn new(function: ItemFn) -> Self {
        Self { function, owner: None, plain_functions: Rc::default(), block: None }
    }

    /// The whole function, as the attribute writes it. An error is a refusal.
    pub fn expansion(&self, options: &Options) -> syn::Result<Expansion> {
        let (function, options) =
            (&self.function, configuration::chosen(&self.function, options).0);
        let arguments = Arguments::find(&function.attrs)?;
        let (analysis, arms) = analyse(self.source(&options), &options, OnRefusal::Stop)?;
        let names = Naming::of(&analysis);
        let points = names.points.iter().map(Ident::to_string);
        let ends = ["Done", "Panicked"].map(str::to_owned);
        let variants = ["Start".to_owned()].into_iter().chain(points).chain(ends).collect();
        let mut function = function.clone();
        function.attrs.retain(|attr| !options::is_ours(attr));
        if arguments.named.is_some() {
            let tokens = super::plain(&function, options, &arguments)?;
            return Ok(Expansion { tokens, enum_name: None, variants });
        }
        let attrs = function.attrs.iter().filter(|attr| matches!(attr.style, AttrStyle::Outer));
        let mut signature = signature::lowered(&function.sig, &arguments);
        // A block may capture `self` after other variables.
        let (receiver, others): (Vec<_>, Vec<_>) =
            signature.inputs.into_iter().partition(|input| matches!(input, FnArg::Receiver(_)));
        signature.inputs = receiver.into_iter().chain(others).collect();
        let (vis, body) = (&function.vis, slots::body(&analysis, arms, &arguments));
        Ok(Expansion {
            tokens: quote!(#(#attrs)* #vis #signature { #body }),
            enum_name: Some(names.state.to_string()),
            variants,
        })
    }

    /// The machine as plain data. An error is a refusal, which does not apply to a block.
    pub fn machine(&self, options: &Options) -> syn::Result<Machine> {
        Arguments::find(&self.function.attrs)?;
        self.described(
            options,
            if self.block.is_some() { OnRefusal::GoOn } else { OnRefusal::Stop },
        )
    }

    /// The machine that the sketch shows, which may be inexact where the attribute refuses it.
    pub fn machine_even_if_refused(&self, options: &Options) -> syn::Result<Machine> {
        self.described(options, OnRefusal::GoOn)
    }

    fn described(&self, options: &Options, on_refusal: OnRefusal) -> syn::Result<Machine> {
        let (options, cfg) = configuration::chosen(&self.function, options);
        let (analysis, arms) = analyse(self.source(&options), &options, on_refusal)?;
        let names = Naming::of(&analysis);
        Ok(tables::machine(&self.graph(&analysis, arms), &analysis, &names, cfg))
    }

    /// The machine as a tutorial would write it, also if the attribute refuses the function.
    ///
    /// `built` is its machine, with what a build has added.
    pub fn sketch(&self, options: &Options, built: Option<&Machine>) -> syn::Result<Sketch> {
        let (options, cfg) = configuration::chosen(&self.function, options);
        let (analysis, arms) = analyse(self.source(&options), &options, OnRefusal::GoOn)?;
        let graph = self.graph(&analysis, arms);
        let (signature, mut generics) = (&self.function.sig, self.function.sig.generics.clone());
        if let Some((_, outer)) = &self.owner {
            generics.params = outer.params.iter().cloned().chain(generics.params).collect();
            let bounds = outer.where_clause.iter().flat_map(|clause| clause.predicates.clone());
            bounds.for_each(|bound| generics.make_where_clause().predicates.push(bound));
        }
        let heading = sketch::Heading {
            name: camel_case(&unraw(&signature.ident)),
            generics,
            output: match &signature.output {
                ReturnType::Type(_, ty) => (**ty).clone(),
                ReturnType::Default => parse_quote!(()),
            },
            owner: self.owner.as_ref().map(|(name, _)| name.clone()),
            words: Names::avoiding(self.function.to_token_stream()),
            refused_at: analysis.body.refusal.as_ref().map(|refusal| refusal.span().start().line),
            cfg,
        };
        Ok(sketch::sketch(graph, heading, built))
    }

    fn source(&self, options: &Options) -> Source {
        Source { captured: self.block.is_some(), ..Source::of(&self.function, options) }
    }

    fn graph(&self, analysis: &Analysis, arms: Vec<ir::Arm>) -> Graph {
        let surroundings = Surroundings {
            plain_functions: &self.plain_functions,
            may_borrow_captures: self.block.is_some_and(|(_, moves)| !moves),
        };
        graph::graph(analysis, arms, &surroundings)
    }
}
