// A `select!` loop cancels a job whenever a command comes first, and its handlers await and jump.
use explicit_fsm::explicit_fsm;
use support::*;
use tokio::sync::mpsc;
use tokio::time::{Duration, sleep};

#[explicit_fsm]
async fn job(done: &mut u32) {
    let _work = noisy("work");
    sleep(Duration::from_secs(4)).await;
    *done += 1;
}

#[explicit_fsm]
async fn serve(mut commands: mpsc::Receiver<Noisy>) -> Result<u32, Noisy> {
    let mut done = 0;
    let deadline = sleep(Duration::from_secs(21));
    tokio::pin!(deadline);
    loop {
        tokio::select! {
            biased;
            Some(command) = commands.recv() => {
                if command.inspect().await > 4 {
                    return Err(command);
                }
                continue;
            }
            () = job(&mut done), if done < 3 => event("finished"),
            _ = &mut deadline => break,
        }
        pause("between").await;
    }
    Ok(done)
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() {
    for last in ["go", "shutdown"] {
        let (sender, commands) = mpsc::channel(1);
        let server = tokio::spawn(serve(commands));
        for (seconds, command) in [(1, "a"), (6, last)] {
            sleep(Duration::from_secs(seconds)).await;
            sender.send(noisy(command)).await.unwrap();
        }
        drop(sender);
        record(format_args!("{:?}", server.await.unwrap()));
    }
}
