//! Statements whose meaning hangs on a `cfg`, a coercion, an edition or the order of operands.

use super::scope::Use;
use super::{Generator, Ty::*};

impl Generator {
    pub(super) fn spelling(&mut self) -> String {
        match self.below(7) {
            0 => {
                let off = self.pick(&["cfg(any())", "cfg_attr(all(), cfg(any()))"]);
                let (declaration, kept) = self.supply(Noisy, Use::Move);
                format!("{declaration}#[{off}] let _gone = drop({}); {}", kept.text, self.pause())
            }
            1 => {
                let block = self.scoped(|g| g.block(None));
                format!("{{ #![cfg(all())] {block} }}")
            }
            2 => {
                let block = self.path(|g| g.block(None)).0;
                format!("{{ #![cfg(any())] {block} }} {}", self.pause())
            }
            3 => {
                let [yes, no] = self.either(|g, index| {
                    let value = g.value([Noisy, Pair][index]);
                    format!("Box::new({})", g.awaited(&value))
                });
                match self.below(2) {
                    0 => format!("describe(if flip() {{ {yes} }} else {{ {no} }});"),
                    _ => format!("describe(match flip() {{ true => {yes}, false => {no} }});"),
                }
            }
            4 => {
                let (declaration, list) = self.supply(List, Use::Share);
                format!("{declaration}event((*{}).len()); {}", list.text, self.pause())
            }
            5 => {
                let (declaration, array) = self.supply(Array, Use::Change);
                let id = self.id();
                let argument = self.awaited("1");
                format!("{declaration}{}[eval(\"{id}\", 1)].grow({argument});", array.text)
            }
            _ => {
                let (declaration, list) = self.supply(List, Use::Share);
                format!("{declaration}*{} += {}.len();", self.awaited("kept(0usize)"), list.text)
            }
        }
    }

    /// A statement whose temporary drops at another time from edition 2024 on.
    pub(super) fn edition_dependent(&mut self) -> String {
        let (id, wait) = (self.id(), self.awaited("0"));
        if self.one_in(3) {
            let otherwise = self.optional(|g| g.block(None));
            return format!("if let 0 = noisy({id}).weigh({wait}) {{}} else {otherwise};");
        }
        let block = self.scoped(|g| format!("{{ {} noisy({id}).weigh({wait}) }}", g.statements(1)));
        format!("first({block}, {});", self.leaf(Noisy))
    }
}
