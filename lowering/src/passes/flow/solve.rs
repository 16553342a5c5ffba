//! Solves liveness backwards over the graph, and then the facts forwards.

use super::{Event, Fact, Flow, How, Part, Site, Taker};
use crate::ir::body::Body;
use crate::ir::ids::{Table, VarId};
use crate::ir::parts::alternatives;
use crate::ir::patterns::bindings;
use crate::ir::places::{Step, overlap};
use crate::syntax::bits::Bits;
use crate::syntax::flips;
use std::collections::HashSet;

/// Something that a use may move.
#[derive(Clone, PartialEq)]
struct Movable {
    path: Vec<Step>,
    /// Whether a pattern or `..base` takes from within it.
    within: bool,
}

fn movable(site: &Site) -> Option<Movable> {
    let within = match site.how {
        How::Move | How::Call | How::Bind => false,
        How::MatchAll | How::MatchParts | How::Update => true,
        _ => return None,
    };
    site.node.map(|_| Movable { path: site.path.clone(), within })
}

fn takes_part(site: &Site) -> bool {
    site.last && (!site.path.is_empty() || matches!(site.how, How::MatchParts | How::Update))
}

impl Flow {
    pub(super) fn solve(&mut self, parameters: &[VarId], body: &mut Body) {
        self.find_last_uses();
        // What is left of a partly moved value is dropped elsewhere, which would break a pin.
        let pins = body.names.has("new_unchecked");
        for site in self.sites.iter_mut().filter(|site| pins && takes_part(site)) {
            site.last = false;
        }
        self.keep_parts_that_are_replaced();
        self.keep_receivers_that_are_mentioned();
        self.number_parts(body);
        self.find_facts(parameters);
        self.refuse_replacing_a_gap(body);
        for site in &self.sites {
            let Some((part, node)) = site.part.zip(site.node).filter(|_| site.how != How::Assign)
            else {
                continue;
            };
            let gone: Vec<usize> = self
                .parts_of(site.var)
                .filter(|&other| self.facts[node].has(self.part_bit(other)))
                .collect();
            self.parts[part].after.extend(gone);
        }
        for (operands, may_repeat) in &self.unordered {
            let taken = operands.iter().enumerate().flat_map(|(operand, uses)| {
                let takers = self.sites[uses.clone()].iter().filter(|site| site.last);
                takers.filter_map(move |site| Some((operand, site.part?)))
            });
            let taken = Vec::from_iter(taken);
            for &(operand, part) in &taken {
                let others = taken.iter().filter(|other| *may_repeat || other.0 != operand);
                self.parts[part].after.extend(others.map(|other| other.1));
            }
        }
    }

