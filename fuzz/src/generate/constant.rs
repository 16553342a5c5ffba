//! Borrowed constants that rustc makes static. `remember` reads them after the future has gone.

use super::{Generator, Topic};

impl Generator {
    pub(super) fn promotion(&mut self) -> String {
        let borrow = format!("&{}", self.constant());
        match self.below(5) {
            0 | 1 if self.context.awaits => format!("install({borrow}).await;"),
            2 => format!("remember({});", self.awaited(&borrow)),
            3 => format!("remember(first({borrow}, {}));", self.awaited("0")),
            _ => {
                let name = format!("constant{}", self.id());
                format!("let {name} = {borrow}; {} remember({name});", self.statements(1))
            }
        }
    }

    fn constant(&mut self) -> String {
        let [a, b] = [(); 2].map(|()| self.constant_number(2));
        match self.below(16) {
            0 | 1 => format!("({a})"),
            2 | 3 => format!("({a}, {b})"),
            4 | 5 => format!("[{a}, {b}]"),
            6 => format!("[{a}; 2]"),
            7 => format!("Point {{ x: {a}, ..ORIGIN }}"),
            8 => format!("Some(Point {{ y: {a}, x: {b} }})"),
            _ => format!("Point {{ x: {a}, y: {b} }}"),
        }
    }

    fn constant_number(&mut self, depth: usize) -> String {
        if depth == 0 || self.one_in(3) {
            if self.has(Topic::Generics) && !self.one_in(3) {
                return self.pick(&["LENGTH", "Param::SIZE", "<Param as Data>::SIZE"]).to_owned();
            }
            let leaves = ["3usize", "LIMIT", "prelude::LIMIT", "ORIGIN.y", "(u8::MAX as usize)"];
            return self.pick(&leaves).to_owned();
        }
        let [a, b] = [(); 2].map(|()| self.constant_number(depth - 1));
        match self.below(32) {
            0 => format!("({a} {} 2)", self.pick(&["/", "%", "<<", ">>"])),
            1 => format!("[{a}, {b}][1]"),
            2 => format!("({a}, {b}).0"),
            3 => format!("({{ {a} }})"),
            4 => "std::mem::size_of::<Point>()".to_owned(),
            5..=18 => format!("({a} {} {b})", self.pick(&["+", "*", "&", "|", "^"])),
            _ => format!("(({a} {} {b}) as usize)", self.pick(&["!=", "==", ">", "<="])),
        }
    }
}
