//! A TCP relay between a guest and its host, which a test can cut, stall and record.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

#[derive(Default)]
struct State {
    host_port: Option<u16>,
    streams: Vec<TcpStream>,
    /// Connections up to this number carry nothing more, and do not even close.
    stalled: usize,
    recorded: Vec<u8>,
    has_ended: bool,
}

pub struct Relay {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

impl Relay {
    pub fn to(host_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        relay.forward_to(Some(host_port));
        let shared = Arc::clone(&relay.state);
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let mut state = shared.lock().unwrap();
                if state.has_ended {
                    return;
                }
                let host = state.host_port.map(|port| TcpStream::connect(("127.0.0.1", port)));
                let Some(Ok(host)) = host else { continue };
                for (from, to) in [(&guest, &host), (&host, &guest)] {
                    let [from, to, kept] = [from, to, to].map(|end| end.try_clone().unwrap());
                    let (number, shared) = (state.streams.len(), Arc::clone(&shared));
                    state.streams.push(kept);
                    thread::spawn(move || carry(from, to, number, &shared));
                }
            }
        });
        relay
    }

    /// Sends later connections to this port, or closes them.
    pub fn forward_to(&self, host_port: Option<u16>) {
        self.state().host_port = host_port;
    }

    pub fn cut(&self) {
        let mut state = self.state();
        state.streams.drain(..).for_each(|stream| _ = stream.shutdown(Shutdown::Both));
        state.stalled = 0;
    }

    /// Makes the open connections stop carrying data without closing, as when a cable is pulled.
    pub fn stall(&self) {
        let mut state = self.state();
        state.stalled = state.streams.len();
    }

    pub fn recorded(&self) -> Vec<u8> {
        self.state().recorded.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.cut();
        // The lock keeps the listener open until this last call has reached it.
        let mut state = self.state();
        state.has_ended = true;
        _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, number: usize, state: &Mutex<State>) {
    _ = to.set_nodelay(true);
    let mut buffer = [0; 4096];
    loop {
        let bytes = from.read(&mut buffer).map_or(&[][..], |read| &buffer[..read]);
        let mut state = state.lock().unwrap();
        state.recorded.extend(bytes);
        if number >= state.stalled && (bytes.is_empty() || to.write_all(bytes).is_err()) {
            _ = to.shutdown(Shutdown::Write);
        }
        if bytes.is_empty() {
            return;
        }
    }
}
