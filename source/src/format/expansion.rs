//! Lays out an expansion, and notes where the arm of each state lies.

use super::fold::fold;
use super::listing::Listing;
use super::print;
use super::stand_in::StandIns;
use explicit_fsm_lowering::model::Expansion;
use syn::visit_mut::{self, VisitMut};
use syn::{Arm, Pat, parse_quote};

/// The attribute that marks an arm while it is printed.
const ARM: &str = "#[__arm = ";

/// Unless `all` is asked for, what only rustc needs to read is folded.
pub fn expansion(expansion: &Expansion, all: bool) -> syn::Result<Listing> {
    let mut stand_ins = StandIns::apart_from(&expansion.tokens.to_string());
    let mut file: syn::File = syn::parse2(expansion.tokens.clone())?;
    if let ([syn::Item::Fn(function)], false) = (&mut file.items[..], all) {
        fold(&mut function.block, &mut stand_ins, |stmt| {
            let mut marker = Marker(expansion, false);
            marker.visit_stmt_mut(&mut stmt.clone());
            marker.1
        });
    }
    Marker(expansion, false).visit_file_mut(&mut file);
    let mut out = Listing::default();
    // The state, the first line and the indentation of the arm being written.
    let mut open: Option<(usize, usize, usize)> = None;
    for line in print(file, &mut stand_ins).lines() {
        let (code, indent) = (line.trim_start(), line.len() - line.trim_start().len());
        let state = code.strip_prefix(ARM).and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        let is_past = |&mut (_, first, own): &mut (usize, usize, usize)| {
            let goes_on = indent > own || indent == own && code.starts_with(['}', ')', '|']);
            out.lines >= first && !goes_on
        };
        out.arms.extend(open.take_if(is_past).map(|(state, first, _)| (state, first..=out.lines)));
        match state {
            Some(state) => open = Some((state, out.lines + 1, indent)),
            None => out.add(0, line),
        }
    }
    Ok(out)
}

/// Marks the arms, and notes whether it has met one.
struct Marker<'a>(&'a Expansion, bool);

impl Marker<'_> {
    /// The state that `Name::State { .. }` or `Wrapper(Name::State { .. })` matches.
    fn state(&self, pattern: &Pat) -> Option<usize> {
        let path = match pattern {
            Pat::TupleStruct(wrapper) => return self.state(wrapper.elems.first()?),
            Pat::Struct(pattern) => &pattern.path,
            Pat::Path(pattern) => &pattern.path,
            _ => return None,
        };
        let [name, variant] = path.segments.iter().collect::<Vec<_>>()[..] else { return None };
        let state = self.0.variants.iter().position(|state| variant.ident == state);
        state.filter(|_| name.ident == self.0.enum_name)
    }
}

impl VisitMut for Marker<'_> {
    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        match self.state(&arm.pat).map(proc_macro2::Literal::usize_unsuffixed) {
            Some(state) => {
                arm.attrs.push(parse_quote!(#[__arm = #state]));
                self.1 = true;
            }
            None => visit_mut::visit_arm_mut(self, arm),
        }
    }
}
