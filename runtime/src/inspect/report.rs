//! Prints a layout.

use super::{COMPILER_MADE, Culprit, HeldValue, Layout, MachineLayout};
use crate::table::{Align::*, Table};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.culprit {
            Some(culprit) => write!(f, "{culprit}")?,
            None => write!(f, "{} holds no bytes", self.root().function)?,
        }
        self.machines.iter().try_for_each(|machine| write!(f, "\n\n{machine}"))
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} > {}, {} B", self.functions.join(" > "), self.value, self.value.bytes)
    }
}

impl fmt::Display for HeldValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let type_name = if self.compiler_made { COMPILER_MADE } else { &self.type_name };
        write!(f, "{}: {type_name}", self.name)
    }
}

impl fmt::Display for MachineLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, file, size, native_size, tag_bytes, estimated, states } = self;
        let note = if *estimated { " (tag and padding estimated)" } else { "" };
        writeln!(
            f,
            "{function} ({file}): {size} B with a tag of {tag_bytes} B{note}; rustc: {native_size} B"
        )?;
        let mut table = Table::new([Left, Right, Right, Right, Left]);
        table.row(["state", "line", "bytes", "padding", "held value"].map(String::from));
        // `Done` and `Panicked` hold nothing.
        for state in &states[..states.len().saturating_sub(2)] {
            let mut heading = [state.name.into(), state.line.to_string()];
            if state.values.is_empty() {
                let [name, line] = core::mem::take(&mut heading);
                table.row([name, line, "0".into(), "0".into(), "(none)".into()]);
            }
            for value in &state.values {
                let [name, line] = core::mem::take(&mut heading);
                let held = format!("{value}{}", if value.awaited { " (awaited)" } else { "" });
                table.row([name, line, value.bytes.to_string(), value.padding.to_string(), held]);
            }
        }
        table.fmt(f)
    }
}
