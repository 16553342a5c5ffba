//! Opens a file in a headless browser that is kept off the network, and reads its console.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::channel;
use std::time::Duration;
use std::{env, fs, thread};

/// What `viewer.js` writes before and after each result, and as the last of them.
const QUOTE: &str = "@@";
const END: &str = "end";
/// A browser that says nothing for this long has hung.
const PATIENCE: Duration = Duration::from_secs(300);

const CHROMIUM_FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run \
    --disable-sync --disable-background-networking --disable-component-update \
    --window-size=1400,1000 --allow-file-access-from-files --enable-logging=stderr";
const FIREFOX_PREFERENCES: &str = r#"
user_pref("devtools.console.stdout.content", true);
user_pref("security.fileuri.strict_origin_policy", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"#;

pub enum Browser {
    Chromium(PathBuf),
    Firefox(PathBuf),
}

impl Browser {
    pub fn chromium() -> Option<Self> {
        on_path("chromium").map(Self::Chromium)
    }

    pub fn firefox() -> Option<Self> {
        on_path("firefox").or_else(|| on_path("firefox-esr")).map(Self::Firefox)
    }

    /// The results that the script of a page reports.
    pub fn results(&self, page: &Path) -> Vec<String> {
        let (console, writer) = io::pipe().unwrap();
        let mut command = self.command(&page.with_file_name("profile"));
        command.arg(page).stdout(writer.try_clone().unwrap()).stderr(writer);
        let mut browser = command.spawn().unwrap();
        // It holds the pipe open, which must close if the browser dies.
        drop(command);
        let (sender, lines) = channel();
        let console = BufReader::new(console).lines().map_while(Result::ok);
        thread::spawn(move || { console }.try_for_each(|line| sender.send(line)));

        let (mut results, mut said) = (Vec::new(), String::new());
        while let Ok(line) = lines.recv_timeout(PATIENCE) {
            match line.split(QUOTE).nth(1) {
                Some(END) => break,
                Some(result) => results.push(result.to_owned()),
                None => said += &format!("{line}\n"),
            }
        }
        browser.kill().and_then(|()| browser.wait()).unwrap();
        assert!(!results.is_empty(), "{said}");
        results
    }

    fn command(&self, profile: &Path) -> Command {
        fs::create_dir(profile).unwrap();
        let (Self::Chromium(program) | Self::Firefox(program)) = self;
        let mut command = Command::new(program);
        if let Self::Firefox(_) = self {
            fs::write(profile.join("user.js"), FIREFOX_PREFERENCES).unwrap();
            command.args(["--headless", "--no-remote", "--profile"]).arg(profile);
            return command;
        }
        command.args(CHROMIUM_FLAGS.split(' ')).arg("--host-resolver-rules=MAP * ~NOTFOUND");
        command.arg("--no-proxy-server").arg(format!("--user-data-dir={}", profile.display()));
        // Chromium does not start as root with its sandbox on.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        command
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|it| it.is_file())
}
