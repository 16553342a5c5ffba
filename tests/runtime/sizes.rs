//! Sizes that must not regress. The workloads are those of `cargo bench --bench compare`.

#[path = "../../benches/compare/sizes.rs"]
mod workloads;

use workloads::{Kind, Size, mean_ratio, measure};

#[test]
fn only_a_macro_makes_a_machine_larger_than_the_future_of_rustc() {
    for Size { name, kind, rustc, machine } in measure() {
        let fits = machine <= rustc || kind == Kind::Macro;
        assert!(fits, "{name} takes {machine} bytes, and {rustc} with rustc");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn machines_are_smaller_on_average() {
    for (kind, ceiling) in [(Kind::Bloat, 0.60), (Kind::Everyday, 0.90)] {
        let mean = mean_ratio(&measure(), kind);
        assert!(mean <= ceiling, "{kind:?} machines take {mean:.2} of rustc's size");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn no_machine_grows() {
    let ceilings = std::collections::HashMap::from([
        ("big_argument", 2050),
        ("wrapper_tower", 518),
        ("borrowed_then_moved", 1032),
        ("copy_phases", 771),
        ("two_await_phases", 902),
        ("no_arguments", 2),
        ("no_await", 12),
        ("small_scalars", 12),
        ("mut_self_method", 24),
        ("string_local", 32),
        ("slice_loop", 32),
        ("retry_loop", 4),
        ("branch_buffers", 258),
        ("builder_chain", 48),
        ("question_mark", 40),
        ("three_deep", 40),
        ("match_awaited", 40),
        ("comparison", 56),
        ("nested_calls", 56),
        ("held_builder", 104),
        ("awaited_argument", 136),
        ("borrowed_builder", 64),
        ("scratch_buffer", 264),
        ("moved_into_block", 208),
        ("join", 256),
        ("join_variables", 480),
    ]);
    for Size { name, machine, .. } in measure() {
        let ceiling = ceilings[name];
        assert!(machine <= ceiling, "{name} takes {machine} bytes, and took {ceiling}");
    }
}
