//! Ends the binding that lets a format string find a held value. Left alone, it would last to the end
//! of its block in the checked copy, and to the end of its arm in the step function.

use crate::ir::Stmt;
use crate::ir::body::{Body, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, guarded};
use crate::syntax::tokens::unraw;
use syn::Pat;

pub fn unshow(stmts: &mut Vec<Stmt>, body: &Body) {
    for index in (0..stmts.len()).rev() {
        let (exprs, lists) = stmts[index].parts();
        lists.into_iter().for_each(|list| unshow(list, body));
        let mut shown = Vec::new();
        exprs.into_iter().for_each(|expr| {
            marks::descend(expr, &mut |part| {
                let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(part) else {
                    return true;
                };
                for (argument, role) in marks::inside(part).into_iter().zip(&body.macros[id].roles)
                {
                    if let (Role::Shown, Some(Mark::Var(var))) = (role, Mark::of(argument)) {
                        shown.push(var);
                    }
                }
                true
            })
        });
        match &mut stmts[index] {
            Stmt::Match { arms, .. } => arms.iter_mut().for_each(|arm| {
                insert(&mut arm.body, 0, &unbound(&shown, guarded(&mut arm.pat).0, body))
            }),
            other => other.parts().1.into_iter().for_each(|list| insert(list, 0, &shown)),
        }
        match &mut stmts[index] {
            Stmt::Tail(..) => continue,
            Stmt::Let { pat, .. } => shown = unbound(&shown, pat, body),
            _ => {}
        }
        insert(stmts, index + 1, &shown);
    }
}

/// The variables whose names a pattern does not take.
pub fn unbound(vars: &[VarId], pat: &mut Pat, body: &Body) -> Vec<VarId> {
    let name = |var: VarId| {
        let declared = &body.vars[var];
        (unraw(&declared.ident), body.options.namespace_at(declared.origin))
    };
    let taken = Vec::from_iter(bindings(pat).iter().map(|binding| name(binding.var)));
    vars.iter().copied().filter(|&var| !taken.contains(&name(var))).collect()
}

/// The end of a statement's temporaries stays next to it.
fn insert(stmts: &mut Vec<Stmt>, at: usize, vars: &[VarId]) {
    let at = at + stmts[at..].iter().take_while(|stmt| matches!(stmt, Stmt::End(..))).count();
    stmts.splice(at..at, vars.iter().copied().map(Stmt::Unshow));
}
