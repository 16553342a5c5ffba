//! What is known of each value and each use: rustc's answers for `eject`, and only what is evident
//! for the attribute. Where nothing is known, a value is taken to stay, which fails to compile if
//! it is wrong.

use crate::ir::body::{Kind, Role};
use crate::ir::ids::{PointId, Table, VarId};
use crate::ir::places;
use crate::passes::Analysis;
use crate::passes::flow::{Event, How, Site};
use proc_macro2::{LineColumn, Span};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use syn::Type;

/// What a use needs of a value, if a shared borrow is not enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Mutable,
    Move,
}

/// rustc's answers to the probes of one function.
#[derive(Clone, Default)]
pub struct Facts {
    /// By value: its type with `'_` for each lifetime, or rustc's text for one that has no name.
    pub types: BTreeMap<usize, Result<Type, String>>,
    /// The values whose type has something to drop.
    pub droppable: BTreeSet<usize>,
    /// By exit, the values of which rustc may drop something there.
    pub drops: BTreeMap<usize, BTreeSet<usize>>,
    /// The exits and values where a borrow of the value is still in use.
    pub borrowed: BTreeSet<(usize, usize)>,
    /// By site. A use that is not listed only reads.
    pub uses: BTreeMap<usize, Use>,
}

pub struct Knowledge<'a> {
    pub analysis: &'a Analysis<'a>,
    pub facts: Option<&'a Facts>,
    pub types: Table<VarId, Option<Type>>,
    /// The values whose scope holds an await point.
    tracked: HashSet<VarId>,
    /// The uses by their place in the source, which the body has both before and after it is cut.
    sites: HashMap<(VarId, LineColumn), usize>,
    /// The temporaries that the attribute takes a call to move, and has rustc confirm it.
    pub consumed: HashSet<VarId>,
    /// The values that are made of a literal.
    pub literals: HashSet<VarId>,
}

/// Whether a type evidently has nothing to drop.
pub fn is_inert(ty: &Type) -> bool {
    match ty {
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => true,
        Type::Group(ty) => is_inert(&ty.elem),
        Type::Paren(ty) => is_inert(&ty.elem),
        Type::Array(ty) => is_inert(&ty.elem),
        Type::Tuple(ty) => ty.elems.iter().all(is_inert),
        Type::Path(ty) => places::scalars().any(|name| ty.path.is_ident(name)),
        _ => false,
    }
}

impl<'a> Knowledge<'a> {
    pub fn new(analysis: &'a Analysis<'a>, facts: Option<&'a Facts>) -> Self {
        let Analysis { body, flow, .. } = analysis;
        let mut tracked: HashSet<VarId> = analysis.parameters.iter().copied().collect();
        for node in &flow.nodes {
            if let Event::Leave(vars) = &node.event {
                tracked.extend(vars);
            }
        }
        // The slot form alone has a use for these.
        let parked = body.children();
        for var in parked.chain(body.points.iter().map(|point| point.future)) {
            tracked.remove(&var);
        }
        let numbered = flow.sites.iter().enumerate().rev().filter(|_| facts.is_some());
        Self {
            analysis,
            facts,
            types: body.vars.map(|_| None),
            tracked,
            sites: numbered.map(|(id, site)| ((site.var, site.span.start()), id)).collect(),
            consumed: HashSet::new(),
            literals: HashSet::new(),
        }
    }

    /// The last name of a path that starts in the runtime's module.
    pub fn runtime_name(&self, path: &syn::Path) -> Option<String> {
        let is_ours = path.segments.len() > 1 && path.segments[0].ident == self.analysis.body.fsm;
        path.segments.last().filter(|_| is_ours).map(|last| last.ident.to_string())
    }

    pub fn is_tracked(&self, var: VarId) -> bool {
        self.tracked.contains(&var)
    }

    pub fn is_droppable(&self, var: VarId) -> bool {
        let declared = &self.analysis.body.vars[var];
        let is_inert = || {
            declared.reference.is_some()
                || self.literals.contains(&var)
                || self.types[var].as_ref().is_some_and(is_inert)
        };
        self.is_tracked(var)
            && self.facts.map_or_else(
                || declared.may_extend || !is_inert(),
                |facts| facts.droppable.contains(&var.0),
            )
    }

    /// Whether rustc has nothing left to drop of a value at an await point.
    pub fn is_spent(&self, var: VarId, point: PointId) -> bool {
        let drops = self.facts.and_then(|facts| facts.drops.get(&point.0));
        drops.is_some_and(|drops| !drops.contains(&var.0))
    }

    /// The number of the use that names a value at `span`.
    pub fn site_at(&self, var: VarId, span: Span) -> Option<usize> {
        self.facts.and_then(|_| self.sites.get(&(var, span.start()))).copied()
    }

    pub fn use_at(&self, var: VarId, span: Span) -> Option<Use> {
        self.facts?.uses.get(&self.site_at(var, span)?).copied()
    }

    pub fn is_proved_move(&self, site: &Site) -> bool {
        self.use_at(site.var, site.span) == Some(Use::Move)
    }

    /// Whether a use, other than by a pattern, leaves nothing of a value.
    pub fn takes_all(&self, id: usize) -> bool {
        let Analysis { flow, body, .. } = self.analysis;
        let site = &flow.sites[id];
        let by_closure = || {
            let capture = flow.captures.iter().flatten().find(|each| each.taken == Some(id));
            let uses = capture.iter().flat_map(|capture| &capture.uses);
            uses.map(|&inner| &flow.sites[inner])
                .any(|inner| inner.path.is_empty() && self.is_proved_move(inner))
        };
        site.path.is_empty()
            && match site.how {
                _ if body.vars[site.var].kind == Kind::Operand => site.how == How::Move,
                How::Move if site.last && !site.in_macro && !site.doubtful => true,
                How::Call if self.consumed.contains(&site.var) => true,
                How::Move | How::Call | How::Borrow => self.is_proved_move(site) || by_closure(),
                _ => false,
            }
    }
}

/// Whether the input of a macro may be any expression where it has a value in this role.
pub fn takes_expression(role: Role) -> bool {
    !matches!(
        role,
        Role::Shown
            | Role::Appended
            | Role::Named
            | Role::MaybeNamed
            | Role::Selected { borrowed: true }
    )
}
