//! Makes the graph from the results of the passes.

mod branches;
mod edges;
mod expressions;
mod held;
mod loans;
mod macros;
mod statements;

use crate::ir::body::{Body, Kind, Point, Var};
use crate::ir::graph::{Await, Graph, Origin, State, Value};
use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::{Arm, Entry};
use crate::passes::Analysis;
use crate::passes::flow::{How, Site};
use crate::syntax::tokens::unraw;
use proc_macro2::Span;
use std::collections::{HashMap, HashSet};
use syn::spanned::Spanned;
use syn::{Expr, Lifetime, Stmt};

pub struct Builder<'a> {
    pub analysis: &'a Analysis<'a>,
    pub graph: Graph,
    /// By value, its uses outside closures.
    pub uses: Table<VarId, Vec<&'a Site>>,
    /// The expressions that go back to where the passes took them from.
    pub folded: HashMap<VarId, Expr>,
    /// By macro of the graph that is a `select!`, its number in the passes.
    pub selects: HashMap<usize, usize>,
    /// By its output, each awaited `select!` whose `match` is still to come, with its state.
    pub awaited: HashMap<VarId, (StateId, Expr)>,
    /// The statements that must come before the one being written.
    pub pending: Vec<Stmt>,
    /// Whether the next statement is all that the user wrote in a branch.
    pub starts_branch: bool,
    /// The arm being written, and the values in scope there that have something to drop.
    pub arm: usize,
    pub scope: Vec<VarId>,
    /// The enclosing labelled blocks, each with the number of those values that lie outside it.
    pub labels: Vec<(Lifetime, usize)>,
}

/// What the passes do not say.
pub struct Surroundings<'a> {
    /// The functions that are known not to be `async`.
    pub plain_functions: &'a HashSet<String>,
    /// Whether the parameters are the captures of a block without `move`.
    pub may_borrow_captures: bool,
}

pub fn graph(analysis: &Analysis, arms: Vec<Arm>, surroundings: &Surroundings) -> Graph {
    let mut builder = Builder::new(analysis);
    for &capture in analysis.parameters.iter().filter(|_| surroundings.may_borrow_captures) {
        builder.graph.values[capture].is_reference =
            !builder.uses[capture].iter().any(|site| site.last);
    }
    let points = analysis.body.points.iter().map(|point| Await {
        keyword: point.keyword,
        whole: whole(point, &analysis.body),
        parts: vec![whole(point, &analysis.body)],
        is_macro: point.mailbox.is_some(),
        output: point.output,
    });
    let joins = analysis.joins.iter().map(|join| (join.name.clone(), None));
    let names = analysis.point_names();
    let heads = names.iter().cloned().zip(points.map(Some)).chain(joins);
    builder.graph.states = ([("Start".to_owned(), None)].into_iter().chain(heads))
        .map(|(name, awaits)| State {
            name,
            position: 0,
            awaits,
            held: Vec::new(),
            body: Vec::new(),
        })
        .collect();
    let mut places = builder.graph.states.map(|_| 0);
    for (index, arm) in arms.into_iter().enumerate() {
        let state = builder.state(arm.entry);
        builder.arm = index;
        let (node, held) = held::values(analysis, arm.entry, index);
        builder.graph.states[state].body = builder.list(arm.body, Vec::new());
        builder.graph.states[state].held =
            held.into_iter().map(|value| held::held(&builder, value, node)).collect();
        (places[state], builder.graph.states[state].position) = (node, index);
    }
    let mut graph = builder.graph;
    loans::add(&mut graph, surroundings, |value, state| analysis.flow.live(value, places[state]));
    graph.edges = edges::edges(&mut graph);
    graph
}

/// An await with its expression, or a macro call with its path.
fn whole(point: &Point, body: &Body) -> Span {
    let call = body.macros.iter().find(|call| call.child.is_some_and(|c| c.0 == point.future));
    call.map_or(point.whole, |call| call.original.span())
}

fn value(var: &Var, uses: &[&Site]) -> Value {
    let needs_name = |site: &&Site| {
        site.arm != uses[0].arm || site.how == How::Bind || site.how == How::Borrow && site.by.1
    };
    let origin = match var.kind {
        Kind::Named => Origin::Variable,
        Kind::Future => Origin::Future,
        Kind::Operand => Origin::Operand,
        Kind::Temporary if uses.iter().any(needs_name) => Origin::Temporary,
        Kind::Temporary => Origin::Implicit,
    };
    Value {
        name: unraw(&var.ident),
        mutable: var.mutable && origin == Origin::Variable,
        origin,
        span: var.origin,
        is_reference: var.reference.is_some(),
        is_counter: var.is_counter,
        ty: var.ty.clone(),
    }
}

impl<'a> Builder<'a> {
    fn new(analysis: &'a Analysis<'a>) -> Self {
        let Analysis { body, flow, .. } = analysis;
        let mut uses = body.vars.map(|_| Vec::new());
        for site in flow.sites.iter().filter(|site| site.node.is_some()) {
            uses[site.var].push(site);
        }
        let mut values: Table<VarId, _> =
            body.vars.iter().zip(uses.iter()).map(|(v, u)| value(v, u)).collect();
        for (&id, parameter) in analysis.parameters.iter().zip(&analysis.source.parameters) {
            values[id].ty.clone_from(&parameter.ty);
            if parameter.name == "self" {
                values[id].ty.get_or_insert_with(|| syn::parse_quote!(Self));
            }
            if let Some(pattern) = &parameter.pattern {
                let value = &mut values[id];
                (value.name, value.origin) = ("argument".to_owned(), Origin::Argument);
                (value.span, value.mutable) = (pattern.span(), false);
            }
        }
        for (future, mailbox) in body.macros.iter().filter_map(|call| call.child) {
            (values[future].origin, values[mailbox].origin) =
                (Origin::Implicit, Origin::Bookkeeping);
        }
        for point in body.points.iter() {
            let future = &mut values[point.future];
            (future.name, future.origin) = ("future".to_owned(), Origin::Future);
            if point.mailbox.is_some() {
                future.span = whole(point, body);
            }
        }
        let (states, edges, macros) = (Table::default(), Vec::new(), Vec::new());
        Self {
            analysis,
            graph: Graph { states, edges, values, macros, items: analysis.items.clone() },
            uses,
            folded: HashMap::new(),
            selects: HashMap::new(),
            awaited: HashMap::new(),
            pending: Vec::new(),
            starts_branch: false,
            arm: 0,
            scope: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub fn state(&self, entry: Entry) -> StateId {
        match entry {
            Entry::Start => StateId::START,
            Entry::Point(point) => StateId(1 + point.0),
            Entry::Join(join) => StateId(1 + self.analysis.body.points.len() + join.0),
        }
    }
}
