//! Finds each state's arm in the formatted expansion.

use super::code::Mark;
use explicit_fsm_lowering::model::{Extent, Machine};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Arm, Pat};

pub fn marks(expansion: &str, machine: &Machine) -> Vec<Mark> {
    let mut finder = Finder { machine, marks: Vec::new() };
    if let Ok(mut file) = syn::parse_str(expansion) {
        finder.visit_file_mut(&mut file);
    }
    finder.marks
}

struct Finder<'a> {
    machine: &'a Machine,
    marks: Vec<Mark>,
}

impl Finder<'_> {
    /// The state that `Name::State { .. }` or `fsm::State(Name::State { .. })` matches.
    fn state(&self, pattern: &Pat) -> Option<usize> {
        let path = match pattern {
            Pat::TupleStruct(wrapper) => return self.state(wrapper.elems.first()?),
            Pat::Struct(pattern) => &pattern.path,
            Pat::Path(pattern) => &pattern.path,
            _ => return None,
        };
        let [name, variant] = path.segments.iter().collect::<Vec<_>>()[..] else { return None };
        let state = self.machine.states.iter().position(|state| variant.ident == state.name);
        state.filter(|_| name.ident == self.machine.enum_name)
    }
}

impl VisitMut for Finder<'_> {
    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        let Some(state) = self.state(&arm.pat) else { return visit_mut::visit_arm_mut(self, arm) };
        let (start, end) = (arm.pat.span().start(), arm.body.span().end());
        let extent = Extent { start: (start.line, start.column), end: (end.line, end.column) };
        self.marks.push(Mark { extent, class: "arm", state });
    }
}
