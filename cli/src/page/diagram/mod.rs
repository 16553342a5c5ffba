//! The state diagram as inline SVG: `plan` says what is drawn, `layout` where, and `draw` writes it.

mod draw;
mod layout;
mod plan;

use explicit_fsm_lowering::model::Machine;

/// The time that the layout takes grows with the square of each of these.
const MOST_AWAIT_POINTS: usize = 500;
const MOST_STATES_PASSED: usize = 5000;

pub fn svg(machine: &Machine) -> Result<String, String> {
    if machine.states.iter().filter(|state| state.awaits.is_some()).count() > MOST_AWAIT_POINTS {
        return Err(format!(
            "it is over the limit of {MOST_AWAIT_POINTS} await points; `cargo fsm graph` has none"
        ));
    }
    let plan = plan::plan(machine);
    let onward = plan.arrows.iter().filter(|arrow| plan.nodes[arrow.to].state != plan.done);
    let passed: usize = onward.map(|arrow| arrow.from.abs_diff(arrow.to)).sum();
    if passed > MOST_STATES_PASSED {
        return Err(format!(
            "its edges pass {passed} states in all, over the limit of {MOST_STATES_PASSED}; \
             `cargo fsm graph` has no limit"
        ));
    }
    let layout = layout::layout(&plan).ok_or("the layout lost a state or an edge")?;
    Ok(draw::svg(&plan, &layout))
}
