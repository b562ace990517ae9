//! Windows gives a program with a window no console, so one that has text to show borrows it.

/// Joins the terminal that started this program, unless the output already goes somewhere.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library cannot attach to a console")]
pub fn attach() {
    use std::os::windows::io::AsRawHandle;

    const PARENT_PROCESS: u32 = u32::MAX;
    // SAFETY: this is the function's signature, and it takes any number and touches no memory.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    if std::io::stdout().as_raw_handle().is_null() {
        // It fails only where there is no terminal to show anything in.
        AttachConsole(PARENT_PROCESS);
    }
}

#[cfg(not(windows))]
pub fn attach() {}
