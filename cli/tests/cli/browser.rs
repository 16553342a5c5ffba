//! Drives the page in headless Chromium, with `browser.js`.

use crate::{Folder, MARKUP, SHOP, many_awaits};
use explicit_fsm::{StateMachine, block_on, explicit_fsm, leaf, trace};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

#[explicit_fsm]
pub async fn roll() {
    for _ in 0..2 {
        std::future::ready(()).await;
    }
    leaf::pending_times(2).await;
    tail().await;
}

fn tail() -> impl Future<Output = ()> {
    leaf::yield_once()
}

pub fn trace_of(machine: impl StateMachine) -> String {
    let (future, recording) = trace::record(machine);
    block_on(future);
    recording.trace().to_json()
}

#[test]
fn the_page_works_in_chromium() {
    let Some(chromium) = chromium() else {
        assert!(env::var("CI").as_deref() != Ok("true"), "CI needs `chromium` on PATH");
        // Unlike `eprintln!`, this is not captured by the test harness.
        let notice = "SKIPPED the browser test of `cargo fsm html`: there is no `chromium` on PATH";
        return writeln!(io::stderr(), "{notice}").unwrap();
    };
    let browse = |folder: &Folder, arguments: &str, actions: Value| {
        browse(Command::new(&chromium), folder, arguments, &actions)
    };

    let folder = Folder::with("shop.rs", SHOP);
    let actions = json!([
        { "click": ".node[data-state='1'] text" },
        { "key": "ArrowRight" },
        { "click": ".await" },
        { "click": ".arm" },
        { "click": "#theme" },
        { "key": "ArrowRight" },
        { "form": "Expansion" },
    ]);
    let seen = browse(&folder, "shop.rs copy_all", actions);
    assert_eq!(
        column(&seen, "node"),
        json!(["Start", "Read", "Done", "Read", "Start", "Start", "Read", "Read"])
    );
    assert_eq!(seen[1]["await"], "from.read(&mut buffer).await");
    assert_eq!(seen[1]["holds"], json!(["future", "total", "buffer", "limit", "from"]));
    assert_eq!(seen[1]["declared"], json!(["from", "limit", "buffer", "total"]));
    assert_eq!((&seen[2]["await"], &seen[2]["holds"]), (&json!(""), &json!([])));
    assert_eq!(
        seen[1]["arm"].as_str().unwrap().trim(),
        "Read { future, total, buffer, limit, from } => {"
    );
    assert!(seen[7]["arm"].as_str().unwrap().contains("CopyAll::Read"), "{}", seen[7]);
    assert_eq!(column(&seen, "cut_off"), Value::from_iter([false; 8]));
    assert_ne!(seen[4]["paper"], seen[5]["paper"]);

    let wide = "async fn f() { writer.write_all(&receive_buffer[..number_of_bytes_read]).await; }";
    let wide = wide.replace("f()", "f(writer: W, receive_buffer: B, number_of_bytes_read: N)");
    let seen = browse(&Folder::with("a.rs", wide), "a.rs f", json!([{ "key": "ArrowDown" }]));
    assert_eq!(seen[1]["cut_off"], false);

    let enlarge = json!({ "click": "#diagram .enlarge" });
    let seen = browse(&folder, "shop.rs größe", json!([{ "key": "ArrowDown" }, enlarge, enlarge]));
    assert_eq!(seen[2]["panes"], json!(["diagram"]));
    assert_eq!(seen[3]["panes"], json!(["source", "held", "machine", "diagram"]));
    assert_eq!(seen[1]["await"], "zähle(käufer).await");

    let folder = Folder::with("a.rs", include_str!("browser.rs"));
    folder.write("t.json", trace_of(roll()));
    let (forward, back) = (json!({ "key": "ArrowRight" }), json!({ "key": "ArrowLeft" }));
    let button = |name: &str| json!({ "click": name });
    let actions =
        json!([forward, button("#forward"), forward, forward, forward, button("#back"), back]);
    let seen = browse(&folder, "a.rs roll --trace t.json", actions);
    let waits = "PendingTimes";
    let nodes = json!(["Start", waits, waits, "Tail", "Done", "Done", "Tail", waits]);
    assert_eq!(column(&seen, "node"), nodes);
    let first = "Poll 1 of 4 Start → Ready ×2 → PendingTimes returns Pending 1 wake, ";
    assert!(seen[1]["poll"].as_str().unwrap().starts_with(first), "{}", seen[1]);
    assert_eq!(seen[1]["edges"], json!(["0-1", "1-1", "1-2"]));
    assert_eq!(seen[2]["edges"], json!([]));

    let seen =
        browse(&Folder::with("a.rs", MARKUP), "a.rs markup", json!([{ "key": "ArrowDown" }]));
    assert_eq!(seen[1]["source"], MARKUP.trim_end());
    assert_eq!((&seen[1]["title"], &seen[1]["foreign"]), (&json!("markup"), &json!(0)));

    let steps = Value::from_iter(vec![json!({ "key": "ArrowDown" }); 20]);
    let seen = browse(&Folder::with("a.rs", many_awaits(20)), "a.rs many", steps);
    assert_eq!(seen[20]["await"], "step(19).await");
    assert_eq!(column(&seen, "in_view"), Value::from_iter([true; 21]));
    assert_eq!(seen[0]["overlaps"], 0);
}

fn chromium() -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let name = format!("chromium{}", env::consts::EXE_SUFFIX);
    folders.iter().map(|folder| folder.join(&name)).find(|path| path.is_file())
}

/// Makes a page, and returns what it shows at first and after each action.
fn browse(mut chromium: Command, folder: &Folder, arguments: &str, actions: &Value) -> Vec<Value> {
    assert_eq!(folder.output(&format!("html {arguments} -o page.html")), "");
    let path = folder.0.path().join("page.html");
    let driver = format!("<script>{}report({actions})</script>", include_str!("browser.js"));
    fs::write(&path, fs::read_to_string(&path).unwrap() + &driver).unwrap();

    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --window-size=1280,720";
    chromium.args(flags.split(' '));
    chromium.arg(format!("--user-data-dir={}", folder.0.path().join("profile").display()));
    // Chromium does not start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&path.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let output = chromium.arg("--dump-dom").arg(&path).output().unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let report =
        dom.split_once("<body><output>").and_then(|(_, rest)| rest.split_once("</output>"));
    let (report, _) =
        report.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    serde_json::from_str(&html_escape::decode_html_entities(report)).unwrap()
}

fn column(seen: &[Value], key: &str) -> Value {
    seen.iter().map(|view| view[key].clone()).collect()
}
