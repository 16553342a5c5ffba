//! Shortens what `core::any::type_name` gives.

use alloc::string::String;
use alloc::vec::Vec;

/// Inner arguments are left out of a name that would be longer.
const LONGEST: usize = 72;
const DEEPEST: usize = 4;

/// Drops module paths, and writes a machine's type as `Machine<function>`.
pub fn shorten(name: &str) -> String {
    let mut short = String::new();
    for depth in (0..=DEEPEST).rev() {
        short.clear();
        write_types(&mut short, name, depth);
        if short.chars().count() <= LONGEST {
            break;
        }
    }
    short
}

/// The name of a function, after its type if it is a method. `item` is the path of an item in it.
pub(super) fn qualified(function: &str, mut item: &str) -> String {
    let path = take_path(&mut item);
    let is_it =
        |it: &Segment<'_>| it.name.trim_start_matches("r#") == function.trim_start_matches("r#");
    let mut name = String::new();
    match path[..path.len() - 1].iter().rposition(is_it) {
        Some(at) => write_owner(&mut name, &path[..=at]),
        None => name.push_str(function),
    }
    name
}

/// Copies punctuation, and shortens each path in between. `depth` levels of arguments are shown.
fn write_types(out: &mut String, mut text: &str, depth: usize) {
    while let Some(next) = text.chars().next() {
        if is_in_name(next) || (next == '<' && !text.starts_with("<'")) {
            write_path(out, &take_path(&mut text), depth);
        } else {
            out.push(next);
            text = &text[next.len_utf8()..];
        }
    }
}

fn write_path(out: &mut String, path: &[Segment<'_>], depth: usize) {
    let [.., last] = path else { return };
    if path[0].name == "explicit_fsm" && last.name == "Machine" {
        // Its first argument is an async block of the annotated function.
        out.push_str("Machine<");
        write_owner(out, &take_path(&mut { last.arguments }));
        out.push('>');
    } else if last.is_anonymous() {
        write_owner(out, path);
        out.push_str("::");
        out.push_str(last.name);
    } else {
        out.push_str(last.name);
        if !last.arguments.is_empty() {
            out.push('<');
            match depth {
                0 => out.push_str(".."),
                _ => write_types(out, last.arguments, depth - 1),
            }
            out.push('>');
        }
    }
}

/// Writes the function in which a closure or an async block stands, with its type if it has one.
fn write_owner(out: &mut String, path: &[Segment<'_>]) {
    let mut named = path.iter().rev().filter(|segment| !segment.is_anonymous());
    let Some(function) = named.next() else { return };
    let owner = match named.next() {
        Some(Segment { name: "", arguments }) => {
            // `<Type as Trait>`, or `<impl Trait for Type>`.
            let ty = arguments.split_once(" for ").map_or(*arguments, |(_, ty)| ty);
            let mut ty = ["&", "mut ", "dyn "].iter().fold(ty, |ty, it| ty.trim_start_matches(it));
            take_path(&mut ty).last().map(|segment| segment.name).filter(|name| !name.is_empty())
        }
        other => other.map(|segment| segment.name).filter(|it| it.starts_with(char::is_uppercase)),
    };
    if let Some(owner) = owner {
        out.push_str(owner);
        out.push_str("::");
    }
    out.push_str(function.name);
}

/// `name<arguments>`. Either may be empty.
struct Segment<'a> {
    name: &'a str,
    arguments: &'a str,
}

impl Segment<'_> {
    fn is_anonymous(&self) -> bool {
        self.name.starts_with('{')
    }
}

fn is_in_name(c: char) -> bool {
    !c.is_ascii() || c.is_ascii_alphanumeric() || "_{}#".contains(c)
}

fn take_path<'a>(text: &mut &'a str) -> Vec<Segment<'a>> {
    let mut path = Vec::new();
    loop {
        let name;
        (name, *text) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
        path.push(Segment { name, arguments: take_arguments(text) });
        match text.strip_prefix("::") {
            Some(rest) => *text = rest,
            None => return path,
        }
    }
}

/// Takes `<..>`, if `text` starts with it, and returns the inside.
fn take_arguments<'a>(text: &mut &'a str) -> &'a str {
    let Some(inside) = text.strip_prefix('<') else { return "" };
    let mut open = 1;
    for (at, bracket) in inside.match_indices(['<', '>']) {
        let (before, after) = (&inside[..at], &inside[at + 1..]);
        let is_char = before.ends_with('\'') && after.starts_with('\'');
        if is_char || before.ends_with('-') {
            continue;
        }
        open += if bracket == "<" { 1 } else { -1 };
        if open == 0 {
            *text = after;
            return before;
        }
    }
    *text = "";
    inside
}

#[cfg(test)]
mod tests {
    use super::shorten;

    #[test]
    fn names_lose_their_paths_and_keep_their_shape() {
        for (long, short) in [
            ("[u8; 3000]", "[u8; 3000]"),
            ("&mut alloc::vec::Vec<(a::Größe, &str)>", "&mut Vec<(Größe, &str)>"),
            ("a::Box<dyn a::Fn(u8) -> a::B<u8> + a::Send>", "Box<dyn Fn(u8) -> B<u8> + Send>"),
            ("a::Pin<a::Box<dyn a::Future<Output = ()>>>", "Pin<Box<dyn Future<Output = ()>>>"),
            ("a::Pair<a::Sign<'>'>, a::Sign<'<'>>", "Pair<Sign<'>'>, Sign<'<'>>"),
            ("app::net::fetch<a::B>::{{closure}}::{{closure}}", "fetch::{{closure}}"),
            ("app::Client<u8>::get::{{closure}}", "Client::get::{{closure}}"),
            ("<app::File as app::Source>::read::{{closure}}", "File::read::{{closure}}"),
            ("<&mut u8 as app::Source>::read::{{closure}}", "u8::read::{{closure}}"),
            ("a::<impl a::Source for a::File>::read::{{closure}}", "File::read::{{closure}}"),
            (
                "a::Timeout<explicit_fsm::x::Machine<a::f<u8>::{{closure}}, a::N, (a::P, ())>>",
                "Timeout<Machine<f>>",
            ),
            ("app::Machine<app::Gear>", "Machine<Gear>"),
        ] {
            assert_eq!(shorten(long), short);
        }
    }

    #[test]
    fn a_long_name_loses_its_inner_arguments() {
        let stream = "a::ARatherLongNameOfAStream<a::ARatherLongNameOfAnItem>";
        assert_eq!(
            shorten(&alloc::format!("a::Zip<{stream}, {stream}>")),
            "Zip<ARatherLongNameOfAStream<..>, ARatherLongNameOfAStream<..>>"
        );
    }
}
