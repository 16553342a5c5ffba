//! Fetches pages on tokio from a loopback server that it starts, and dumps the parked tasks while
//! one fetch hangs: `cargo run --example tokio_fetch`.

use explicit_fsm::{dump, explicit_fsm};
use std::io;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

/// Answers every path but `/silent`, whose connection it hands over unanswered.
#[explicit_fsm]
async fn serve(listener: TcpListener, ignored: Sender<TcpStream>) -> io::Result<()> {
    loop {
        let (mut stream, _) = listener.accept().await?;
        let mut request = String::new();
        let mut reader = BufReader::new(&mut stream);
        while !request.ends_with("\r\n\r\n") && reader.read_line(&mut request).await? > 0 {}
        if request.starts_with("GET /silent ") {
            ignored.send(stream).await.map_err(io::Error::other)?;
        } else {
            stream.write_all(b"HTTP/1.0 200 OK\r\n\r\none state for each await").await?;
        }
    }
}

#[explicit_fsm]
async fn get(server: SocketAddr, path: &str) -> io::Result<String> {
    let mut stream = TcpStream::connect(server).await?;
    let request = format!("GET {path} HTTP/1.0\r\n\r\n");
    stream.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    stream.read_to_string(&mut response).await?;
    let (_, body) = response.split_once("\r\n\r\n").ok_or(io::ErrorKind::InvalidData)?;
    Ok(body.to_owned())
}

#[explicit_fsm]
async fn fetch(server: SocketAddr, path: &str, pages: Sender<String>) -> io::Result<()> {
    let page = timeout(Duration::from_secs(2), get(server, path)).await??;
    pages.send(page).await.map_err(io::Error::other)
}

#[explicit_fsm]
async fn count_words(mut pages: Receiver<String>) -> io::Result<usize> {
    let mut words = 0;
    while let Some(page) = pages.recv().await {
        words += spawn_blocking(move || page.split_whitespace().count()).await?;
    }
    Ok(words)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let server = listener.local_addr()?;
    let ((ignore, mut ignored), (pages, inbox)) = (channel(1), channel(1));
    tokio::spawn(dump::track("server", serve(listener, ignore)));
    let words = tokio::spawn(dump::track("counter", count_words(inbox)));
    let [a, b, silent] = ["/a", "/b", "/silent"]
        .map(|path| tokio::spawn(dump::track(path, fetch(server, path, pages.clone()))));
    drop(pages);

    a.await??;
    b.await??;
    let _unanswered = ignored.recv().await;
    let dump = dump::tasks();
    println!("{dump}\n");
    let hanging = dump.tasks.iter().find(|task| task.name == "/silent").expect("it still waits");
    assert!(hanging.backtrace.frames.iter().map(|frame| frame.function).eq(["fetch", "get"]));

    let (error, words) = (silent.await?.expect_err("it has no answer"), words.await??);
    println!("/silent: {error}\nwords on the other pages: {words}");
    assert_eq!((error.kind(), words), (io::ErrorKind::TimedOut, 10));
    Ok(())
}
