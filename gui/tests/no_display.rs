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
