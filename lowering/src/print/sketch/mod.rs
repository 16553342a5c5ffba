//! The state graph as a tutorial would write it: an enum, and the arms of its `poll`.
//!
//! | Step | What it does |
//! |---|---|
//! | `built` | Takes in the types of a build, if there is one. |
//! | `values` | Does without the invented values that a reader does not need. |
//! | `joins` | Repeats a short join where it is reached, and removes labelled blocks. |
//! | `tidy` | Shortens each arm, and declares its values. |
//! | `names` | Names the values, so that none hides another. |
//! | `notes` | Writes the comment of each variant. |
//! | `print` | Writes the arms as plain Rust. |

mod built;
mod joins;
mod names;
mod notes;
mod print;
mod tidy;
mod values;

use crate::ir::graph::{Graph, Origin};
use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::model::{Field, Machine, Poll, Sketch, Variant};
use crate::syntax::names::Names;
use syn::{Generics, Ident, Type, parse_quote};

/// What the sketch takes from around the body.
pub struct Heading {
    pub name: String,
    pub generics: Generics,
    pub output: Type,
    /// What `Self` means in the body.
    pub owner: Option<Ident>,
    /// Every word of the function.
    pub words: Names,
    pub refused_at: Option<usize>,
    pub cfg: Vec<(String, bool)>,
}

/// The graph while it is made readable.
struct Draft {
    graph: Graph,
    /// By state, the fields of its variant. A join that is not a state has none.
    fields: Table<StateId, Option<Vec<VarId>>>,
    /// By value, the value that took its place, or itself.
    aliases: Table<VarId, VarId>,
}

pub fn sketch(mut graph: Graph, heading: Heading, built: Option<&Machine>) -> Sketch {
    let stored = built.map(|machine| built::apply(&mut graph, machine)).unwrap_or_default();
    let mut draft = values::draft(graph, &heading.output);
    joins::inline(&mut draft);
    tidy::tidy(&mut draft);
    let names = names::names(&mut draft, heading.words.clone());
    let mut printer = print::Printer::new(&draft, &names, &heading);
    let stored_type = |field: VarId| {
        let mut same = stored.iter().filter(|(value, _)| draft.aliases[*value] == field);
        let (_, stored) = same.clone().find(|(value, _)| *value == field).or(same.next())?;
        syn::parse_str::<Type>(&stored.ty).ok().filter(|_| !stored.ty.contains(".."))
    };
    let mut variants = Vec::new();
    for id in draft.order() {
        let (state, values) = (&draft.graph.states[id], &draft.graph.values);
        let fields = draft.fields[id].iter().flatten().map(|&value| Field {
            name: names[value].to_string(),
            ty: match (&values[value].origin, &values[value].ty, stored_type(value)) {
                (Origin::Future | Origin::Iterator, _, Some(ty)) | (_, None, Some(ty)) => ty,
                (Origin::Future, ..) => parse_quote!(impl Future),
                (Origin::Iterator, ..) => parse_quote!(impl Iterator),
                (_, Some(ty), _) => printer.ty(ty),
                (_, None, _) => parse_quote!(_),
            },
        });
        let fields = fields.collect();
        let poll = state
            .awaits
            .as_ref()
            .map(|awaits| Poll { line: awaits.keyword.start().line, statement: printer.poll(id) });
        variants.push(Variant {
            name: printer.variant(id).to_string(),
            state: (id == StateId::START || poll.is_some()).then_some(id.0),
            notes: built::bytes(built, id, &draft)
                .into_iter()
                .chain(notes::notes(&draft, id, &names))
                .collect(),
            fields,
            poll,
            body: printer.body(id),
        });
    }
    Sketch {
        generics: heading.generics.clone(),
        output: printer.ty(&heading.output),
        context: printer.context.to_string(),
        label: printer.uses_label.then(|| printer.label.to_string()),
        items: draft.graph.items.clone(),
        variants,
        name: heading.name.clone(),
        refused_at: heading.refused_at,
        cfg: heading.cfg.clone(),
    }
}

impl Draft {
    /// The states that have a variant, in the order in which their code stood.
    fn order(&self) -> Vec<StateId> {
        let mut order: Vec<_> = self.fields.ids().filter(|&id| self.fields[id].is_some()).collect();
        order.sort_by_key(|&id| self.graph.states[id].position);
        order
    }

    /// The value that the output of a state's future is bound to.
    fn output(&self, state: StateId) -> Option<VarId> {
        Some(self.aliases[self.graph.states[state].awaits.as_ref()?.output])
    }

    fn is_invented(&self, value: VarId) -> bool {
        self.graph.values[value].origin != Origin::Variable
    }
}
