//! Keeping the order of its captures does not make a closure capture or evaluate more.
#![allow(warnings)]

/// A loop collects async blocks that call a method on each of two references and have an inner closure.
mod asked_closure_mentions {
    use explicit_fsm::explicit_fsm;
    use support::*;

    #[explicit_fsm]
    async fn run() {
        let users = [noisy("a"), noisy("b")];
        let mut jobs = Vec::new();
        for (x, y) in users.iter().zip(&users) {
            jobs.push(async {
                Some(x.inspect().await).map(|n| n + 1);
                Noisy::touch(y);
            });
            pause("b").await;
        }
        for j in jobs {
            j.await;
        }
    }
    pub fn main() {
        drive(run);
    }
}

/// A loop collects closures that pass two references on, and have an inner closure.
mod closure_mentions_whole_reference {
    use explicit_fsm::explicit_fsm;
    use support::*;

    fn both(a: &String, b: &String) -> usize {
        record(a);
        record(b);
        0
    }
    #[explicit_fsm]
    async fn run() {
        let names = [String::from("ann"), String::from("bob")];
        let mut jobs = Vec::new();
        for (a, b) in names.iter().zip(&names) {
            jobs.push(|| Some(both(a, b)).map(|n| n + 1));
            pause("between").await;
        }
        for job in jobs {
            job();
        }
    }
    pub fn main() {
        drive(run);
    }
}

/// A closure passes two references on and has an inner closure, and is called after their scope.
mod closure_mentions_whole_reference_dead {
    use explicit_fsm::explicit_fsm;
    use support::*;

    fn both(a: &String, b: &String) -> usize {
        record(a);
        record(b);
        0
    }
    #[explicit_fsm]
    async fn run() -> usize {
        let names = [String::from("ann"), String::from("bob")];
        let job = {
            let (a, b) = (&names[0], &names[1]);
            let job = || Some(both(a, b)).map(|n| n + 1);
            pause("a").await;
            job
        };
        let z = [16usize; 32];
        pause("b").await;
        job();
        z[1]
    }
    pub fn main() {
        drive(run);
    }
}

/// A closure that consumes a held value has a use of a `LazyCell`'s field on a path that is not taken.
mod closure_mention_forces_lazy {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct Config {
        name: String,
    }
    #[explicit_fsm]
    async fn run() {
        let job = noisy("job");
        job.touch();
        pause("a").await;
        let config = std::cell::LazyCell::new(|| {
            record("loaded");
            Config { name: "n".into() }
        });
        let finish = || {
            drop(job);
            if eval("verbose", false) {
                let n = config.name.len();
                println!("{n}");
            }
        };
        finish();
    }
    pub fn main() {
        drive(run);
    }
}

fn main() {
    asked_closure_mentions::main();
    closure_mentions_whole_reference::main();
    closure_mentions_whole_reference_dead::main();
    closure_mention_forces_lazy::main();
}
