//! What surrounds a function: its generics, other attributes, its trait and its caller.

use super::function::{ATTRIBUTE, IMPORT};
use super::{Function, Generator, Topic, Ty};

/// A function, and the arguments that `main` passes to it.
pub struct Definition {
    /// The type of `self`, for a method.
    pub owner: Option<Ty>,
    pub parameters: Vec<String>,
    pub arguments: Vec<String>,
    pub output: String,
    pub body: String,
}

impl Generator {
    pub(super) fn program(&mut self, definition: Definition) -> String {
        let Definition { owner, parameters, arguments, output, body } = definition;
        let (list, arguments) = (parameters.join(", "), arguments.join(", "));
        let all = format!("{list}{body}");
        let [generics, bounds, given] = self.generics(&all);
        let signature = |list: &str| format!("async fn case{generics}({list}) -> {output}{bounds}");
        let attributes = self.attributes(&list, &output);
        let function = format!("{} {{ {body} }}", signature(&list));

        let (mut items, path) = match owner.map(Ty::written) {
            Some(owner) => {
                let declared = parameters[1..].iter().filter_map(|each| each.split_once(": "));
                let declared: String = declared.map(|(_, ty)| format!(", _: {ty}")).collect();
                let receiver = parameters[0].trim_start_matches("mut ");
                let declared = signature(&format!("{receiver}{declared}"));
                let boxed = self.has(Topic::AsyncTrait);
                let outer = if boxed { "#[async_trait::async_trait(?Send)]\n" } else { "" };
                let items = format!(
                    "{outer}pub trait Case {{ {declared}; }}\n\n\
                     {outer}impl Case for {owner} {{\n{attributes}\n{function}\n}}"
                );
                (items, format!("<{owner} as Case>::case"))
            }
            None => (format!("{attributes}\npub {function}"), "case".to_owned()),
        };
        if all.contains("Param") {
            let types = ["Point", "Stock", "usize", "[Stock; 2]", "Parcel", "Option<Parcel>"];
            items += &format!("\n\npub type Param = {};", self.pick(&types));
        }
        if self.has(Topic::Library) {
            items += &format!("\n\n{}", Function::CALLER);
        }
        let main = format!("fn main() {{ explore(|| {path}{given}({arguments})); }}");
        format!("{IMPORT}\nuse prelude::*;\n\n{items}\n\n{main}\n")
    }

    /// The generic parameters that this code names, a `where` clause, and the caller's arguments.
    fn generics(&mut self, code: &str) -> [String; 3] {
        if !code.contains("Param") {
            return Default::default();
        }
        let lifetime = if code.contains("'caller") { "'caller, " } else { "" };
        let (bound, clause) = self.pick(&[(": Data", ""), ("", " where Param: Data")]);
        let (constant, given) =
            if code.contains("LENGTH") { (", const LENGTH: usize", ", 2") } else { ("", "") };
        [format!("<{lifetime}Param{bound}{constant}>"), clause.into(), format!("::<Param{given}>")]
    }

    fn attributes(&mut self, parameters: &str, output: &str) -> String {
        let mut attributes = vec![ATTRIBUTE.to_owned()];
        if self.has(Topic::Instrument) {
            let mut options = Vec::new();
            options.extend((parameters.contains("impl ") || self.one_in(3)).then_some("skip_all"));
            options.extend(self.one_in(4).then_some("ret"));
            options.extend((output.starts_with("Result") && self.one_in(3)).then_some("err"));
            let position = self.below(2);
            attributes.insert(position, format!("#[tracing::instrument({})]", options.join(", ")));
        }
        if self.has(Topic::Braces) {
            let other = if self.edition < 2024 { 2024 } else { 2018 };
            let random = self.rng.u32(..);
            let bits = self.pick(&[1, !1, random, random]);
            attributes.insert(0, format!("#[edition{other}::braces({bits})]"));
        }
        attributes.join("\n")
    }
}
