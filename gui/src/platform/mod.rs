//! All that the window needs from the system, apart from engines and drawing.
//!
//! Only these modules and the child-process transport touch files, clocks, threads, sockets or
//! speakers, so a port replaces them and nothing else.

pub mod console;
pub mod desktop;
pub mod files;
pub mod network;
pub mod sound;
pub mod task;
pub mod time;
