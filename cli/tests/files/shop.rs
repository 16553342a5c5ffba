//! Functions for the tests to look at. The file is not compiled, and could not be.

async fn copy_all<R: Source>(mut from: R, limit: usize) -> Result<usize, Closed> {
    let mut buffer = [0; 64];
    let mut total = 0;
    while total < limit {
        total += from.read(&mut buffer).await?;
    }
    Ok(total)
}

impl Shop {
    /// Grüßt die Kundschaft.
    async fn größe(&self, käufer: String) -> usize {
        let gruß = "Grüß
Gott";
        let länge = gruß.len() + zähle(käufer).await;
        länge
    }

    async fn open(&self) {
        let guard = lock();
        tokio::join!(lights(), doors());
    }
}

impl Till {
    async fn open(&self) {}
}

impl Drawer for Till {
    async fn open(&self) {}
}

trait Drawer {
    async fn open(&self);

    async fn shut(&self) {}
}

cfg_net! {
    mod net {
        #[cfg(unix)]
        async fn r#connect() {}
        #[cfg(windows)]
        async fn connect() {}
    }
}
