//! The workloads whose size is measured, each compiled with the attribute and without it.

use explicit_fsm::explicit_fsm;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// A one-byte leaf that is pending once.
struct Pause(u8);

fn pause() -> Pause {
    Pause(1)
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if self.0 == 0 {
            return Poll::Ready(());
        }
        self.0 -= 1;
        cx.waker().wake_by_ref();
        Poll::Pending
    }
}

fn pattern<const N: usize>(seed: u8) -> [u8; N] {
    std::array::from_fn(|i| seed.wrapping_add(i as u8).wrapping_mul(37))
}

fn digest(bytes: &[u8]) -> u32 {
    bytes.iter().fold(17u32, |h, &b| h.wrapping_mul(31).wrapping_add(b.into()))
}

/// A builder whose futures are rustc's on both sides.
#[derive(Default)]
struct Query {
    table: String,
    limit: usize,
}

impl Query {
    fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    async fn count(&self) -> usize {
        pause().await;
        self.table.len() + self.limit
    }

    async fn run(self) -> usize {
        self.count().await
    }
}

macro_rules! workloads {
    ($module:ident $(, #[$attr:meta])?) => {
        mod $module {
            use super::*;

            // Bloat: a by-value argument that is used after an await.
            $(#[$attr])?
            pub async fn big_argument(frame: [u8; 2048]) -> u32 {
                pause().await;
                digest(&frame)
            }

            // Bloat: a future handed by value through three generic wrappers.
            $(#[$attr])?
            pub async fn job(seed: u8) -> u32 {
                let work = pattern::<512>(seed);
                pause().await;
                digest(&work)
            }

            $(#[$attr])?
            pub async fn delayed<F: Future>(inner: F) -> F::Output {
                pause().await;
                inner.await
            }

            $(#[$attr])?
            pub async fn masked<F: Future<Output = u32>>(inner: F) -> u32 {
                inner.await & 0xffff
            }

            $(#[$attr])?
            pub async fn optional<F: Future>(inner: F) -> Option<F::Output> {
                Some(inner.await)
            }

            // Bloat: a local that is borrowed briefly, then moved to another name.
            pub struct Report([u8; 1024]);

            $(#[$attr])?
            pub async fn borrowed_then_moved(seed: u8) -> u32 {
                let draft = Report(pattern(seed));
                let before = digest(&draft.0);
                let published = draft;
                pause().await;
                before.wrapping_add(digest(&published.0))
            }

            // Bloat: two `Copy` buffers whose uses never overlap.
            $(#[$attr])?
            pub async fn copy_phases(seed: u8) -> u32 {
                let request = pattern::<768>(seed);
                pause().await;
                let next = request[usize::from(seed)];
                let response = pattern::<768>(next);
                pause().await;
                digest(&response)
            }

            // Bloat: buffers in disjoint scopes, each held across two awaits.
            $(#[$attr])?
            pub async fn two_await_phases(seed: u8) -> u32 {
                let first = {
                    let header = pattern::<600>(seed);
                    pause().await;
                    pause().await;
                    digest(&header)
                };
                let body = pattern::<900>(first as u8);
                pause().await;
                pause().await;
                digest(&body)
            }

            // Everyday: nothing to keep but the leaf.
            $(#[$attr])?
            pub async fn no_arguments() -> u8 {
                pause().await;
                pause().await;
                42
            }

            // Everyday: never suspends.
            $(#[$attr])?
            pub async fn no_await(width: u32, height: u32) -> u32 {
                width * height
            }

            // Everyday: small scalars of mixed alignment.
            $(#[$attr])?
            pub async fn small_scalars(level: u8, id: u32, port: u16) -> u32 {
                pause().await;
                let route = id + u32::from(port);
                pause().await;
                route * u32::from(level)
            }

            // Everyday: a `&mut self` method.
            pub struct Account {
                pub balance: u64,
            }

            impl Account {
                $(#[$attr])?
                pub async fn deposit(&mut self, amount: u64) -> u64 {
                    pause().await;
                    self.balance += amount;
                    pause().await;
                    self.balance
                }
            }

            // Everyday: a `String` built across awaits.
            $(#[$attr])?
            pub async fn string_local(name: &str) -> String {
                let mut text = format!("hello {name}");
                pause().await;
                text.push_str(", welcome");
                pause().await;
                text
            }

            // Everyday: a `for` loop over a borrowed slice.
            $(#[$attr])?
            pub async fn slice_loop(values: &[u32]) -> u32 {
                let mut total = 0;
                for value in values {
                    total += value;
                    pause().await;
                }
                total
            }

            // Everyday: `loop` with a `break` value.
            $(#[$attr])?
            pub async fn retry_loop(limit: u8) -> Result<u8, u8> {
                let mut attempt = 0;
                loop {
                    pause().await;
                    attempt += 1;
                    if attempt % 3 == 0 {
                        break Ok(attempt);
                    }
                    if attempt == limit {
                        break Err(attempt);
                    }
                }
            }

            // Everyday: each branch has its own buffer.
            $(#[$attr])?
            pub async fn branch_buffers(short: bool) -> u32 {
                if short {
                    let line = pattern::<128>(1);
                    pause().await;
                    digest(&line)
                } else {
                    let block = pattern::<256>(2);
                    pause().await;
                    digest(&block)
                }
            }

            // Everyday: a chain of by-value async methods.
            pub struct Request {
                url: String,
                retries: u32,
            }

            impl Request {
                $(#[$attr])?
                pub async fn resolve(mut self) -> Self {
                    pause().await;
                    self.url.insert_str(0, "node1");
                    self
                }

                $(#[$attr])?
                pub async fn send(self) -> String {
                    pause().await;
                    format!("{} x{}", self.url, self.retries)
                }
            }

            $(#[$attr])?
            pub async fn builder_chain(retries: u32) -> String {
                let request = Request { url: "/status".to_string(), retries };
                request.resolve().await.send().await
            }

            // Everyday: `?` on both sides of an await.
            $(#[$attr])?
            pub async fn question_mark(a: &str, b: &str) -> Result<u32, std::num::ParseIntError> {
                let left: u32 = a.parse()?;
                pause().await;
                let right: u32 = b.parse()?;
                Ok(left + right)
            }

            // Everyday: three levels of calls.
            $(#[$attr])?
            pub async fn read_row(id: u64) -> u64 {
                pause().await;
                id * 3
            }

            $(#[$attr])?
            pub async fn load_user(id: u64) -> u64 {
                let row = read_row(id).await;
                row + id
            }

            $(#[$attr])?
            pub async fn three_deep(id: u64) -> u64 {
                let user = load_user(id).await;
                pause().await;
                user + 1
            }

            // Everyday: a `match` on an awaited value, with awaits in its arms.
            $(#[$attr])?
            pub async fn match_awaited(id: u64) -> u64 {
                match read_row(id).await {
                    0 => 0,
                    row if row % 2 == 0 => read_row(row).await,
                    row => load_user(row).await + 1,
                }
            }

            // Everyday: awaited values compared with each other.
            $(#[$attr])?
            pub async fn comparison(a: u64, b: u64) -> bool {
                read_row(a).await < read_row(b).await && read_row(a).await != 9
            }

            // Everyday: awaits in the arguments of an awaited call.
            $(#[$attr])?
            pub async fn nested_calls(id: u64) -> u64 {
                read_row(read_row(id).await + load_user(id).await).await
            }

            // Even: a receiver that one state holds, and a call then moves.
            $(#[$attr])?
            pub async fn held_builder() -> usize {
                let mut query = Query::default();
                pause().await;
                if query.limit == 0 {
                    query = query.limit(9);
                }
                query.run().await
            }

            // Even: a temporary receiver, ahead of an argument that awaits.
            $(#[$attr])?
            pub async fn awaited_argument() -> usize {
                Query::default().limit(Query::default().count().await).run().await
            }

            // Even: a receiver that the awaited call borrows.
            $(#[$attr])?
            pub async fn borrowed_builder() -> usize {
                Query::default().limit(3).count().await
            }

            // Even: a buffer that is borrowed, and not used after the await.
            $(#[$attr])?
            pub async fn scratch_buffer() -> u32 {
                let scratch = pattern::<256>(1);
                let sum = digest(&scratch);
                pause().await;
                sum
            }

            // Even: a future that is moved into an async block.
            $(#[$attr])?
            pub async fn moved_into_block() -> usize {
                let running = Query::default().run();
                async move { running.await + 1 }.await
            }

            // Macro: rustc makes a future of the call, which the machine awaits.
            $(#[$attr])?
            pub async fn join() -> usize {
                let (a, b) = tokio::join!(Query::default().run(), Query::default().run());
                a + b
            }

            // Macro: the futures lie in the machine, and again in that of the call.
            $(#[$attr])?
            pub async fn join_variables() -> usize {
                let (first, second) = (Query::default().run(), Query::default().run());
                let (a, b) = tokio::join!(first, second);
                a + b
            }
        }
    };
}

workloads!(rustc);
workloads!(machine, #[explicit_fsm]);

/// Polls a future to completion; returns its size, its output and the number of polls.
fn run<F: Future>(future: F) -> (usize, F::Output, u32) {
    let mut future = pin!(future);
    let mut cx = Context::from_waker(Waker::noop());
    for polls in 1..=10_000 {
        if let Poll::Ready(output) = future.as_mut().poll(&mut cx) {
            return (size_of::<F>(), output, polls);
        }
    }
    panic!("still pending after 10000 polls");
}

/// Joins two runs of one function, so that more than one path through it is compared.
fn both<A, B>(a: (usize, A, u32), b: (usize, B, u32)) -> (usize, (A, B), u32) {
    (a.0, (a.1, b.1), a.2 + b.2)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A pattern that rustc is known to lay out badly.
    Bloat,
    Everyday,
    /// With no argument to store once, the best that a machine can do is to draw even.
    Even,
    /// A macro that awaits, which costs a machine room.
    Macro,
}

/// The bytes of a workload's two futures.
pub struct Size {
    pub name: &'static str,
    pub kind: Kind,
    pub rustc: usize,
    pub machine: usize,
}

/// Evaluates `$body` once in each module, and checks that both runs did the same.
macro_rules! compare {
    ($name:ident, $kind:ident, $body:expr) => {{
        let plain = {
            use rustc::*;
            $body
        };
        let lowered = {
            use machine::*;
            $body
        };
        let name = stringify!($name);
        assert_eq!((plain.1, plain.2), (lowered.1, lowered.2), "{name}: output and polls");
        Size { name, kind: Kind::$kind, rustc: plain.0, machine: lowered.0 }
    }};
}

/// The geometric mean of the machine's size over rustc's.
pub fn mean_ratio(sizes: &[Size], kind: Kind) -> f64 {
    let of_kind = || sizes.iter().filter(|size| size.kind == kind);
    let product: f64 = of_kind().map(|size| size.machine as f64 / size.rustc as f64).product();
    product.powf(1.0 / of_kind().count() as f64)
}

pub fn measure() -> Vec<Size> {
    vec![
        compare!(big_argument, Bloat, run(big_argument(pattern(5)))),
        compare!(wrapper_tower, Bloat, run(optional(masked(delayed(job(9)))))),
        compare!(borrowed_then_moved, Bloat, run(borrowed_then_moved(3))),
        compare!(copy_phases, Bloat, run(copy_phases(11))),
        compare!(two_await_phases, Bloat, run(two_await_phases(4))),
        compare!(no_arguments, Everyday, run(no_arguments())),
        compare!(no_await, Everyday, run(no_await(6, 7))),
        compare!(small_scalars, Everyday, run(small_scalars(2, 70_000, 443))),
        compare!(mut_self_method, Everyday, {
            let mut account = Account { balance: 10 };
            let (bytes, output, polls) = run(account.deposit(32));
            (bytes, (output, account.balance), polls)
        }),
        compare!(string_local, Everyday, run(string_local("ada"))),
        compare!(slice_loop, Everyday, run(slice_loop(&[3, 1, 4, 1, 5]))),
        compare!(retry_loop, Everyday, both(run(retry_loop(5)), run(retry_loop(2)))),
        compare!(
            branch_buffers,
            Everyday,
            both(run(branch_buffers(true)), run(branch_buffers(false)))
        ),
        compare!(builder_chain, Everyday, run(builder_chain(3))),
        compare!(
            question_mark,
            Everyday,
            both(run(question_mark("12", "30")), run(question_mark("1", "x")))
        ),
        compare!(three_deep, Everyday, run(three_deep(8))),
        compare!(match_awaited, Everyday, both(run(match_awaited(2)), run(match_awaited(3)))),
        compare!(comparison, Everyday, run(comparison(1, 2))),
        compare!(nested_calls, Everyday, run(nested_calls(2))),
        compare!(held_builder, Even, run(held_builder())),
        compare!(awaited_argument, Even, run(awaited_argument())),
        compare!(borrowed_builder, Even, run(borrowed_builder())),
        compare!(scratch_buffer, Even, run(scratch_buffer())),
        compare!(moved_into_block, Even, run(moved_into_block())),
        compare!(join, Macro, run(join())),
        compare!(join_variables, Macro, run(join_variables())),
    ]
}
