//! Checks the finished plan against the graph, where rustc cannot: the checked copy has no joins,
//! no stack of `poll`, and no way to give up a value only if its type says so.

use crate::ir::Entry;
use crate::ir::ids::VarId;
use crate::passes::Analysis;
use crate::passes::flow::{Event, Flow, How, Site};
use crate::passes::overlap::{Place, Region, Stay};
use crate::passes::storage::{Home, idle, present};
use crate::print::alike::refusal;
use proc_macro2::TokenStream;
use std::collections::{HashMap, HashSet};

/// A variable, and what is wrong with it.
type Fault = (VarId, &'static str);

/// A compile error if the plan is wrong.
pub fn faults(analysis: &Analysis, regions: &[Region; 2]) -> TokenStream {
    assert!(leads_on(analysis), "an optimised build relies on the order of the arms");
    let checked = check_regions(analysis, regions).and(check_releases(analysis));
    let checked = checked.and(check_children(analysis));
    let Err((var, complaint)) = checked.and(check_parts(&analysis.flow)) else {
        return TokenStream::new();
    };
    let message = format!("#[explicit_fsm] has a bug: this value {complaint}");
    refusal(analysis.body.vars[var].origin, message)
}

/// Whether each step leads to a later arm, or to the start of a loop.
fn leads_on(Analysis { flow, entries, joins, .. }: &Analysis) -> bool {
    let arms: HashMap<Entry, usize> = entries.iter().copied().zip(0..).collect();
    let starts_loop = |to: Entry| matches!(to, Entry::Join(join) if joins[join].starts_loop);
    flow.exits.iter().all(|exit| arms[&exit.to] > exit.arm || starts_loop(exit.to))
}

/// A value that needs its room is not on the stack at an await point, and nothing is written over it.
fn check_regions(analysis: &Analysis, regions: &[Region; 2]) -> Result<(), Fault> {
    let Analysis { flow, body, storage, .. } = analysis;
    let var = |place: Place| storage.slots[place.slot].var;
    let mut sharers: HashMap<VarId, Vec<Place>> = HashMap::new();
    let [_, on_stack] = regions.each_ref().map(|region| {
        region.overlaps(&mut |a, b| {
            if a.slot != b.slot {
                sharers.entry(var(a)).or_default().push(b);
                sharers.entry(var(b)).or_default().push(a);
            }
        })
    });
    let is_needed = |place: Place, node: usize| {
        let lingers = storage.slots[place.slot].lingers;
        place.stay != Stay::Short || !idle(var(place), lingers, node, flow)
    };
    let sharers = |written: VarId| sharers.get(&written).into_iter().flatten();
    let refuse = |place: Option<&Place>, complaint| match place {
        Some(&place) => Err((var(place), complaint)),
        None => Ok(()),
    };

    let is_parameter = |place: &&Place| analysis.parameters.contains(&var(**place));
    refuse(on_stack.iter().find(is_parameter), "would be lost before the first poll")?;
    for &parameter in &analysis.parameters {
        refuse(sharers(parameter).find(is_parameter), "would be overwritten")?;
    }
    for (node, held) in body.points.ids().map(|point| analysis.held_at(point)) {
        let is_held = |&&place: &&Place| held.contains(&var(place)) && is_needed(place, node);
        refuse(on_stack.iter().find(is_held), "would be lost at an await point")?;
    }
    for (node, each) in flow.nodes.iter().enumerate() {
        let written = match each.event {
            Event::Define(var) => var,
            Event::Use(site) if flow.sites[site].how == How::Assign => flow.sites[site].var,
            _ => continue,
        };
        let is_there =
            |&&place: &&Place| present(var(place), node, flow, body) && is_needed(place, node);
        refuse(sharers(written).find(is_there), "would be overwritten")?;
    }
    Ok(())
}

/// Each use that may move less than all of a value has a drop flag for what it takes.
fn check_parts(flow: &Flow) -> Result<(), Fault> {
    let takes_all = |site: &Site| {
        site.path.is_empty()
            && matches!(site.how, How::Move | How::Call | How::Bind | How::MatchAll)
    };
    let unflagged =
        flow.sites.iter().find(|site| site.last && site.part.is_none() && !takes_all(site));
    unflagged.map_or(Ok(()), |site| Err((site.var, "would lose a part unnoticed")))
}

/// The future of a macro call and its mailbox, which the copy does not have, stay where they are.
fn check_children(Analysis { flow, body, .. }: &Analysis) -> Result<(), Fault> {
    let pinned = HashSet::<VarId>::from_iter(body.children());
    let moved = flow.sites.iter().find(|site| site.how == How::Move && pinned.contains(&site.var));
    moved.map_or(Ok(()), |site| Err((site.var, "would be moved while it is borrowed")))
}

/// No arm moves a value out of its slot after it has been borrowed, or has lost a part.
fn check_releases(analysis: &Analysis) -> Result<(), Fault> {
    let Analysis { flow, storage, .. } = analysis;
    let mut releases: HashMap<VarId, HashSet<usize>> = HashMap::new();
    for (arm, (node, reopened)) in flow.entries.iter().enumerate() {
        for &var in reopened {
            if storage.index(var).is_some() && storage.home(arm, var) == Home::Stack {
                releases.entry(var).or_default().insert(*node);
            }
        }
    }
    for site in &flow.sites {
        let Some((node, releases)) = site.node.zip(releases.get(&site.var)) else { continue };
        let ends = |event: &Event| matches!(event, Event::Leave(vars) if vars.contains(&site.var));
        let borrows = matches!(site.how, How::Borrow | How::Lend | How::Call | How::Bind);
        if borrows && flow.leads_to(node, releases, ends) {
            return Err((site.var, "would be moved while it is borrowed"));
        }
        let replaces = |event: &Event| match *event {
            Event::Use(other) => {
                let other = &flow.sites[other];
                let is_whole = other.path.is_empty() && other.part.is_none();
                other.var == site.var
                    && match other.how {
                        How::Assign => is_whole || other.part == site.part,
                        How::Move | How::MatchAll => other.last && other.part.is_none(),
                        _ => false,
                    }
            }
            _ => ends(event),
        };
        let takes_part = site.part.is_some() && site.how != How::Assign;
        if takes_part && flow.leads_to(node, releases, replaces) {
            return Err((site.var, "would be moved without a part"));
        }
    }
    Ok(())
}
