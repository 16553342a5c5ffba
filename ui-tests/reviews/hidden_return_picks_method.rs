// A macro calls a method on a value of the type that it returns.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;

struct Mine;
struct Pick<T>(Option<T>);
impl Pick<Result<Mine, ()>> {
    fn view(&self, _: &String) -> &'static str {
        "constant"
    }
}
trait View {
    fn view<'a>(&self, text: &'a String) -> &'a str {
        text
    }
}
impl<T> View for Pick<T> {}
impl std::fmt::Debug for Mine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("mine")
    }
}
macro_rules! view {
    ($text:expr) => {{
        let pick = Pick(None);
        if false {
            return pick.0.unwrap();
        }
        pick.view($text)
    }};
}
#[explicit_fsm]
async fn run() -> Result<Mine, ()> {
    let text = String::from("some text on the heap");
    pause("a").await;
    let kept = view!(&text);
    drop(text);
    pause("b").await;
    record(format!("{kept:?}"));
    Ok(Mine)
}
fn main() {
    drive(run)
}
