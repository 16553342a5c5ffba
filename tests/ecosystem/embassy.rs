//! Tasks with a size budget, on embassy's executor for `std`.

use embassy_executor::Spawner;
use explicit_fsm::{explicit_fsm, leaf::yield_once};
use std::sync::OnceLock;
use std::sync::mpsc::{Sender, channel};

static LOG: OnceLock<Sender<u32>> = OnceLock::new();

#[explicit_fsm(max_size = 96)]
#[embassy_executor::task(pool_size = 2)]
async fn count(log: Sender<u32>, mut from: u32) {
    for _ in 0..2 {
        log.send(from).unwrap();
        from += 1;
        yield_once().await;
    }
}

#[embassy_executor::task]
#[explicit_fsm(max_size = 96)]
async fn forever(log: Sender<u32>) -> ! {
    log.send(30).unwrap();
    loop {
        std::future::pending::<()>().await;
    }
}

mod firmware {
    use super::*;

    #[explicit_fsm(max_size = 96)]
    #[embassy_executor::main]
    async fn main(spawner: Spawner) {
        let log = LOG.get().unwrap();
        spawner.spawn(count(log.clone(), 10).unwrap());
        yield_once().await;
        spawner.spawn(count(log.clone(), 20).unwrap());
        spawner.spawn(forever(log.clone()).unwrap());
    }

    pub fn boot() {
        main()
    }
}

#[test]
fn tasks_run() {
    let (sender, log) = channel();
    LOG.set(sender).unwrap();
    std::thread::spawn(firmware::boot);
    let mut seen = Vec::from_iter(log.iter().take(5));
    seen.sort();
    assert_eq!(seen, [10, 11, 20, 21, 30]);
}

#[test]
fn a_task_is_its_machine() {
    fn size<F: Future>(_: fn(Sender<u32>, u32) -> F) -> usize {
        size_of::<F>()
    }
    #[explicit_fsm]
    async fn alone(log: Sender<u32>, mut from: u32) {
        for _ in 0..2 {
            log.send(from).unwrap();
            from += 1;
            yield_once().await;
        }
    }
    assert_eq!(size(__count_task), size(alone));
}
