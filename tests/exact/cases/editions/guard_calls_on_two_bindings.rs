// A guard that awaits calls methods on two of its bindings.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    match Some((String::new(), String::new())) {
        Some((a, b)) if b.is_empty() && step("k", a.is_empty()).await => record(a),
        _ => {}
    }
}

fn main() {
    drive(run)
}
