// One call borrows and one moves, and a macro has given both receivers one span.
use explicit_fsm::explicit_fsm;
use support::*;

struct Job(Noisy);

impl Job {
    fn look(&self, _: ()) {
        self.0.touch();
    }

    fn finish(self, _: ()) {}
}

macro_rules! define {
    ($job:ident) => {
        #[explicit_fsm]
        async fn run() {
            let $job = Job(noisy("job"));
            $job.look(pause("look").await);
            $job.finish(pause("finish").await);
        }
    };
}
define!(job);

fn main() {
    drive(run)
}
