//! A function has a guard at its await if its name begins with `held`.

use std::future::ready;
use std::sync::{Mutex, MutexGuard};

pub async fn held_in_a_box(mutex: &Mutex<u8>) {
    let _boxed = Box::new(mutex.lock());
    ready(()).await;
}

pub async fn held_by_a_pattern(mutex: &Mutex<u8>) {
    if let Ok(guard) = mutex.lock() {
        ready(*guard).await;
    }
}

pub async fn held_by_a_scrutinee(mutex: &Mutex<u8>) {
    if let Some(next) = mutex.lock().unwrap().checked_add(1) {
        ready(next).await;
    }
}

pub async fn held_by_a_wildcard(mutex: &Mutex<u8>) {
    if let Ok(_) = mutex.lock() {
        ready(()).await;
    }
}

pub async fn held_perhaps(mutex: &Mutex<u8>) {
    let pair = (mutex.lock().unwrap(), String::new());
    drop(pair.0);
    ready(()).await;
}

pub async fn held_after_another(mutex: &Mutex<u8>) {
    let mut guard = mutex.lock().unwrap();
    *guard += 1;
    drop(guard);
    let mut guard = mutex.lock().unwrap();
    *guard += 1;
    ready(()).await;
}

pub async fn dropped_in_a_branch(mutex: &Mutex<u8>) {
    if let Ok(mut guard) = mutex.lock() {
        *guard += 1;
        drop(guard);
        ready(()).await;
    }
}

pub async fn taken_again_later(mutex: &Mutex<u8>) {
    let mut guard = mutex.lock().unwrap();
    *guard += 1;
    drop(guard);
    ready(()).await;
    guard = mutex.lock().unwrap();
    *guard += 1;
}

pub async fn lent(guard: &mut MutexGuard<'_, u8>) {
    ready(()).await;
    **guard += 1;
}
