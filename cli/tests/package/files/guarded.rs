use std::cell::RefCell;
use std::future::ready;
use std::hint::black_box;
use std::sync::Mutex;

pub struct Permit;

pub async fn count(total: &Mutex<Vec<u8>>) {
    let mut guard = total.lock().unwrap();
    guard.push(1);
    drop(guard);
    ready(()).await;
}

pub async fn accepted(cell: &RefCell<u8>) {
    let borrow = Some(cell.borrow());
    ready(()).await;
    black_box(&borrow);
    drop(borrow);
    ready(()).await;
}

pub async fn read() {
    let table = [0u8; 2000];
    let buffer = [0u8; 1000];
    ready(()).await;
    black_box((&buffer, &table));
}

pub async fn serve() {
    read().await;
}

pub fn tasks(total: &Mutex<u8>) {
    black_box(&async { read().await });
    black_box(&async {
        let mut lock = total.lock().unwrap();
        *lock += 1;
        drop(lock);
        ready(()).await;
    });
}
