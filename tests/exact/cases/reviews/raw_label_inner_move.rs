// A held value is moved before a break that seems to lead to a return.
#![allow(unused, nonstandard_style)]
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run() {
    let mut item = noisy("one");
    item.touch();
    pause("a").await;
    'exit: {
        'a: {
            'r#a: {
                if eval("c", true) {
                    drop(item);
                    break 'a;
                }
            }
            break 'exit;
        }
        return;
    }
    pause("b").await;
}
fn main() {
    drive(run)
}
