//! A virtual screen with the window on it, and a hand on its pointer and keys.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use heibai_rules::{Point, Position};
use heibai_tests::{Owned, program, signal};
use tempfile::TempDir;

use crate::screen::{BoardArea, Screen};

/// Long enough for software rendering on a loaded machine.
const TIMEOUT: Duration = Duration::from_secs(90);

/// Looks again and again, until `look` finds something.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(40));
    }
}

pub struct Desktop {
    window: Owned,
    _server: Owned,
    display: String,
    dir: TempDir,
}

impl Desktop {
    /// Opens the window on a screen of its own, with fresh settings and no system fonts.
    pub fn open(flags: &[&str]) -> (Self, BoardArea) {
        let dir = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                "1100x800x24",
                "-noreset",
                "-fbdir",
            ])
            .arg(dir.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Owned)
            .expect("this test needs Xvfb, which did not start");
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb starts").unwrap());

        fs::write(dir.path().join("fonts.conf"), "<fontconfig></fontconfig>").unwrap();
        let window = start_window(&display, dir.path(), flags);
        let desktop = Self { window, _server: server, display, dir };
        // The pointer starts in the middle, where its ghost would hide a point.
        desktop.xdotool("mousemove 0 0");
        let board = desktop.find_board(8);
        // There is no window manager to do this. The class is the one that the desktop entry names.
        desktop.xdotool("search --class ^heibai$ windowfocus --sync");
        (desktop, board)
    }

    /// Kills the window with no warning, and returns what it showed last.
    pub fn kill(&mut self) -> Screen {
        signal(self.process_id(), "STOP");
        let screen = self.screen();
        signal(self.process_id(), "KILL");
        self.wait_for_exit();
        eventually("an empty screen", || self.screen().find_board(8).is_none().then_some(()));
        screen
    }

    /// Starts the window again, on the same state.
    pub fn launch(&mut self, flags: &[&str]) {
        self.window = start_window(&self.display, self.dir.path(), flags);
    }

    /// The window's state folder.
    pub fn state(&self) -> &Path {
        self.dir.path()
    }

    pub fn screen(&self) -> Screen {
        Screen::from_xwd(fs::read(self.dir.path().join("Xvfb_screen0")).unwrap())
    }

    /// Where the board is, if it has this size.
    pub fn find_board(&self, size: u8) -> BoardArea {
        eventually("the board", || self.screen().find_board(size))
    }

    pub fn wait_for(&self, board: BoardArea, position: &Position) {
        eventually(&position.fen(), || self.screen().shows(board, position).then_some(()));
    }

    /// Waits for a position on a board that may not be there yet, and returns where that is.
    pub fn wait_for_board(&self, position: &Position) -> BoardArea {
        eventually(&position.fen(), || {
            let screen = self.screen();
            screen.find_board(position.variant().size()).filter(|&it| screen.shows(it, position))
        })
    }

    pub fn click(&self, board: BoardArea, point: Point) {
        let (x, y) = board.center(point);
        // The pointer leaves again, or its ghost disc would hide a square.
        self.xdotool(&format!("mousemove {x} {y} click 1 mousemove 0 0"));
    }

    pub fn press(&self, key: &str) {
        self.xdotool(&format!("key {key}"));
    }

    /// Enters text that has no space in it, once a dialog has come over the board.
    pub fn write_in_dialog(&self, board: BoardArea, text: &str) {
        eventually("the dialog", || self.screen().is_covered(board).then_some(()));
        self.xdotool(&format!("type {text}"));
        self.press("Return");
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowfocus getwindowname").trim().to_owned()
    }

    pub fn process_id(&self) -> u32 {
        self.window.0.id()
    }

    /// The processes that the window has started and that still run.
    pub fn engines(&self) -> Vec<u32> {
        let entries = fs::read_dir("/proc").unwrap().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let ours = Some(self.process_id().to_string());
        ids.filter(|&id| status(id, "PPid") == ours && is_running(id)).collect()
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually("the window to close", || self.window.0.try_wait().unwrap())
    }

    fn xdotool(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display);
        let output = command.output().expect("this test needs xdotool, which did not start");
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

fn start_window(display: &str, dir: &Path, flags: &[&str]) -> Owned {
    Command::new(program("heibai", "heibai"))
        .arg("--state-dir")
        .arg(dir)
        // `screen` knows the board and a notice by their colours.
        .args(["--board", "classic", "--theme", "dark"])
        .args(flags)
        .env("DISPLAY", display)
        .env("FONTCONFIG_FILE", dir.join("fonts.conf"))
        .env("LANGUAGE", "en")
        .env_remove("WAYLAND_DISPLAY")
        .spawn()
        .map(Owned)
        .unwrap()
}

/// One field of what the kernel tells of a process.
pub fn status(id: u32, field: &str) -> Option<String> {
    let text = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    value.map(|value| value.trim().to_owned())
}

pub fn is_running(id: u32) -> bool {
    status(id, "State").is_some_and(|state| !state.starts_with(['Z', 'X']))
}
