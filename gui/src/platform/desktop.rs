//! How desktops know the program: its id, its icon, and its entry in the menu of applications.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// Ties the window to the entry and to the icon.
pub const APP_ID: &str = "heibai";
pub const ICON_PNG: &[u8] = include_bytes!("../../assets/heibai.png");
const ICON_SVG: &[u8] = include_bytes!("../../assets/heibai.svg");
/// As a package would install it, with the program on the search path.
const ENTRY: &str = include_str!("../../assets/heibai.desktop");

/// Places in the person's data folder.
const ENTRY_FILE: &str = "applications/heibai.desktop";
const ICON_FILES: [(&str, &[u8]); 2] = [
    ("icons/hicolor/scalable/apps/heibai.svg", ICON_SVG),
    ("icons/hicolor/128x128/apps/heibai.png", ICON_PNG),
];

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum EntryChange {
    Install,
    Remove,
}

impl EntryChange {
    /// Returns the files that were written or removed.
    pub fn make(self) -> io::Result<Vec<PathBuf>> {
        if cfg!(any(windows, target_os = "macos")) {
            return Err(io::Error::other("desktop entries are for Linux and the BSDs"));
        }
        let data = dirs::data_dir().ok_or_else(|| io::Error::other("there is no home folder"))?;
        let files = match self {
            Self::Install => install(&data, &env::current_exe()?)?,
            Self::Remove => remove(&data)?,
        };
        // Menus notice by themselves, but "Open with" reads a cache, where this program keeps one.
        let mut refresh = Command::new("update-desktop-database");
        let _ = refresh.arg(data.join("applications")).stderr(Stdio::null()).status();
        Ok(files)
    }
}

fn install(data: &Path, program: &Path) -> io::Result<Vec<PathBuf>> {
    let entry = program.to_str().map(entry_for).ok_or_else(|| {
        io::Error::other(format!("an entry can only hold a path in UTF-8: {}", program.display()))
    })?;
    let write = |(name, bytes)| {
        let path: PathBuf = data.join::<&str>(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| placed(&path, &cause))?;
        heibai_records::save(&path, bytes).map_err(io::Error::other)?;
        Ok(path)
    };
    ICON_FILES.into_iter().chain([(ENTRY_FILE, entry.as_bytes())]).map(write).collect()
}

fn remove(data: &Path) -> io::Result<Vec<PathBuf>> {
    let names = ICON_FILES.iter().map(|&(name, _)| name).chain([ENTRY_FILE]);
    let remove = |path: PathBuf| match fs::remove_file(&path) {
        Ok(()) => Some(Ok(path)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => Some(Err(placed(&path, &cause))),
    };
    names.map(|name| data.join(name)).filter_map(remove).collect()
}

fn placed(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}

/// The entry with the program's whole path, since a desktop's search path seldom has Cargo's folder.
fn entry_for(program: &str) -> String {
    let line = |line: &str| match line.split_once('=') {
        Some(("TryExec", _)) => format!("TryExec={}\n", as_value(program)),
        Some(("Exec", _)) => format!("Exec={} %f\n", as_value(&as_argument(program))),
        _ => format!("{line}\n"),
    };
    ENTRY.lines().map(line).collect()
}

/// The Desktop Entry Specification quotes an argument, and then escapes the value that holds it.
fn as_argument(text: &str) -> String {
    let escape = |text: String, special| text.replace(special, &format!(r"\{special}"));
    let escaped = ['\\', '"', '`', '$'].into_iter().fold(text.replace('%', "%%"), escape);
    format!("\"{escaped}\"")
}

fn as_value(text: &str) -> String {
    text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_path_stays_one_argument_on_one_line() {
        let entry = entry_for("/我的 games/$5 \"100%\"\\\n/heibai");
        let exec = r#"Exec="/我的 games/\\$5 \\"100%%\\"\\\\\n/heibai" %f"#;
        assert!(entry.lines().any(|line| line == exec), "{entry}");
        assert_eq!(entry.lines().count(), ENTRY.lines().count());
    }

    #[test]
    fn the_entry_names_the_window_and_the_icon() {
        for key in ["Icon", "StartupWMClass"] {
            assert!(ENTRY.lines().any(|line| line == format!("{key}={APP_ID}")), "{key}");
        }
        assert!(eframe::icon_data::from_png_bytes(ICON_PNG).is_ok());
    }
}
