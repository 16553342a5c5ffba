//! Decides which slots share bytes. rustc works out the offsets, since only it knows the sizes.
//!
//! Two values conflict if one is written while the other needs its room. The value with the most
//! conflicts goes lowest, and the groups that the rest fall into overlap above it.

use crate::ir::Entry;
use crate::ir::body::{Body, Kind};
use crate::ir::ids::VarId;
use crate::passes::flow::{Event, Flow, How};
use crate::passes::storage::{Lingers, Storage, idle, kept, present};
use crate::syntax::bits::Bits;
use crate::syntax::flips;

/// Past this depth, values that outlive others lie side by side, which bounds rustc's recursion.
const DEPTH: usize = 8;

/// A place for the value of a slot.
#[derive(Clone, Copy)]
pub struct Place {
    pub slot: usize,
    pub stay: Stay,
}

/// A value that may linger is offered two places, of which its type chooses one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stay {
    Only,
    Long,
    Short,
}

/// Places that lie side by side, and above them the regions that overlap.
#[derive(Default)]
pub struct Region {
    pub together: Vec<Place>,
    pub above: Vec<Region>,
}

struct Planner {
    places: Vec<Place>,
    conflicts: Vec<Bits>,
}

/// The region in the machine, and the region on the stack of `poll`.
pub fn regions(flow: &Flow, storage: &Storage, parameters: &[VarId], body: &Body) -> [Region; 2] {
    let (mut places, mut places_of) = (Vec::new(), body.vars.map(|_| 0..0));
    for (index, slot) in storage.slots.iter().enumerate() {
        let stays: &[Stay] = if slot.lingers == Lingers::Always {
            &[Stay::Only]
        } else {
            &[Stay::Long, Stay::Short]
        };
        places_of[slot.var] = places.len()..places.len() + stays.len();
        places.extend(stays.iter().map(|&stay| Place { slot: index, stay }));
    }
    let count = places.len();
    let set = |vars: &mut dyn Iterator<Item = VarId>, node: Option<usize>| {
        let mut set = Bits::new(count);
        for (var, index) in
            vars.flat_map(|var| places_of[var].clone().map(move |index| (var, index)))
        {
            let is_idle = |node| idle(var, storage.slots[places[index].slot].lingers, node, flow);
            set.set(index, places[index].stay != Stay::Short || !node.is_some_and(is_idle));
        }
        set
    };
    let mut conflicts = vec![Bits::new(count); count];
    let mut all_conflict = |written: &Bits, others: &Bits| {
        written.iter().for_each(|place| _ = conflicts[place].merge(others));
        others.iter().for_each(|place| _ = conflicts[place].merge(written));
    };
    let mut held = set(&mut parameters.iter().copied(), None);
    all_conflict(&held, &held);
    for exit in flow.exits.iter().filter(|exit| matches!(exit.to, Entry::Point(_))) {
        let state = set(&mut kept(exit, flow, body).into_iter(), Some(exit.node));
        all_conflict(&state, &state);
        held.merge(&state);
    }
    for (node, event) in flow.nodes.iter().map(|node| &node.event).enumerate() {
        let written = match event {
            Event::Define(var) => *var,
            Event::Use(site) if flow.sites[*site].how == How::Assign => flow.sites[*site].var,
            _ => continue,
        };
        if storage.index(written).is_some() {
            let written = set(&mut [written].into_iter(), None);
            for node in flow.beside(node) {
                let mut others =
                    flow.candidates(node).filter(|&var| present(var, node, flow, body));
                all_conflict(&written, &set(&mut others, Some(node)));
            }
        }
    }
    for &(taken, written) in &flow.apart {
        all_conflict(&set(&mut [taken].into_iter(), None), &set(&mut [written].into_iter(), None));
    }
    // A macro may assign at any time, and so the checked copy cannot say what that overwrites.
    let by_macro = flow.sites.iter().filter(|site| site.in_macro && site.how == How::Assign);
    let mut by_macro =
        by_macro.map(|site| site.var).filter(|&var| body.vars[var].kind == Kind::Named);
    all_conflict(
        &set(&mut by_macro, None),
        &set(&mut storage.slots.iter().map(|slot| slot.var), None),
    );
    flips::conflicts(&mut conflicts);
    (0..count)
        .for_each(|place| held.set(place, flips::decide(flips::Kind::Overlap, held.has(place))));
    for own in places_of.iter() {
        own.clone()
            .flat_map(|a| own.clone().map(move |b| (a, b)))
            .for_each(|(a, b)| conflicts[a].set(b, a == b));
    }
    let mut on_stack = Bits::new(count);
    (0..count).for_each(|place| on_stack.set(place, !held.has(place)));
    let planner = Planner { places, conflicts };
    [held, on_stack].map(|set| Region {
        together: Vec::new(),
        above: planner.groups(&set).into_iter().map(|group| planner.region(group, 0)).collect(),
    })
}

impl Planner {
    /// Splits a set into groups between which there is no conflict.
    fn groups(&self, set: &Bits) -> Vec<Bits> {
        let (mut left, mut groups) = (set.clone(), Vec::new());
        for first in set.iter() {
            if !left.has(first) {
                continue;
            }
            let (mut group, mut pending) = (Bits::new(self.places.len()), vec![first]);
            left.set(first, false);
            while let Some(place) = pending.pop() {
                group.set(place, true);
                for neighbour in self.conflicts[place].common(&left).iter() {
                    left.set(neighbour, false);
                    pending.push(neighbour);
                }
            }
            groups.push(group);
        }
        groups
    }

    fn region(&self, mut group: Bits, depth: usize) -> Region {
        let mut together = Vec::new();
        loop {
            let size = group.count();
            let mut by_conflicts: Vec<(usize, usize)> = group
                .iter()
                .map(|place| (self.conflicts[place].common(&group).count(), place))
                .collect();
            by_conflicts.sort_by_key(|&(conflicts, place)| (std::cmp::Reverse(conflicts), place));
            // A large group is taken apart in larger steps, so that the work stays near linear.
            let universal =
                by_conflicts.iter().take_while(|&&(conflicts, _)| conflicts == size).count();
            for &(_, place) in by_conflicts.iter().take(universal.max(1 + size / 64)) {
                together.push(self.places[place]);
                group.set(place, false);
            }
            let groups = self.groups(&group);
            let is_flat = |group: &Bits| {
                group.iter().all(|place| self.conflicts[place].common(group) == *group)
            };
            if groups.is_empty()
                || groups.len() > 1 && (depth < DEPTH || groups.iter().all(is_flat))
            {
                together.sort_by_key(|place| place.slot);
                return Region {
                    together,
                    above: groups.into_iter().map(|group| self.region(group, depth + 1)).collect(),
                };
            }
        }
    }
}

impl Region {
    /// Calls `visit` on each pair of places that may share bytes.
    pub fn overlaps(&self, visit: &mut impl FnMut(Place, Place)) -> Vec<Place> {
        let mut all: Vec<Place> = Vec::new();
        for region in &self.above {
            let own = region.overlaps(visit);
            own.iter().for_each(|&a| all.iter().for_each(|&b| visit(a, b)));
            all.extend(own);
        }
        all.extend(&self.together);
        all
    }
}
