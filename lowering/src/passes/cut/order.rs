//! Tells which statements may be type-checked out of their turn.
//!
//! rustc infers types in the order of the text, and the arms stand in the order of their starts. So code
//! that stays in an earlier arm is typed before the rest of a branch that awaits. That changes nothing
//! only if it shares no open type with that branch.

use crate::ir::body::Body;
use crate::ir::marks::{self, Mark};
use crate::ir::{Dest, Stmt};
use syn::Expr;

/// Whether statements may learn or settle anything of a type that other code infers.
pub fn share_types(stmts: &mut [Stmt], body: &Body) -> bool {
    stmts.iter_mut().any(|stmt| {
        let shares = match stmt {
            Stmt::Tail(Dest::Var(var), Some(_)) => body.vars[*var].open,
            Stmt::Tail(Dest::Return, Some(_)) => body.is_output_open,
            Stmt::TypeOnly(_) => true,
            _ => false,
        };
        let (exprs, lists) = stmt.parts();
        shares
            || exprs.into_iter().any(|expr| names_open_type(expr, body))
            || lists.into_iter().any(|list| share_types(list, body))
    })
}

fn names_open_type(expr: &mut Expr, body: &Body) -> bool {
    let mut found = false;
    marks::descend(expr, &mut |part| {
        found |= match Mark::of(part) {
            Some(Mark::Var(var) | Mark::Operand(var)) => body.vars[var].open,
            Some(Mark::Typed(_) | Mark::TypeOnly(_) | Mark::Type(_)) => true,
            // It may return, or name a variable that is not in its input.
            Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) => !body.is_confirmed(id),
            _ => body.is_output_open && matches!(part, Expr::Return(_) | Expr::Try(_)),
        };
        !found
    });
    found
}
