//! Finds the programs under test, and the files that they are tested on.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use escargot::CargoBuild;

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the repository")
}

/// KataGo's smallest network, under the shared data.
pub const B6C96: &str = "go/g170-b6c96-s175395328-d26788732.bin.gz";

/// A file under `../shared/data`, which must be there. A test that calls this is ignored, and its
/// name starts with `shared_data_`, so that it can be skipped where the folder is absent.
#[track_caller]
pub fn shared_data(name: &str) -> PathBuf {
    let path = repository().join("../shared/data").join(name);
    assert!(path.exists(), "this test needs {}", path.display());
    path
}

/// Another program, with `task` in place of each `{}`. Its folder is relative to the repository's.
pub fn peer(command_line: &str, task: &str, folder: &Path) -> Command {
    let words = shell_words::split(command_line).expect("the peer's command has balanced quotes");
    let mut words = words.iter().map(|word| word.replace("{}", task));
    let mut command = Command::new(words.next().expect("the peer's command names a program"));
    command.args(words).current_dir(repository().join(folder));
    command
}

/// A command that runs `heibai-engine` on its default code path.
pub fn engine() -> Command {
    let mut command = Command::new(program("heibai-engine", "heibai-engine"));
    command.env_remove("HEIBAI_CPU");
    command
}

/// The path of a package's binary, which is built on first use in the tests' own profile.
///
/// `TEST_HEIBAI` and `TEST_HEIBAI_ENGINE` name programs to test in place of those.
pub fn program(package: &str, binary: &str) -> PathBuf {
    if let Some(path) = env::var_os(format!("TEST_{}", binary.to_uppercase().replace('-', "_"))) {
        return path.into();
    }
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = heibai_rules::lock(&BUILT);
    built.entry(binary.to_owned()).or_insert_with(|| build(package, binary)).clone()
}

fn build(package: &str, binary: &str) -> PathBuf {
    let mut build = CargoBuild::new()
        .manifest_path(repository().join("Cargo.toml"))
        .package(package)
        .bin(binary)
        .current_release();
    // Cargo sets these for a running test. A build script that watches one would run again here,
    // and once more at the next plain build.
    for (name, _) in env::vars_os() {
        let is_ours = |prefix| name.to_string_lossy().starts_with(prefix);
        if is_ours("CARGO_PKG_") || is_ours("CARGO_MANIFEST_") {
            build = build.env_remove(name);
        }
    }
    build.run().unwrap_or_else(|error| panic!("cannot build {binary}: {error}")).path().to_owned()
}
