//! Atomic saves.

use std::fs;
use std::io::Write;

use heibai_records::{AtomicFile, save};

#[test]
fn the_old_file_stays_until_the_new_one_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    save(&path, b"old").unwrap();
    let mut abandoned = AtomicFile::create(&path).unwrap();
    abandoned.write_all(&[b'x'; 100_000]).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    drop(abandoned);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(save(&path, b"new").unwrap_err().to_string().ends_with("game.sgf: it is read-only"));
    assert!(
        save(&path.join("below"), b"new").unwrap_err().to_string().starts_with("cannot write ")
    );
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, real, plain] = ["link", "real", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("real", &link).unwrap();
    save(&link, b"first").unwrap();
    fs::write(&plain, b"").unwrap();
    assert_eq!(mode(&real), mode(&plain));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    save(&link, b"second").unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&real).unwrap(), mode(&real)), (b"second".to_vec(), 0o640));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_behind_a_descriptor_is_added_to() {
    use std::os::fd::AsRawFd;

    let mut log = tempfile::NamedTempFile::new().unwrap();
    log.write_all(b"old ").unwrap();
    save(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), b"new").unwrap();
    assert_eq!(fs::read(log.path()).unwrap(), b"old new");
}
