//! Each dialect's messages, read and written, and the lines that carry them.

mod dialects;
mod gomocup;
mod lines;
mod ugi;
