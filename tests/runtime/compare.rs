use crate::{line_of, poll_once};
use explicit_fsm::{
    Runs, StateMachine, block_on, compare, compare_pair, explicit_fsm, leaf, measure,
};
use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

#[derive(Debug, PartialEq)]
pub struct Closed;

pub trait Source {
    fn read(&mut self, buffer: &mut [u8]) -> impl Future<Output = Result<usize, Closed>>;
}

/// Fills this many buffers, and is pending once before each.
pub struct Chunks(pub u32);

impl Source for Chunks {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Closed> {
        leaf::yield_once().await;
        self.0 = self.0.checked_sub(1).ok_or(Closed)?;
        buffer.fill(1);
        Ok(buffer.len())
    }
}

#[explicit_fsm]
pub async fn copy_all<R: Source>(mut from: R, limit: usize) -> Result<usize, Closed> {
    let mut buffer = [0; 64];
    let mut total = 0;
    while total < limit {
        total += from.read(&mut buffer).await?;
    }
    Ok(total)
}

#[test]
fn a_machine_runs_and_tells_its_state() {
    assert_eq!(block_on(copy_all(Chunks(2), 100)), Ok(128));
    assert_eq!(block_on(copy_all(Chunks(1), 100)), Err(Closed));

    let mut machine = Box::pin(copy_all(Chunks(1), 1));
    assert_eq!(machine.state().name(), "Start");
    assert!(poll_once(machine.as_mut()).is_pending());
    assert_eq!(machine.state().name(), "Read");
    assert_eq!(machine.state().line(), line_of(include_str!("compare.rs"), "total += from"));
    assert_eq!(poll_once(machine.as_mut()), Poll::Ready(Ok(64)));
    assert_eq!(machine.state().name(), "Done");
}

#[test]
fn both_runs_are_measured() {
    let both = compare(|| copy_all(Chunks(2), 100));
    assert_eq!(both.explicit.size, size_of_val(&copy_all(Chunks(2), 100)));
    for run in [both.explicit, both.native] {
        assert_eq!((run.output, run.polls, run.wakes, run.waker_clones), (Ok(128), 3, 2, 0));
    }
}

#[test]
fn clones_and_wakes_from_other_threads_are_counted() {
    #[explicit_fsm]
    async fn jobs() {
        leaf::on_thread(|| ()).await;
        leaf::on_thread(|| ()).await;
        poll_fn(|context| Poll::Ready(context.waker().clone())).await;
    }
    let both = compare(jobs);
    for run in [both.explicit, both.native] {
        assert_eq!((run.polls, run.wakes, run.waker_clones), (3, 2, 3));
    }
}

#[test]
fn the_counting_waker_stays_the_same_one() {
    #[explicit_fsm]
    async fn same_waker() -> bool {
        let first = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
        leaf::yield_once().await;
        poll_fn(|context| Poll::Ready(first.will_wake(context.waker()))).await
    }
    let both = compare(same_waker);
    assert!(both.explicit.output && both.native.output);
}

#[test]
fn a_pair_may_borrow_mutably() {
    #[explicit_fsm]
    async fn push(list: &mut Vec<u8>, item: u8) {
        leaf::yield_once().await;
        list.push(item);
    }
    let (mut first, mut second) = (Vec::new(), Vec::new());
    compare_pair(push(&mut first, 1), push(&mut second, 2));
    assert_eq!((first, second), (vec![1], vec![2]));
}

#[test]
fn a_machine_does_nothing_until_polled_and_each_argument_is_dropped_once() {
    #[explicit_fsm]
    async fn count(calls: Rc<Cell<u32>>) {
        calls.set(calls.get() + 1);
        leaf::yield_once().await;
    }
    let calls = Rc::new(Cell::new(0));
    drop(count(Rc::clone(&calls)));
    assert_eq!((calls.get(), Rc::strong_count(&calls)), (0, 1));
    compare(|| count(Rc::clone(&calls)));
    assert_eq!((calls.get(), Rc::strong_count(&calls)), (2, 1));
}

#[test]
fn a_comparison_prints_as_a_table() {
    let mut both = compare(|| copy_all(Chunks(2), 100));
    (both.explicit.size, both.native.size) = (136, 160);
    let table = "              explicit  native
output        Ok(128)   Ok(128)
size          136 B     160 B
polls         3         3
wakes         2         2
waker clones  0         0";
    assert_eq!(both.to_string(), table);
}

/// Defines the items with and without the attribute, and holds `native` to the plain size.
macro_rules! native_is_plain {
    ($($test:ident: $function:ident $arguments:tt, $item:item)*) => {$(
        #[test]
        fn $test() {
            let both = {
                #[explicit_fsm]
                $item
                compare(|| $function $arguments)
            };
            $item
            assert_eq!(both.native.size, size_of_val(&$function $arguments));
            assert_eq!(both.native.output, block_on($function $arguments));
        }
    )*};
}

native_is_plain! {
    native_size_with_no_await: f(3), async fn f(n: u8) -> u8 { n + 1 }

    native_size_with_a_large_argument: f([1; 2048]),
    async fn f(block: [u8; 2048]) -> usize {
        leaf::yield_once().await;
        block.len()
    }

    native_size_with_a_lent_buffer: f(Chunks(2), 100),
    async fn f(mut from: impl Source, limit: usize) -> Result<usize, Closed> {
        let (mut buffer, mut total) = ([0; 64], 0);
        while total < limit {
            total += from.read(&mut buffer).await?;
        }
        Ok(total)
    }

    native_size_with_patterns_and_unused_arguments: f((1, "a".into()), [0; 9], vec![2]),
    async fn f((n, text): (u8, String), _: [u16; 9], _unused: Vec<u8>) -> String {
        leaf::yield_once().await;
        format!("{n}{text}")
    }

    native_size_with_temporaries_and_an_annotated_callee: f(&["a", "bc"]),
    async fn f(items: &[&str]) -> usize {
        let mut total = 0;
        for item in items {
            total += item.to_string().len() + copy_all(Chunks(1), 1).await.unwrap_or(0);
        }
        total
    }
}

#[test]
fn an_argument_is_stored_once() {
    #[explicit_fsm]
    async fn first(block: [u8; 2048]) -> u8 {
        leaf::yield_once().await;
        block[0]
    }
    let both = compare(|| first([1; 2048]));
    assert!(both.explicit.size < 2048 + 16 && both.native.size > 2 * 2048, "{both}");
}

#[test]
fn any_futures_are_measured_and_print_as_one_table() {
    let mut pending = true;
    let by_hand = poll_fn(move |context| {
        drop(context.waker().clone());
        context.waker().wake_by_ref();
        if std::mem::take(&mut pending) { Poll::Pending } else { Poll::Ready(7_u8) }
    });
    let runs = [("by hand", measure(by_hand)), ("ready", measure(std::future::ready(200)))];
    let table = "         output  size  polls  wakes  waker clones
by hand  7        1 B      2      2             2
ready    200      2 B      1      0             0";
    assert_eq!(Runs::from_iter(runs).to_string(), table);
}
