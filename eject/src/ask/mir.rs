//! Reads the MIR of the probe for types: what type each value has, and what each exit may drop.
//!
//! The text of MIR is no stable format, so whatever is not understood counts against the function.

use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What the MIR says of one function.
#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    /// By value, as rustc writes it.
    pub types: BTreeMap<usize, String>,
    pub droppable: BTreeSet<usize>,
    /// By exit, the values.
    pub drops: BTreeMap<usize, BTreeSet<usize>>,
}

/// Reads the markers of the function with this number. The error is a reason to refuse it.
pub fn read(mir: &str, function: usize) -> Result<Reading, String> {
    let markers = ["value", "exit"].map(|kind| format!("__fsm_{kind}::<{function}, "));
    let mut reading = Reading::default();
    for text in mir.split("\n}\n").filter(|text| markers.iter().any(|it| text.contains(it))) {
        let body = Body::parse(text);
        let flags = body.flags_at_ends();
        let calls = |marker: &String| {
            let call = |(&name, lines): (&usize, &Vec<&str>)| {
                let rest = lines.last()?.split_once(" = ")?.1;
                let (path, rest) = rest.split_once(marker.as_str())?;
                (!path.contains(['(', '"'])).then_some((name, number(rest)?))
            };
            body.blocks.iter().filter_map(call).collect::<Vec<_>>()
        };
        let mut values = Vec::new();
        for (block, value) in calls(&markers[0]) {
            let (place, ty) = body.pointee(block).ok_or(UNREAD)?;
            reading.types.insert(value, ty.to_owned());
            values.push((value, place));
        }
        let owners = |place: &str| -> Vec<usize> {
            let paths = body.paths_to(place);
            let is_owner = |own: &str| paths.iter().any(|path| is_part(path, own));
            values.iter().filter(|(_, own)| is_owner(own)).map(|&(value, _)| value).collect()
        };
        for (block, value) in calls(&markers[0]) {
            let dropped = body.dropped_by_unwinding(block, &flags).ok_or(UNREAD)?;
            if dropped.iter().any(|place| owners(place).contains(&value)) {
                reading.droppable.insert(value);
            }
        }
        for (block, exit) in calls(&markers[1]) {
            let drops = reading.drops.entry(exit).or_default();
            for place in body.dropped_by_unwinding(block, &flags).ok_or(UNREAD)? {
                let owners = owners(place);
                if owners.is_empty() {
                    return Err(format!(
                        "it holds a `{}` across an await that has no name, such as a temporary \
                         in a macro; give that a variable of its own",
                        body.type_of(place)
                    ));
                }
                drops.extend(owners);
            }
        }
    }
    Ok(reading)
}

const UNREAD: &str = "this release of rustc writes its MIR in a form that is not known";

/// The drop flags that may be set.
type Flags<'a> = BTreeSet<&'a str>;

#[derive(Default)]
struct Body<'a> {
    /// The type of each local.
    locals: HashMap<&'a str, &'a str>,
    /// The statements of each block, and last its terminator.
    blocks: BTreeMap<usize, Vec<&'a str>>,
    /// The locals that are only ever given `true` or `false`, and never borrowed.
    flags: Flags<'a>,
}

impl<'a> Body<'a> {
    fn parse(text: &'a str) -> Self {
        let (mut body, mut block) = (Self::default(), None);
        for line in text.lines().map(str::trim) {
            if line.ends_with(": {") {
                block = line.strip_prefix("bb").and_then(number);
            }
            let Some(line) = line.strip_suffix(';') else { continue };
            if let Some(block) = block {
                body.blocks.entry(block).or_default().push(line);
            } else if let Some(local) = line.strip_prefix("let ") {
                body.locals.extend(local.trim_start_matches("mut ").split_once(": "));
            }
        }
        let bools = body.locals.iter().filter(|(_, ty)| **ty == "bool");
        let mut flags: Flags = bools.map(|(local, _)| *local).collect();
        for (local, value) in body.assignments() {
            if !matches!(value, "const true" | "const false") {
                flags.remove(local);
            }
            if value.starts_with('&') {
                flags.remove(root(value).unwrap_or_default());
            }
        }
        Self { flags, ..body }
    }

    fn assignments(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.blocks.values().flatten().filter_map(|line| line.split_once(" = "))
    }

    /// The place and type that the argument of a block's call points at.
    fn pointee(&self, block: usize) -> Option<(&'a str, &'a str)> {
        let pointer = argument(self.blocks[&block].last()?)?;
        let (_, value) = self.assignments().find(|(local, _)| *local == pointer)?;
        Some((
            value.strip_prefix("&raw const ")?,
            self.locals.get(pointer)?.strip_prefix("*const ")?,
        ))
    }

