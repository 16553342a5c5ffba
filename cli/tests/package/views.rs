//! The views of a file with `--build`.

use crate::{Package, assert_has};
use serde_json::Value;

const ECHO: &str = "
    pub struct Socket(u32);
    impl Socket {
        async fn read(&mut self, _: &mut [u8]) -> usize { 0 }
        fn port(&self) -> u32 { self.0 }
    }
    pub async fn echo(mut socket: Socket) {
        let mut buffer = [0; 1024];
        for _ in 0..socket.read(&mut buffer).await {
            std::future::ready(buffer[0]).await;
        }
    }
    pub async fn idle(socket: Socket) {
        std::future::ready(socket.port()).await;
    }
    pub async fn unused<T>(_: T) {}";

#[test]
fn the_views_gain_types_and_lose_their_doubts() {
    let package = Package::with("src/lib.rs", ECHO);
    assert_has(&package.output("fsm sketch src/lib.rs echo"), "buffer: _");
    let sketch = package.output("fsm sketch src/lib.rs echo --build");
    for part in
        ["future: impl Future, buffer: [u8; 1024]", "future: Ready<u8>", "Range<usize>", "/// 4 B."]
    {
        assert_has(&sketch, part);
    }
    for line in ["explain src/lib.rs echo", "explain src"] {
        assert_has(&package.output(&format!("fsm {line} --build")), "buffer: [u8; 1024], 1024 B");
    }
    let page = package.output("fsm html src/lib.rs echo --build");
    assert_has(&page, r#"buffer</code><code>: [u8; 1024]</code></div><td class="bytes">1024<"#);
    let json = package.output("fsm explain src/lib.rs echo --build --release --json");
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["functions"][0]["states"][0]["holds"][0]["bytes"], 4);

    assert_has(&package.output("fsm explain src/lib.rs idle"), "depends on types");
    assert_has(
        &package.output("fsm explain src/lib.rs idle --build"),
        "It does not borrow from itself.",
    );
    assert_has(&package.output("fsm sketch src/lib.rs idle"), "may have been moved");
    assert!(!package.output("fsm sketch src/lib.rs idle --build").contains(" may "));

    assert_has(&package.cargo("fsm explain src/lib.rs unused --build").2, "`unused` has no types");
    assert_has(&package.failure("fsm explain src/lib.rs --release"), "need `--build`");
}
