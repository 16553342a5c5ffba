// A macro of the body leaves a labelled block, past code that would have returned.
use explicit_fsm::explicit_fsm;
use support::*;

#[explicit_fsm]
async fn run(n: usize) -> bool {
    let request = noisy("request");
    let name = request.name();
    pause("one").await;
    'valid: {
        macro_rules! require {
            ($holds:expr) => {
                if !$holds {
                    break 'valid;
                }
            };
        }
        require!(n > 0);
        return true;
    }
    step("penalty", noisy("penalty")).await;
    event(name);
    false
}

fn main() {
    drive(|| run(0));
    drive(|| run(1));
}