    fn type_of(&self, place: &'a str) -> &'a str {
        let field = || place.rsplit_once(": ")?.1.strip_suffix(')');
        self.locals.get(place).copied().or_else(field).unwrap_or("value")
    }

    /// A place, and the places that it is reached from if it lies behind a pointer. That is how the
    /// parts of a box are dropped.
    fn paths_to(&self, place: &'a str) -> Vec<&'a str> {
        let mut paths = vec![place];
        while let Some(local) = paths.last().and_then(|place| root(place))
            && self.locals.get(local).is_some_and(|ty| ty.starts_with(['&', '*']))
            && let Some((_, value)) = self.assignments().find(|(given, _)| *given == local)
            && !paths.contains(&value)
        {
            paths.push(value);
        }
        paths
    }

    /// The flags after the statements of a block.
    fn run(&self, block: usize, mut set: Flags<'a>) -> Flags<'a> {
        for (local, value) in self.blocks[&block].iter().filter_map(|it| it.split_once(" = ")) {
            match value {
                "const true" if self.flags.contains(local) => set.insert(local),
                _ => set.remove(local),
            };
        }
        set
    }

    /// The flags at the end of each block that can be reached from `first`.
    fn flow(&self, first: usize, set: Flags<'a>) -> BTreeMap<usize, Flags<'a>> {
        let (mut ends, mut work) = (BTreeMap::<usize, Flags>::new(), vec![(first, set)]);
        while let Some((block, set)) = work.pop() {
            let Some(terminator) = self.blocks.get(&block).and_then(|it| it.last()) else {
                continue;
            };
            let set = self.run(block, set);
            if ends.get(&block).is_some_and(|known| known.is_superset(&set)) {
                continue;
            }
            ends.entry(block).or_default().extend(set);
            let set = &ends[&block];
            let mut next = targets(terminator);
            let tested = argument(terminator).filter(|_| terminator.starts_with("switchInt("));
            if tested.is_some_and(|flag| self.flags.contains(flag) && !set.contains(flag)) {
                next.retain(|(label, _)| *label == "0");
            }
            work.extend(next.into_iter().map(|(_, target)| (target, set.clone())));
        }
        ends
    }

    fn flags_at_ends(&self) -> BTreeMap<usize, Flags<'a>> {
        self.flow(0, Flags::new())
    }

    /// The places that may be dropped if a block's call panics.
    fn dropped_by_unwinding(
        &self,
        block: usize,
        flags: &BTreeMap<usize, Flags<'a>>,
    ) -> Option<Vec<&'a str>> {
        let call = self.blocks[&block].last()?;
        if call.ends_with("unwind continue]") {
            return Some(Vec::new());
        }
        let (_, cleanup) = targets(call).into_iter().find(|(label, _)| *label == "unwind")?;
        let reached = self.flow(cleanup, flags.get(&block).unwrap_or(&self.flags).clone());
        let place = |block| {
            let terminator = *self.blocks[&block].last()?;
            match terminator.strip_prefix("drop(") {
                Some(rest) => Some(rest.rsplit_once(") -> ")?.0),
                None => argument(terminator).filter(|_| terminator.contains("Drop>::drop(")),
            }
        };
        Some(reached.into_keys().filter_map(place).collect())
    }
}

/// The number with which a text begins.
fn number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The first local that a text names.
fn root(text: &str) -> Option<&str> {
    let is_local = |word: &&str| word.strip_prefix('_').is_some_and(|n| n.parse::<usize>().is_ok());
    text.split(|c: char| !c.is_alphanumeric() && c != '_').find(is_local)
}

/// Whether the first place that a text names is `whole`, or a part of it.
fn is_part(text: &str, whole: &str) -> bool {
    root(text) == root(whole) && text.contains(whole)
}

/// The last operand of a terminator, if that is a local.
fn argument(terminator: &str) -> Option<&str> {
    let operand = terminator.rsplit_once(") -> ")?.0.rsplit(' ').next()?;
    root(operand).filter(|local| *local == operand)
}

/// The blocks that a terminator leads to, each with its label.
fn targets(terminator: &str) -> Vec<(&str, usize)> {
    let list = terminator.rsplit_once(" -> ").map_or("", |(_, list)| list);
    let edges = list.trim_matches(['[', ']']).split(", ").filter_map(|edge| {
        let (label, block) = edge.split_once(": ").unwrap_or(("", edge));
        Some((label, number(block.strip_prefix("bb")?)?))
    });
    edges.collect()
}
