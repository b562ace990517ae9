//! The folder in which a run keeps each finished piece of work, so that it can resume.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Paths {
    /// Folder for the work done so far
    #[arg(long)]
    pub dir: PathBuf,
    /// File for the result. Training in rounds replaces it as it goes
    #[arg(long)]
    pub out: PathBuf,
}

pub struct Workspace(PathBuf);

impl Workspace {
    /// Opens or makes the folder. One that was filled with other `settings` is refused.
    pub fn open(folder: &Path, settings: &str) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let workspace = Self(folder.to_owned());
        let recorded = workspace.load_or_make("settings.txt", || Ok(settings.into()))?;
        ensure!(
            recorded == settings.as_bytes(),
            "{} holds a run with other settings ({}): choose another folder",
            folder.display(),
            String::from_utf8_lossy(&recorded)
        );
        Ok(workspace)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    /// The contents of the file of this name, which is made now unless an earlier run made it.
    pub fn load_or_make(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let path = self.0.join(name);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let bytes = make()?;
                heibai_records::save(&path, &bytes)?;
                Ok(bytes)
            }
            read => read.with_context(|| format!("cannot read {}", path.display())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_made_once_and_other_settings_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        for attempt in [1, 2] {
            let workspace = Workspace::open(folder.path(), "seed 1").unwrap();
            assert_eq!(workspace.load_or_make("a", || Ok(vec![attempt])).unwrap(), [1]);
        }
        let error = Workspace::open(folder.path(), "seed 2").err().unwrap();
        assert!(error.to_string().contains("other settings (seed 1)"));
    }
}
