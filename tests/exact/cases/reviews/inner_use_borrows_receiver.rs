// A trait that a block imports makes a method borrow a receiver that is a reference.
#![allow(unused)]
use explicit_fsm::explicit_fsm;
use support::*;
#[derive(Clone, Copy)]
struct Id(&'static &'static u64);
impl Id {
    fn view<'a>(self) -> &'a dyn std::fmt::Debug {
        &0
    }
}
impl std::fmt::Debug for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
mod by_ref {
    pub trait View {
        fn view(&self) -> &dyn std::fmt::Debug;
    }
    impl View for &super::Id {
        fn view(&self) -> &dyn std::fmt::Debug {
            self
        }
    }
}
#[explicit_fsm]
async fn run() {
    let id = eval("id", &Id(&&7));
    let view = {
        use by_ref::View;
        id.view()
    };
    pause("first").await;
    record(format!("{view:?}"));
}
fn main() {
    drive(run)
}
