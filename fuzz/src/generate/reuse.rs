//! Statements after which a value seems to need no room, and another that takes its bytes.

use super::Generator;

impl Generator {
    pub(super) fn reuse(&mut self) -> String {
        let name = format!("reused{}", self.id());
        match self.below(4) {
            0 | 1 => self.copying_pattern(&name),
            2 => self.assigning_operand(&name),
            _ => self.unordered_sides(&name),
        }
    }

    /// A large value that lives across an await.
    fn filler(&mut self) -> String {
        format!("{{ let filler = [8usize; 8]; {} event(filler[7]); }}", self.pause())
    }

    /// A pattern that leaves nothing to drop, and cannot be matched through a reference.
    fn copying_pattern(&mut self, name: &str) -> String {
        let (value, pattern) = self.pick(&[
            ("&LIMIT", "Ok(&number)"),
            ("(1usize, &LIMIT)", "Ok((_one, &number))"),
            ("(1usize, 2usize)", "Ok(_both @ (number, _))"),
        ]);
        let start = format!("let {name} = attempt({value}); event(format!(\"{{{name}:?}}\"));");
        let (wait, then) = (self.pause(), format!("{} event(number);", self.filler()));
        let test = match self.below(3) {
            0 => format!("'{name}: {{ let {pattern} = {name} else {{ break '{name} }}; {then} }}"),
            1 => format!("if let {pattern} = {name} {{ {then} }}"),
            _ => format!("match {name} {{ {pattern} if flip() => {{ {then} }} _ => {{}} }}"),
        };
        format!("{start} {wait} {test};")
    }

    /// A place whose variable a later operand assigns.
    fn assigning_operand(&mut self, name: &str) -> String {
        let start = format!("let mut {name} = &[1usize, 2]; {} event({name}[0]);", self.pause());
        let later = format!("{{ {name} = &[3, 4]; 1 }}");
        let read = match self.below(3) {
            0 => format!("{name}[{later}]"),
            1 => format!("*{name} == [1, {later}]"),
            _ => format!("{name}[..{later}][0]"),
        };
        format!("{start} {} event({read});", self.filler())
    }

    /// `+=`, of which one side fills a slot or is evaluated in only one of the two orders.
    fn unordered_sides(&mut self, name: &str) -> String {
        let (id, waits) = (self.id(), [self.pause(), self.pause()]);
        if self.one_in(2) {
            let index = format!("loop {{ if {} {{ break 0 }} }}", self.awaited("true"));
            return format!("[pair({id})][{index}] += noisy({id}); {}", self.filler());
        }
        let [first, second] = waits;
        let sum = format!(
            "[0usize][if flip() {{ break '{name} }} else {{ 0 }}] += {{ {name} = &2; *{name} }}"
        );
        format!(
            "let mut {name} = &1usize; {first} event(*{name}); let other{id} = &3usize; {second} \
             'done{id}: {{ '{name}: {{ {sum}; break 'done{id} }} event(*other{id}); }};"
        )
    }
}
