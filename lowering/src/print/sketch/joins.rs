//! Puts the code that a jump leads to in the place of the jump, where it is short or has no other.
//!
//! ```text
//! 'exit: { if done { break 'exit; } goto Loop; } goto End;   =>   if done { goto End; } goto Loop;
//! ```

use super::Draft;
use crate::ir::graph::code;
use crate::ir::graph::text::is_made_up;
use crate::ir::ids::StateId;
use crate::ir::marks;
use quote::ToTokens;
use syn::{Expr, ExprBreak, Stmt};

/// The most statements that are repeated, and the most that the repetitions add.
const SHORT: usize = 4;
const MOST_ADDED: usize = 12;
/// So many characters of one statement count as another.
const LINE: usize = 160;

pub fn inline(draft: &mut Draft) {
    let first_join = draft.graph.waiting().len();
    let states = &mut draft.graph.states;
    states.iter_mut().for_each(|state| unlabel(&mut state.body));
    // By state, the states that may jump to it.
    let mut callers = states.map(|_| Vec::new());
    for id in states.ids() {
        targets(&mut states[id].body).into_iter().for_each(|target| callers[target].push(id));
    }
    let mut joins: Vec<StateId> = states.ids().skip(first_join).collect();
    joins.sort_by_key(|&join| std::cmp::Reverse(states[join].position));
    for join in joins {
        let mut from = std::mem::take(&mut callers[join]);
        from.sort_unstable();
        from.dedup();
        from.retain(|&state| draft.fields[state].is_some());
        let is_to_join = |jump: &ExprBreak| code::target(jump) == Some(join);
        let uses: usize = from.iter().map(|&id| count(&mut states[id].body, is_to_join)).sum();
        if from.contains(&join) || !may_repeat(&mut states[join].body, uses) {
            continue;
        }
        let mut body = std::mem::take(&mut states[join].body);
        draft.fields[join] = None;
        from.iter().for_each(|&id| replace(&mut states[id].body, is_to_join, &body));
        targets(&mut body).into_iter().for_each(|target| callers[target].extend(&from));
    }
}

fn targets(stmts: &mut Vec<Stmt>) -> Vec<StateId> {
    let mut found = Vec::new();
    code::each_list(stmts, &mut |list| {
        found.extend(list.iter().filter_map(code::jump_of).filter_map(code::target));
    });
    found
}

pub fn has_goto(stmt: &mut Stmt) -> bool {
    let is_goto = |expr: &Expr| matches!(expr, Expr::Break(jump) if code::target(jump).is_some());
    marks::any(|finder| finder.visit_stmt_mut(stmt), is_goto)
}

fn count(stmts: &mut Vec<Stmt>, is_meant: impl Fn(&ExprBreak) -> bool) -> usize {
    let mut count = 0;
    code::each_list(stmts, &mut |list| {
        count += list.iter().filter_map(code::jump_of).filter(|jump| is_meant(jump)).count();
    });
    count
}

fn replace(stmts: &mut Vec<Stmt>, is_meant: impl Fn(&ExprBreak) -> bool, with: &[Stmt]) {
    code::each_list(stmts, &mut |list| {
        if let Some(at) = list.iter().position(|s| code::jump_of(s).is_some_and(&is_meant)) {
            list.splice(at.., with.iter().cloned());
        }
    });
}

pub fn is_short(stmts: &mut Vec<Stmt>) -> bool {
    size(stmts) <= SHORT
}

fn size(stmts: &mut Vec<Stmt>) -> usize {
    let mut size = 0;
    code::each_list(stmts, &mut |list| {
        size += list.iter().filter(|stmt| code::ended(stmt).is_none()).count();
    });
    // Each branch of a `select!` has a line.
    code::descend(stmts, &mut |part| {
        if let Expr::Call(call) = part {
            size +=
                2 * call.args.iter().filter(|argument| matches!(argument, Expr::Let(_))).count();
        }
        true
    });
    let length: usize = stmts.iter().map(|stmt| stmt.to_token_stream().to_string().len()).sum();
    size.max(length / LINE)
}

fn may_repeat(stmts: &mut Vec<Stmt>, uses: usize) -> bool {
    uses <= 1 || is_short(stmts) && size(stmts).saturating_sub(1) * (uses - 1) <= MOST_ADDED
}

/// Removes the labelled blocks that the lowering made, where their jumps can do without them.
fn unlabel(list: &mut Vec<Stmt>) {
    let mut index = 0;
    while index < list.len() {
        let Stmt::Expr(Expr::Block(syn::ExprBlock { label: Some(label), block, .. }), _) =
            &mut list[index]
        else {
            branches(&mut list[index]).into_iter().for_each(unlabel);
            index += 1;
            continue;
        };
        if !is_made_up(label.name.apostrophe) {
            index += 1;
            continue;
        }
        let (label, mut body) = (label.name.clone(), std::mem::take(&mut block.stmts));
        let is_exit = |jump: &ExprBreak| jump.label.as_ref() == Some(&label);
        let mut rest = list.split_off(index + 1);
        list.pop();
        drop_last_jumps(&mut body, &is_exit);
        let (jumps, falls) = (count(&mut body, is_exit), !code::diverges(&body));
        if jumps == 0 || code::diverges(&rest) && may_repeat(&mut rest, jumps + usize::from(falls))
        {
            replace(&mut body, is_exit, &rest);
            list.append(&mut body);
            list.extend(rest.into_iter().filter(|_| falls));
        } else {
            unlabel(&mut body);
            list.push(code::labelled(label, body));
            list.extend(rest);
            index += 1;
        }
    }
}

/// Removes the jumps to the end of a list that are the last thing it does.
fn drop_last_jumps(list: &mut Vec<Stmt>, is_exit: &impl Fn(&ExprBreak) -> bool) {
    let Some(last) = list.last_mut() else { return };
    if code::jump_of(last).is_some_and(is_exit) {
        list.pop();
    } else {
        branches(last).into_iter().for_each(|branch| drop_last_jumps(branch, is_exit));
    }
}

/// The lists among which a statement chooses, and after which it ends.
pub fn branches(stmt: &mut Stmt) -> Vec<&mut Vec<Stmt>> {
    fn of(expr: &mut Expr) -> Vec<&mut Vec<Stmt>> {
        match expr {
            Expr::Block(e) => vec![&mut e.block.stmts],
            Expr::If(e) => {
                let others = e.else_branch.iter_mut().flat_map(|(_, other)| of(other));
                [&mut e.then_branch.stmts].into_iter().chain(others).collect()
            }
            Expr::Match(e) => e.arms.iter_mut().flat_map(|arm| of(&mut arm.body)).collect(),
            _ => Vec::new(),
        }
    }
    if let Stmt::Expr(expr, _) = stmt { of(expr) } else { Vec::new() }
}
