//! What the program does with no display.

use std::io::Write;
use std::process::{Command, Stdio};

fn heibai() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_heibai"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

#[test]
#[cfg(all(unix, not(target_os = "macos")))]
fn the_window_fails_and_points_to_the_engine() {
    let state = tempfile::tempdir().unwrap();
    let output = heibai().arg("--state-dir").arg(state.path()).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("needs a display") && message.contains("heibai-engine"), "{message}");
    assert!(message.contains("DISPLAY is set") && !message.contains(".rs:"), "{message}");
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn help_the_version_and_completions_are_printed() {
    assert!(printed(heibai().arg("--help")).contains("Examples:"));
    let version = printed(heibai().arg("--version"));
    assert_eq!(version.trim(), concat!("heibai ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(printed(heibai().args(["--completions", shell])).contains("state-dir"), "{shell}");
    }
    assert!(printed(heibai().args(["--completions", "bash"])).contains("go gomoku reversi"));
}

#[test]
#[cfg(all(unix, not(target_os = "macos")))]
fn the_desktop_entry_is_installed_and_removed() {
    let home = tempfile::tempdir().unwrap();
    let data = home.path().join("我的 data");
    let change = |it| printed(heibai().args(["--desktop-entry", it]).env("XDG_DATA_HOME", &data));
    let files = change("install");
    let entry = std::fs::read_to_string(data.join("applications/heibai.desktop")).unwrap();
    let program = std::fs::canonicalize(env!("CARGO_BIN_EXE_heibai")).unwrap();
    assert!(entry.contains(&format!("\nTryExec={}\n", program.display())), "{entry}");
    let count = || files.lines().filter(|file| std::path::Path::new(file).is_file()).count();
    assert_eq!(count(), 3);
    assert_eq!((change("remove"), count()), (files.clone(), 0));
    assert_eq!(change("remove"), "");
}

#[test]
fn the_built_in_engine_plays() {
    let mut engine =
        heibai().arg("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let script = b"position startpos moves f5\ngo depth 2 searchmoves d6\n";
    engine.stdin.take().unwrap().write_all(script).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().last(), Some("bestmove d6"));
}
