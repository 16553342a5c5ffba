//! The state diagram, in the languages of Mermaid and Graphviz. Any state can lead to `Panicked`,
//! so it is left out.

use crate::selection::{Chosen, Shown};
use crate::words;
use explicit_fsm_lowering::model::{Machine, State};

/// Mermaid's default `maxTextSize`, which counts UTF-16 code units.
const MERMAID_TEXT: usize = 50_000;

/// Each machine with its name, and in a folder its file.
pub fn titled<'a>(chosen: &Chosen, machines: &'a [Shown<Machine>]) -> Vec<(String, &'a Machine)> {
    let title = |Shown { source, function, .. }: &Shown<Machine>| match chosen.is_folder {
        true => format!("{} ({})", function.name, source.path.display()),
        false => function.name.clone(),
    };
    machines.iter().map(|shown| (title(shown), &shown.view)).collect()
}

/// What to tell the user, if Mermaid would not draw a diagram as it is set up by default.
pub fn too_large(diagram: &str) -> Option<String> {
    let size = diagram.encode_utf16().count();
    (size > MERMAID_TEXT).then(|| {
        format!(
            "the diagram has {size} characters, and Mermaid draws at most {MERMAID_TEXT} by default; \
             name one function, use `--format dot`, or raise Mermaid's `maxTextSize`"
        )
    })
}

/// One diagram. Several functions are each a composite state in it.
pub fn mermaid(machines: &[(String, &Machine)]) -> String {
    let mut lines = vec!["stateDiagram-v2".to_owned()];
    match machines {
        [] => return String::new(),
        [(_, machine)] => lines.extend(indented(mermaid_states(machine, "s"))),
        _ => {
            for (index, (name, machine)) in machines.iter().enumerate() {
                let name = mermaid_text(std::slice::from_ref(name));
                let mut block = vec![format!("state \"{name}\" as f{index} {{")];
                block.extend(indented(mermaid_states(machine, &format!("f{index}s"))));
                block.push("}".to_owned());
                lines.extend(indented(block));
            }
        }
    }
    lines.join("\n") + "\n"
}

fn mermaid_states(machine: &Machine, id: &str) -> Vec<String> {
    let mut lines: Vec<_> = labels(machine)
        .map(|(index, label)| format!("state \"{}\" as {id}{index}", mermaid_text(&label)))
        .collect();
    lines.push(format!("[*] --> {id}0"));
    for edge in &machine.edges {
        let label = mermaid_text(&words::conditions(edge));
        let colon = if label.is_empty() { "" } else { ": " };
        lines.push(format!("{id}{} --> {id}{}{colon}{label}", edge.from, edge.to));
    }
    lines
}

/// Mermaid reads its own syntax, Markdown and HTML in a label, unless they are written as entities.
fn mermaid_text(lines: &[String]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        text += if index > 0 { "<br>" } else { "" };
        for (at, c) in line.char_indices() {
            let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
            let is_plain = match c {
                // `direction LR` is a command even in the middle of a label.
                ' ' => !before.to_lowercase().ends_with("direction"),
                '_' | '-' => {
                    before.ends_with(char::is_alphanumeric)
                        && after.starts_with(char::is_alphanumeric)
                }
                _ => !c.is_ascii_punctuation() || "().,?!=+/'".contains(c),
            };
            if is_plain { text.push(c) } else { text += &format!("#{};", u32::from(c)) }
        }
    }
    text
}

/// One digraph for each function.
pub fn dot(machines: &[(String, &Machine)]) -> String {
    let graphs = machines.iter().map(|(name, machine)| {
        let name = dot_text(std::slice::from_ref(name));
        let mut lines = vec![
            format!("label={name}; labelloc=t;"),
            "node [shape=box, style=rounded];".to_owned(),
        ];
        lines.extend(
            labels(machine).map(|(index, label)| format!("s{index} [label={}];", dot_text(&label))),
        );
        lines.extend(machine.edges.iter().map(|edge| match &words::conditions(edge)[..] {
            [] => format!("s{} -> s{};", edge.from, edge.to),
            label => format!("s{} -> s{} [label={}];", edge.from, edge.to, dot_text(label)),
        }));
        format!("digraph {name} {{\n{}\n}}\n", indented(lines).join("\n"))
    });
    graphs.collect::<Vec<_>>().join("\n")
}

fn dot_text(lines: &[String]) -> String {
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

fn labels(machine: &Machine) -> impl Iterator<Item = (usize, Vec<String>)> {
    let label = |state: &State| [vec![state.name.clone()], words::caption(state)].concat();
    machine.states[..machine.states.len() - 1].iter().map(label).enumerate()
}

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("    {line}")).collect()
}
