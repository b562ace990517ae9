//! Lists and fetches Go's published networks, through the engine's `networks` command.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use heibai_rules::lock;
use serde::Deserialize;

use crate::messages::Cause;
use crate::platform::task::{Task, Waker, take_finished};

/// Makes the command `heibai engine networks --json`, with more arguments.
pub type Launcher = Arc<dyn Fn(&[&str]) -> Command + Send + Sync>;

pub fn launcher(own_program: PathBuf) -> Launcher {
    Arc::new(move |arguments| {
        let mut command = Command::new(&own_program);
        command.args(["engine", "networks", "--json"]).args(arguments);
        command
    })
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Published {
    pub name: String,
    pub file: String,
    pub url: String,
    pub bytes: u64,
    pub licence: String,
    pub licence_url: String,
    pub credit: String,
    pub fetched: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Network(Published),
    Progress { received: u64 },
}

/// One run of the command. Dropping it kills the process.
pub struct Run {
    child: Arc<Mutex<Child>>,
    received: Arc<AtomicU64>,
    task: Option<Task<Result<Vec<Published>, Cause>>>,
}

impl Run {
    pub fn start(mut command: Command, wake: &Waker) -> Result<Self, Cause> {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(Cause::io)?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (output, mut errors) = pipes.ok_or("the engine has no pipes")?;
        let (child, received) = (Arc::new(Mutex::new(child)), Arc::new(AtomicU64::new(0)));
        let (process, count, on_progress) = (child.clone(), received.clone(), wake.clone());
        let task = Task::start(wake, move || {
            let mut networks = Vec::new();
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                match serde_json::from_str(&line) {
                    Ok(Line::Network(network)) => networks.push(network),
                    Ok(Line::Progress { received }) => count.store(received, Ordering::Relaxed),
                    Err(_) => {}
                }
                on_progress();
            }
            let mut message = String::new();
            errors.read_to_string(&mut message).map_err(Cause::io)?;
            match lock(&process).wait().map_err(Cause::io)? {
                status if status.success() => Ok(networks),
                status if message.is_empty() => Err(status.to_string().into()),
                _ => Err(message.trim().to_owned().into()),
            }
        });
        Ok(Self { child, received, task: Some(task) })
    }

    /// The bytes that a download has brought so far.
    pub fn received(&self) -> u64 {
        self.received.load(Ordering::Relaxed)
    }

    /// The networks that it described, once it has ended.
    pub fn take_result(&mut self) -> Option<Result<Vec<Published>, Cause>> {
        take_finished(&mut self.task)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = lock(&self.child).kill();
    }
}
