//! Ending early, on a signal or when nobody reads the output, with nothing left behind.

use std::io;

/// On a signal, kills the engines that were started and removes unfinished files. The process then
/// dies of that signal.
pub fn clean_up_on_signal() -> io::Result<()> {
    on_signal(|_signal| {
        heibai_protocol::client::kill_all_engines();
        heibai_records::remove_unfinished_files();
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(_signal);
        std::process::exit(130);
    })
}

/// Calls `handler` on another thread at each signal that asks the process to end.
#[cfg(unix)]
pub fn on_signal(mut handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let unless_ignored = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(unless_ignored.chain([SIGINT, SIGTERM]))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(&mut handler)).map(drop)
}

#[cfg(windows)]
pub fn on_signal(mut handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || handler(0)).map_err(io::Error::other)
}

/// Catching an ignored signal would undo `nohup`. Only Linux says safely which are ignored.
/// Elsewhere the sign of `nohup` is that standard error is no terminal.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => !io::stderr().is_terminal(),
    }
}

/// Blocks until the reader of standard output has gone, and then ends the process. Work that prints
/// nothing until its end would not notice that. Returns if the system cannot tell.
pub fn exit_when_output_closes() {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, poll};

        let output = io::stdout();
        let mut watched = [PollFd::new(&output, PollFlags::HUP)];
        let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            std::process::exit(0);
        }
    }
}
