// In the future of a macro call, a closure that borrows a held value passes through a last call.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
struct Picker(Noisy);
impl Picker {
    fn pick<T>(&self, value: T) -> T {
        value
    }
}
macro_rules! with {
    ($name:ident = $lazy:expr => $then:expr) => {{
        let $name = || $lazy;
        $then
    }};
}
#[explicit_fsm]
async fn by_guard(text: String, picker: Picker) -> usize {
    let length = step("a", with!(f = text.len() => picker.pick(f))).await;
    pause("b").await;
    length() + text.len()
}
#[explicit_fsm]
async fn by_format_string(text: String, picker: Picker) -> String {
    macro_rules! shown {
        ($name:ident, $format:literal, $then:expr) => {{
            let $name = || format!($format);
            $then
        }};
    }
    let show = step("a", shown!(f, "{text}", picker.pick(f))).await;
    pause("b").await;
    show()
}
fn main() {}