    /// Liveness has a bit for each variable, set while anything uses it later, and one for each
    /// movable, set while a later use shows that it is still there.
    fn find_last_uses(&mut self) {
        let mut movables: Table<VarId, Vec<(Movable, usize)>> =
            (0..self.vars).map(|_| Vec::new()).collect();
        let mut bits = self.vars;
        for site in &self.sites {
            if let Some(new) =
                movable(site).filter(|new| movables[site.var].iter().all(|(known, _)| known != new))
            {
                movables[site.var].push((new, bits));
                bits += 1;
            }
        }
        let forget = |live: &mut Bits, var: VarId| {
            live.set(var.0, false);
            movables[var].iter().for_each(|&(_, bit)| live.set(bit, false));
        };
        let after = |live: &[Bits], node: usize| {
            let mut all = Bits::new(bits);
            self.nodes[node].next.iter().for_each(|&next| _ = all.merge(&live[next]));
            all
        };
        let mut live = vec![Bits::new(bits); self.nodes.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, node) in self.nodes.iter().enumerate().rev() {
                let mut here = after(&live, index);
                match &node.event {
                    Event::Nothing | Event::AnyOf(_) => {}
                    // A use on such a path keeps a variable's room, and does not show that it is still there.
                    Event::Unlikely => (self.vars..bits).for_each(|bit| here.set(bit, false)),
                    Event::Find(var) => here.set(var.0, true),
                    Event::Define(var) => forget(&mut here, *var),
                    Event::Leave(vars) => vars.iter().for_each(|&var| forget(&mut here, var)),
                    Event::Use(site) => {
                        let Site { var, path, how, .. } = &self.sites[*site];
                        here.set(var.0, true);
                        for (Movable { path: moved, within }, bit) in &movables[*var] {
                            match how {
                                How::Assign if moved == path && !within => here.set(*bit, false),
                                // Nothing could drop the rest of what this assignment replaces.
                                How::Assign if overlap(moved, path) => here.set(*bit, true),
                                How::Move | How::Call | How::Bind | How::Borrow | How::Look
                                    if moved.starts_with(path) =>
                                {
                                    here.set(*bit, true)
                                }
                                _ => {}
                            }
                        }
                        if *how == How::Assign && path.is_empty() {
                            forget(&mut here, *var);
                        }
                    }
                }
                changed |= live[index].merge(&here);
            }
        }
        let mut verdicts = Vec::new();
        for (index, site) in self.sites.iter().enumerate() {
            let Some((own, node)) = movable(site).zip(site.node) else { continue };
            let later = after(&live, node);
            let needed =
                movables[site.var].iter().any(|(known, bit)| *known == own && later.has(*bit));
            // A call takes a `Box` where rustc takes only its contents, which can be assigned again.
            // A macro may assign to anything.
            let refills = |other: &Site| {
                other.var == site.var
                    && (other.in_macro || other.how == How::Assign && !other.path.is_empty())
            };
            let may_move =
                site.how == How::Bind && site.path.is_empty() && !self.sites.iter().any(refills);
            // What follows it in the graph need not be all that does.
            let used_again = later.has(site.var.0)
                || site.how == How::MatchAll
                    && (site.in_macro || self.uses_beside(index).next().is_some());
            verdicts.push((index, !needed || may_move, used_again));
        }
        for (index, last, used_again) in verdicts {
            let site = &mut self.sites[index];
            site.last = flips::decide(flips::Kind::LastUse, last);
            if site.how == How::Move
                && site.doubtful
                && !last
                && site.taker.is_none()
                && site.in_macro
            {
                site.how = How::Borrow;
            }
            if site.how == How::MatchAll && used_again {
                site.how = How::MatchParts;
            }
        }
        self.live = live;
    }

    /// Liveness misses an assignment that replaces more, or less, than a use has moved, if both lie in
    /// the input of a macro or the way between them is unlikely.
    fn keep_parts_that_are_replaced(&mut self) {
        let assignments = self.sites.iter().filter(|site| site.how == How::Assign);
        let assignments = Vec::from_iter(assignments.filter(|site| !site.path.is_empty()));
        let is_replaced = |site: &Site, moved: Movable| {
            let refilled = if moved.within { &[] } else { &moved.path[..] };
            let clashes = assignments.iter().filter(|other| {
                other.var == site.var && other.path != refilled && overlap(&other.path, &moved.path)
            });
            let goals = HashSet::from_iter(clashes.clone().filter_map(|other| other.node));
            let ends = |event: &Event| self.renews(event, site.var, refilled);
            site.in_macro && clashes.clone().any(|other| other.in_macro)
                || takes_part(site)
                    && !goals.is_empty()
                    && site.node.is_some_and(|node| self.leads_to(node, &goals, ends))
        };
        let replaced = self
            .sites
            .iter()
            .map(|site| movable(site).is_some_and(|moved| is_replaced(site, moved)));
        for (index, is_replaced) in Vec::from_iter(replaced).into_iter().enumerate() {
            self.sites[index].last &= !is_replaced;
        }
    }

    /// A call takes a `Box` where rustc takes only its contents. A pattern that looks at nothing, as in
    /// `let _ = x.a`, may still load a pointer from that box.
    fn keep_receivers_that_are_mentioned(&mut self) {
        let binds_nothing = |site: &&Site| match &site.taker {
            Some(Taker::Pattern(pat)) => {
                !site.path.is_empty() && bindings(&mut pat.clone()).is_empty()
            }
            _ => false,
        };
        let mentions = Vec::from_iter(self.sites.iter().filter(binds_nothing));
        let is_mentioned = |call: &Site| {
            let goals = mentions.iter().filter(|site| {
                site.var == call.var
                    && site.path.strip_prefix(&call.path[..]).is_some_and(|steps| !steps.is_empty())
            });
            let goals = HashSet::from_iter(goals.filter_map(|site| site.node));
            let ends = |event: &Event| self.renews(event, call.var, &call.path);
            matches!(call.how, How::Call | How::Bind)
                && !goals.is_empty()
                && call.node.is_some_and(|node| self.leads_to(node, &goals, ends))
        };
        let mentioned = Vec::from_iter(self.sites.iter().map(is_mentioned));
        for (site, is_mentioned) in self.sites.iter_mut().zip(mentioned) {
            site.last &= !is_mentioned;
        }
    }

    /// Whether an event ends the scope of a variable, or assigns to it or to this path in it.
    fn renews(&self, event: &Event, var: VarId, path: &[Step]) -> bool {
        match *event {
            Event::Use(site) => {
                let site = &self.sites[site];
                (site.var, site.how) == (var, How::Assign)
                    && (site.path.is_empty() || site.path == path)
            }
            Event::Leave(ref vars) => vars.contains(&var),
            _ => false,
        }
    }

    /// An assignment to a field drops the old one whole. Only the facts see each way in which it may lack a part.
    fn refuse_replacing_a_gap(&self, body: &mut Body) {
        for site in
            self.sites.iter().filter(|site| site.how == How::Assign && !site.path.is_empty())
        {
            let is_gap = |part: usize| {
                site.part != Some(part)
                    && overlap(&self.sites[self.parts[part].site].path, &site.path)
                    && site.node.is_some_and(|node| self.facts[node].has(self.part_bit(part)))
            };
            if self.parts_of(site.var).any(is_gap) {
                let message = "#[explicit_fsm] cannot assign to this field, as a part of it may have been moved: take that part with `mem::take`, or assign the whole variable";
                body.refuse(site.span, message);
            }
        }
    }

    fn number_parts(&mut self, body: &mut Body) {
        let mut takers: Vec<usize> = (0..self.sites.len()).collect();
        takers
            .retain(|&site| flips::decide(flips::Kind::PartialMove, takes_part(&self.sites[site])));
        // The flags of one variable lie together.
        takers.sort_by_key(|&site| self.sites[site].var);
        let whole_field =
            |site: &Site| matches!(site.how, How::Move | How::Call | How::Bind | How::Assign);
        let same = |this: &Self, site: usize| {
            let site = &this.sites[site];
            let is_same = |first: &Site| {
                first.var == site.var
                    && first.path == site.path
                    && whole_field(first)
                    && whole_field(site)
            };
            this.parts.iter().position(|part| is_same(&this.sites[part.site]))
        };
        for site in takers {
            let part = same(self, site).unwrap_or_else(|| {
                let Site { var, span, taker, .. } = &self.sites[site];
                let alternatives = match taker {
                    Some(Taker::Pattern(pat)) => alternatives(pat).unwrap_or_else(|| {
                        body.refuse(*span, "#[explicit_fsm] cannot let so large a pattern move parts of a held value: match the parts one after another");
                        Vec::new()
                    }),
                    _ => Vec::new(),
                };
                let first = self.part_flags();
                let groups: usize = alternatives.iter().map(|each| each.groups.len()).sum();
                let flags = first..first + groups.max(1);
                self.parts.push(Part { var: *var, site, after: Vec::new(), flags, alternatives });
                self.parts.len() - 1
            });
            self.sites[site].part = Some(part);
        }
        for site in 0..self.sites.len() {
            if self.sites[site].how == How::Assign && self.sites[site].node.is_some() {
                self.sites[site].part = same(self, site);
            }
        }
    }

    fn find_facts(&mut self, parameters: &[VarId]) {
        let reached = self.part_bit(self.parts.len());
        let mut facts = vec![Bits::new(reached + 1); self.nodes.len()];
        facts[0].set(reached, true);
        parameters.iter().for_each(|&var| self.fill(&mut facts[0], var, true));
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, node) in self.nodes.iter().enumerate() {
                let mut here = facts[index].clone();
                self.apply(&node.event, &mut here);
                for &next in &node.next {
                    changed |= facts[next].merge(&here) && next <= index;
                }
            }
        }
        // All that comes before a part of unordered code may be skipped, or run later.
        for nodes in &self.unordered_nodes {
            let first = facts[nodes.start].clone();
            facts[nodes.clone()].iter_mut().for_each(|here| _ = here.merge(&first));
        }
        self.facts = facts;
    }

    fn fill(&self, facts: &mut Bits, var: VarId, full: bool) {
        facts.set(self.bit(Fact::Full, var), full);
        facts.set(self.bit(Fact::Uncalled, var), full);
        facts.set(self.bit(Fact::Empty, var), !full);
        self.parts_of(var).for_each(|part| facts.set(self.part_bit(part), false));
    }

    fn apply(&self, event: &Event, facts: &mut Bits) {
        let site = match event {
            Event::Nothing | Event::Unlikely | Event::Find(_) => return,
            Event::Define(var) => return self.fill(facts, *var, true),
            Event::Leave(vars) => {
                for &var in vars {
                    self.fill(facts, var, false);
                    facts.set(self.bit(Fact::Borrowed, var), false);
                    facts.set(self.bit(Fact::Seen, var), false);
                }
                return;
            }
            Event::AnyOf(sites) => {
                for site in sites.clone().filter(|&site| self.sites[site].node.is_some()) {
                    let mut after = facts.clone();
                    self.apply(&Event::Use(site), &mut after);
                    facts.merge(&after);
                }
                return;
            }
            Event::Use(site) => &self.sites[*site],
        };
        let var = site.var;
        match site.how {
            How::Borrow | How::Lend | How::Call | How::Bind => {
                facts.set(self.bit(Fact::Borrowed, var), true)
            }
            How::Look => facts.set(self.bit(Fact::Seen, var), true),
            How::Move | How::Assign | How::MatchParts | How::Read if site.may_deref => {
                facts.set(self.bit(Fact::Seen, var), true)
            }
            _ if site.may_hide_borrow() => facts.set(self.bit(Fact::Seen, var), true),
            _ => {}
        }
        match (site.how, site.part) {
            (How::Assign, _) if site.path.is_empty() => self.fill(facts, var, true),
            (how, Some(part)) => facts.set(self.part_bit(part), how != How::Assign),
            (How::Move | How::MatchAll, None) if site.last => self.fill(facts, var, false),
            (How::Call | How::Bind, None) if site.last => {
                facts.set(self.bit(Fact::Empty, var), true);
                facts.set(self.bit(Fact::Uncalled, var), false);
            }
            _ => {}
        }
    }
}
