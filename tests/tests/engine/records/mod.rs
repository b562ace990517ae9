//! `convert` and `review`, and the review and practice behind them, with real engines.

mod convert;
#[cfg(unix)]
mod examples;
#[cfg(target_os = "linux")]
mod limits;
mod review;
mod stored;
mod study;

use std::fs;

use heibai_tests::{Finished, engine, run};
use tempfile::TempDir;

/// A folder for the engine to work in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn call(&self, arguments: &str, input: &str) -> Finished {
        run(engine().args(shell_words::split(arguments).unwrap()).current_dir(&self.0), input)
    }

    /// Runs a line in which `heibai-engine` is the program under test.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Finished {
        let script = line.replace("heibai-engine ", "\"$0\" ");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(engine().get_program()).env_remove("HEIBAI_CPU");
        run(shell.current_dir(&self.0), "")
    }

    /// Standard output, after a success.
    #[track_caller]
    fn output(&self, arguments: &str, input: &str) -> String {
        let finished = self.call(arguments, input);
        assert_eq!(finished.status, Some(0), "{arguments}: {}", finished.errors);
        finished.lines.join("\n")
    }

    #[track_caller]
    fn fails(&self, arguments: &str, status: i32, cause: &str) {
        let finished = self.call(arguments, "");
        assert_eq!(finished.status, Some(status), "{arguments}: {}", finished.errors);
        assert!(finished.errors.contains(cause), "{arguments}: {}", finished.errors);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}
