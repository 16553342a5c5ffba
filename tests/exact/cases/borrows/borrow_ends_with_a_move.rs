// A value with a destructor stops borrowing once it has been moved, whoever moves it.
use explicit_fsm::explicit_fsm;
use support::*;

struct Writing<'a>(&'a mut Noisy);

impl Writing<'_> {
    fn end(self) {}
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        dropped(&self.0);
    }
}

#[explicit_fsm]
async fn run(mut file: Noisy) {
    let first = Writing(&mut file);
    pause("one").await;
    first.end();
    let second = Writing(&mut file);
    pause("two").await;
    drop(second);
    file.mark();
    pause("three").await;
}

fn main() {
    drive(|| run(noisy("file")));
}
