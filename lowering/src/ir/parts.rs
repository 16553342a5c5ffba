//! Finds again the parts that a pattern moved, by tests that nothing can have changed since.
//!
//! A pattern may also test what it leaves, or what lies behind a reference. Only the variants on the
//! way to a moved part are sure to stay. So each alternative of the pattern has a drop flag for each
//! group of names that lie side by side, and only the groups that moved are matched again.
//!
//! ```text
//! (Open(id), Close(text))   =>   (Open(id), _) if `id` moved, (_, Close(text)) if `text` did
//! ```

use crate::ir::ids::VarId;
use crate::ir::marks::wildcard;
use crate::ir::patterns::{may_move, parts, unbind, untyped, var_of};
use syn::Pat;

/// Each set of groups is matched by a pattern of its own, and these bound their number.
const ALTERNATIVES: usize = 64;
const GROUPS: usize = 6;

/// One way in which a pattern can match.
#[derive(Clone)]
pub struct Alternative {
    pub pat: Pat,
    /// The names that may move. Those of one group either all lie in the value, or none does.
    pub groups: Vec<Vec<VarId>>,
}

/// `None` if the pattern is past the limits.
pub fn alternatives(pat: &Pat) -> Option<Vec<Alternative>> {
    let (mut pending, mut all) = (vec![untyped(&mut pat.clone()).clone()], Vec::new());
    while let Some(mut pat) = pending.pop() {
        match first_choice(&mut pat).map(|choice| parts(choice).len()) {
            Some(cases) => pending.extend((0..cases).rev().map(|case| chosen(&pat, case))),
            None => {
                let mut groups = Vec::new();
                group(vec![&mut pat], &mut groups);
                all.push(Alternative { pat, groups });
            }
        }
        if all.len() > ALTERNATIVES || all.last().is_some_and(|last| last.groups.len() > GROUPS) {
            return None;
        }
    }
    Some(all)
}

/// The first `|` that decides which part a name takes.
fn first_choice(pat: &mut Pat) -> Option<&mut Pat> {
    if matches!(pat, Pat::Or(_)) {
        return may_move(pat).then_some(pat);
    }
    parts(pat).into_iter().find_map(first_choice)
}

fn chosen(pat: &Pat, case: usize) -> Pat {
    let mut pat = pat.clone();
    if let Some(choice) = first_choice(&mut pat) {
        *choice = parts(choice).swap_remove(case).clone();
    }
    pat
}

fn group(siblings: Vec<&mut Pat>, groups: &mut Vec<Vec<VarId>>) {
    let mut own = Vec::new();
    for pat in siblings {
        match pat {
            Pat::Ident(name) if name.by_ref.is_none() => own.extend(var_of(name)),
            Pat::Reference(_) => {}
            _ => group(parts(pat), groups),
        }
    }
    groups.extend((!own.is_empty()).then_some(own));
}

impl Alternative {
    /// Each set of groups, larger ones first, with a pattern that moves just those.
    pub fn replays(&self) -> Vec<(Vec<usize>, Pat)> {
        let mut sets: Vec<usize> = (1..1 << self.groups.len()).collect();
        sets.sort_by_key(|set| set.count_zeros());
        let replay = |set: usize| {
            let members: Vec<usize> =
                (0..self.groups.len()).filter(|group| set >> group & 1 == 1).collect();
            let moves = |var| members.iter().any(|&group| self.groups[group].contains(&var));
            let mut pat = self.pat.clone();
            unbind(&mut pat, &|name| !var_of(name).is_some_and(moves));

            prune(&mut pat);
            (members, pat)
        };
        sets.into_iter().map(replay).collect()
    }
}

/// Removes each test that does not lie on the way to a name.
fn prune(pat: &mut Pat) {
    if may_move(pat) {
        parts(pat).into_iter().for_each(prune);
    } else if !matches!(pat, Pat::Rest(_)) {
        *pat = wildcard();
    }
}
