//! A closure that hands a place to a macro captures that place, and not the slot of its variable.
#![allow(warnings)]

/// A loop collects async blocks that print a field of its item, and awaits them afterwards.
mod loop_pushes_blocks_that_print {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct User {
        name: String,
    }
    #[explicit_fsm]
    async fn greet(users: &[User]) {
        let mut jobs = Vec::new();
        for user in users {
            jobs.push(async { record(&format!("{}", user.name)) });
            pause("between").await;
        }
        for job in jobs {
            job.await;
        }
    }
    pub fn main() {
        let users = ["ann", "bob"].map(|name| User { name: name.into() });
        drive(|| greet(&users));
    }
}

/// A loop builds lazy iterators whose closure formats a field of the loop's item.
mod mapped_iterator_keeps_loop_variable {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct Group {
        prefix: String,
        items: Vec<u8>,
    }
    #[explicit_fsm]
    async fn lines(groups: &[Group]) -> Vec<String> {
        let mut all = Vec::new();
        for group in groups {
            all.push(group.items.iter().map(|item| format!("{}{item}", group.prefix)));
            pause("between").await;
        }
        all.into_iter().flatten().collect()
    }
    pub fn main() {
        let groups = ["a", "b"].map(|p| Group { prefix: p.into(), items: vec![1] });
        drive(|| lines(&groups));
    }
}

/// A loop collects closures, made in an unknown macro, that read a field of its item.
mod closure_in_unknown_macro {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct User {
        name: String,
    }
    macro_rules! boxed {
        ($e:expr) => {
            Box::new($e)
        };
    }
    #[explicit_fsm]
    async fn a() {
        let users = ["ann", "bob"].map(|name| User { name: name.into() });
        let mut jobs = Vec::new();
        for user in &users {
            jobs.push(boxed!(|| record(&user.name)));
            pause("b").await;
        }
        for j in jobs {
            j()
        }
    }
    pub fn main() {
        drive(a);
    }
}

/// A closure prints a field behind a reference whose scope has ended.
mod closure_macro_outlives_reference {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct U {
        name: String,
    }
    #[explicit_fsm]
    async fn run() -> usize {
        let a = U { name: "a".into() };
        let show;
        {
            let r = &a;
            pause("a").await;
            show = || record(&format!("{}", r.name));
            pause("b").await;
            record(&r.name);
        }
        let z = [16usize; 32];
        pause("c").await;
        show();
        z[3]
    }
    pub fn main() {
        drive(run);
    }
}

/// A closure prints a field behind a reference, which is then pointed elsewhere.
mod closure_macro_reference_reassigned {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct U {
        name: String,
    }
    #[explicit_fsm]
    async fn run() {
        let (a, b) = (U { name: "a".into() }, U { name: "b".into() });
        let mut r = &a;
        pause("a").await;
        let show = || record(&format!("{}", r.name));
        r = &b;
        pause("b").await;
        show();
        record(&r.name);
    }
    pub fn main() {
        drive(run);
    }
}

/// A closure prints through a reference field, and the struct that has the field is then moved.
mod closure_prints_after_owner_moves {
    use explicit_fsm::explicit_fsm;
    use support::*;

    struct View<'a> {
        name: &'a String,
        pad: Noisy,
    }
    #[explicit_fsm]
    async fn a() -> usize {
        let s = String::from("ann");
        let v = View { name: &s, pad: noisy("p") };
        let c = || record(&format!("{}", *v.name));
        pause("a").await;
        drop(v);
        let z = [16usize; 32];
        pause("b").await;
        c();
        z[1]
    }
    pub fn main() {
        drive(a);
    }
}

/// A method returns a closure that formats a field of `self`, which is called after the future is dropped.
mod returned_closure_points_into_machine {
    use explicit_fsm::explicit_fsm;
    use support::*;

    use std::task::{Context, Poll, Waker};
    struct User {
        name: String,
    }
    impl User {
        #[explicit_fsm]
        async fn label(&self) -> Box<dyn Fn() -> String + '_> {
            let label: Box<dyn Fn() -> String> = Box::new(|| format!("{}", self.name));
            std::future::ready(()).await;
            label
        }
    }
    pub fn main() {
        let user = User { name: "ann".into() };
        let mut future = Box::pin(user.label());
        let Poll::Ready(label) = future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            panic!()
        };
        drop(future);
        record(&format!("{}", label()));
    }
}

/// A closure hands one field to a macro while another is borrowed mutably.
mod closure_disjoint_fields {
    use explicit_fsm::explicit_fsm;
    use support::*;

    macro_rules! say {
        ($e:expr) => {
            record(&format!("{}", $e))
        };
    }
    struct S {
        items: Vec<u8>,
        name: String,
        n: u8,
    }
    #[explicit_fsm]
    async fn run() {
        let mut s = S { items: vec![1, 2], name: "n".into(), n: 0 };
        let r = &mut s;
        pause("a").await;
        r.items.retain(|x| {
            say!(r.name.len());
            say!({
                r.n += 1;
                r.n
            });
            *x > 1
        });
        pause("b").await;
        say!(r.n);
    }
    pub fn main() {
        drive(run);
    }
}

fn main() {
    loop_pushes_blocks_that_print::main();
    mapped_iterator_keeps_loop_variable::main();
    closure_in_unknown_macro::main();
    closure_macro_outlives_reference::main();
    closure_macro_reference_reassigned::main();
    closure_prints_after_owner_moves::main();
    returned_closure_points_into_machine::main();
    closure_disjoint_fields::main();
}
