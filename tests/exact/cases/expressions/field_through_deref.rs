// A field behind a user's `Deref` is reached once for each use.
use explicit_fsm::explicit_fsm;
use support::*;

struct Inner {
    count: u32,
    name: Noisy,
}
struct Smart(Inner);
impl std::ops::Deref for Smart {
    type Target = Inner;
    fn deref(&self) -> &Inner {
        eval("deref", &self.0)
    }
}
impl std::ops::DerefMut for Smart {
    fn deref_mut(&mut self) -> &mut Inner {
        eval("deref_mut", &mut self.0)
    }
}
#[explicit_fsm]
async fn run() -> usize {
    let mut smart = Smart(Inner { count: 1, name: noisy("name") });
    smart.count += step("add", 1).await;
    let count = smart.count;
    smart.name = step("rename", noisy("new")).await;
    match smart.count {
        0 => (),
        other => {
            step("arm", other).await;
        }
    }
    smart.name.mark();
    smart.name.inspect().await + count as usize
}
fn main() {
    drive(run);
}
