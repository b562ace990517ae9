//! The engine in a Web Worker, which speaks the native protocol and fetches its files.

use std::fmt::Display;
use std::io;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use heibai_neural::Network;
use heibai_protocol::LineReader;
use heibai_protocol::ugi::{Command, Verb};
use heibai_rules::{CodePath, GameKind, lock};
use heibai_search::fetched;
use wasm_bindgen::prelude::*;

use crate::dialects::Responder;
use crate::dialects::ugi::Ugi;
use crate::input_queue::InputQueue;
use crate::networks;
use crate::session::Session;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = printLine)]
    fn post_line(line: &str);
}

/// The file that the next `setoption name Network` names.
static NETWORK: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Answers one line at a time.
pub struct Worker(Ugi);

impl Default for Worker {
    fn default() -> Self {
        Self(Ugi::new(Session::new(CodePath::detect())))
    }
}

impl Worker {
    /// The addresses of the files that must be provided before a line is answered.
    pub fn needs(&self, line: &str) -> Vec<String> {
        let session = &self.0.session;
        let game = match Command::parse_under(line, session.variant(), session.opening_rule) {
            Ok(Command::SetOption { name, value }) if name.eq_ignore_ascii_case("Network") => {
                return Vec::from_iter(networks::without_file(&value).is_none().then_some(value));
            }
            Ok(Command::SetOption { name, value }) if name.eq_ignore_ascii_case("Game") => {
                value.parse().ok()
            }
            Ok(Command::NewGame | Command::Go(_) | Command::Query(_) | Command::Show) => {
                Some(session.variant().game())
            }
            _ => None,
        };
        game.into_iter().flat_map(fetched::missing).map(str::to_owned).collect()
    }

    /// Takes a file that a line needs. A game's own file may also be named as the network.
    pub fn provide(&self, name: String, bytes: Vec<u8>) {
        if GameKind::ALL.iter().flat_map(|&game| fetched::missing(game)).any(|it| it == name) {
            fetched::add(name, bytes.clone());
        }
        *lock(&NETWORK) = bytes;
    }

    /// Acts on a line.
    pub fn respond(&mut self, line: &str) {
        for line in LineReader::new(line.as_bytes()).flatten() {
            // Posting a line cannot fail, and `worker.js` acts on `quit`.
            let _ = self.0.respond(&line, &InputQueue::default());
        }
    }

    /// Answers a line whose files could not be had.
    pub fn refuse(&mut self, line: &str, cause: &str) {
        let _ = self.0.refuse(Verb::of(line), cause);
    }
}

pub(crate) fn fetched_network(address: &str) -> Result<Arc<Network>> {
    let bytes = std::mem::take(&mut *lock(&NETWORK));
    Ok(Arc::new(Network::read(&bytes[..]).with_context(|| format!("cannot load {address:.300}"))?))
}

pub(crate) fn print_line(line: impl Display) -> io::Result<()> {
    line.to_string().lines().for_each(post_line);
    Ok(())
}
