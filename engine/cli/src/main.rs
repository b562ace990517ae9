//! The `heibai-engine` program.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    heibai_engine::run(std::env::args_os())
}
