//! Functions with long names and deep lines. The file is not compiled.

async fn copy_all(reader: &mut impl AsyncRead, writer: &mut impl AsyncWrite) -> io::Result<u64> {
    let mut buffer = vec![0u8; 4096];
    let mut total_copied = 0;
    loop {
        let bytes_read = reader.read(&mut buffer).await?;
        if bytes_read == 0 { return Ok(total_copied); }
        writer.write_all(&buffer[..bytes_read]).await?;
        total_copied += bytes_read as u64;
    }
}

async fn deep(the_buffer_into_which_everything_that_the_peer_sends_is_received: Buffer, n: usize) {
    for a in first() {
        for b in second(a) {
            for c in third(b) {
                for d in fourth(c) {
                    for e in fifth(d) {
                        for f in sixth(e) {
                            for g in seventh(f) {
                                for h in eighth(g) {
                                    connection_manager.outgoing_messages.write_all(&the_buffer_into_which_everything_that_the_peer_sends_is_received[..n], other(h).await).await;
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Its edges cross, skip states, and lead back.
async fn tangle() {
    'outer: loop {
        if a() { first().await }
        while b() {
            if c() { second().await } else if d() { continue 'outer }
            if e() { third().await } else if f() { return }
            if g() { break 'outer }
        }
        if h() { fourth().await }
    }
    last().await;
}
