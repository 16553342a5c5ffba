//! The label of a `while` hides an outer one in its condition too. No attribute silences rustc's
//! warning about that, so this is no case of `tests/exact`.
use explicit_fsm::explicit_fsm;

#[explicit_fsm]
async fn count() -> u32 {
    let mut n = 0;
    'a: loop {
        'a: while {
            if n > 0 {
                break 'a;
            }
            true
        } {
            n += 1;
        }
        std::future::ready(()).await;
        n += 1;
        if n > 3 {
            break n;
        }
    }
}

fn main() {
    assert_eq!(explicit_fsm::block_on(count()), 4);
}
