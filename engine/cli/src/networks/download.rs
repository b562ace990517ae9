//! Fetches a published network, and keeps it only if it is the very file that was pinned.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use ureq::tls::TlsConfig;

use super::Published;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
/// Enough for the largest network on a slow line.
const BODY_TIMEOUT: Duration = Duration::from_secs(4 * 3600);

/// Is told the bytes so far. An error from it ends the download.
pub type Progress<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// After a failure, `path` is as it was.
pub fn fetch(network: &Published, url: &str, path: &Path, progress: Progress) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let cannot_write = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    // With a fixed name, the next download replaces what a killed one has left.
    let partial = path.with_added_extension("part");
    let file = File::options().create(true).write(true).truncate(false).open(&partial);
    let mut file = file.with_context(cannot_write)?;
    file.try_lock().with_context(|| format!("{} is being fetched already", network.name))?;

    let mut store = || {
        file.set_len(0).with_context(cannot_write)?;
        copy_checked(network, request(url)?, &mut file, progress)?;
        file.sync_all().and_then(|()| fs::rename(&partial, path)).with_context(cannot_write)
    };
    store().inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Whether the file is there, and is the pinned one.
pub fn is_intact(network: &Published, path: &Path) -> bool {
    File::open(path).is_ok_and(|file| {
        copy_checked(network, file, &mut std::io::sink(), &mut |_| Ok(())).is_ok()
    })
}

fn request(url: &str) -> Result<impl Read> {
    #[allow(
        deprecated,
        reason = "it lacks post-quantum ciphers, and the file is public and pinned"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build())
        .user_agent(format!("{}/{}", crate::NAME, crate::VERSION))
        .timeout_connect(Some(ANSWER_TIMEOUT))
        .timeout_recv_response(Some(ANSWER_TIMEOUT))
        .timeout_recv_body(Some(BODY_TIMEOUT));
    Ok(config.build().new_agent().get(url).call()?.into_body().into_reader())
}

fn copy_checked(
    network: &Published,
    mut source: impl Read,
    file: &mut impl Write,
    progress: Progress,
) -> Result<()> {
    let (mut hasher, mut buffer, mut received) = (Sha256::new(), vec![0; 1 << 16], 0);
    let cut_off = |received| format!("cut off after {received} of {} bytes", network.bytes);
    while let count @ 1.. = source.read(&mut buffer).with_context(|| cut_off(received))? {
        received += count as u64;
        ensure!(received <= network.bytes, "the file is over the expected {} bytes", network.bytes);
        hasher.update(&buffer[..count]);
        file.write_all(&buffer[..count]).context("cannot write the file")?;
        progress(received)?;
    }
    ensure!(received == network.bytes, cut_off(received));
    let sha256 = format!("{:x}", hasher.finalize());
    ensure!(sha256 == network.sha256, "its SHA-256 is {sha256}, expected {}", network.sha256);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    const NETWORK: Published = Published {
        name: "test",
        url: "",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
        licence: "",
    };
    const WHOLE: &str = "200 OK\r\nContent-Length: 3\r\n\r\nabc";

    /// The address of a server on loopback that gives these responses, one to a connection.
    fn serve(responses: Vec<String>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/network", listener.local_addr().unwrap());
        thread::spawn(move || {
            for (response, stream) in responses.into_iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
                write!(stream, "HTTP/1.1 {response}").unwrap();
            }
        });
        url
    }

    /// The outcome, and the contents of the folder's files after a download over an old file.
    fn download(response: &str) -> (Result<()>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("network.bin.gz");
        fs::write(&path, "old").unwrap();
        fs::write(path.with_added_extension("part"), "left by a killed download").unwrap();
        let outcome = fetch(&NETWORK, &serve(vec![response.to_owned()]), &path, &mut |_| Ok(()));
        assert_eq!(is_intact(&NETWORK, &path), outcome.is_ok());
        let files = fs::read_dir(&folder).unwrap().map(|it| fs::read_to_string(it?.path()));
        (outcome, files.collect::<Result<_, _>>().unwrap())
    }

    #[test]
    fn the_pinned_file_is_kept_also_after_a_redirect() {
        let target = serve(vec![WHOLE.to_owned()]);
        let redirect = format!("302 Found\r\nLocation: {target}\r\nContent-Length: 0\r\n\r\n");
        for response in [WHOLE, &redirect] {
            let (outcome, files) = download(response);
            outcome.unwrap();
            assert_eq!(files, ["abc"]);
        }
    }

    #[test]
    fn any_other_answer_names_its_fault_and_changes_nothing() {
        let cases = [
            ("200 OK\r\nContent-Length: 3\r\n\r\nab", "cut off after 2 of 3 bytes"),
            ("200 OK\r\nConnection: close\r\n\r\nab", "cut off after 2 of 3 bytes"),
            ("200 OK\r\nContent-Length: 3\r\n\r\nabd", "SHA-256"),
            ("200 OK\r\nContent-Length: 4\r\n\r\nabcd", "over the expected 3 bytes"),
            ("404 Not Found\r\nContent-Length: 0\r\n\r\n", "404"),
        ];
        for (response, cause) in cases {
            let (outcome, files) = download(response);
            let message = format!("{:#}", outcome.unwrap_err());
            assert!(message.contains(cause), "{message}");
            assert_eq!(files, ["old"]);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_named() {
        let mut full = File::options().write(true).open("/dev/full").unwrap();
        let url = serve(vec![WHOLE.to_owned()]);
        let body = request(&url).unwrap();
        let error = copy_checked(&NETWORK, body, &mut full, &mut |_| Ok(())).unwrap_err();
        assert!(format!("{error:#}").starts_with("cannot write the file: No space left"));
    }
}
