//! An engine for tests. It plays the first legal move, and misbehaves in the way that it is told.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command as Process};
use std::time::Duration;
use std::{env, thread};

use clap::{Parser, ValueEnum};
use heibai_protocol::ugi::Command;
use heibai_rules::{Game, Variant};

/// How much a flood that ends writes: far more than a pipe holds.
const FLOOD_BYTES: usize = 8 << 20;
/// More than a client under a memory cap could store.
const LONG_LINE_BYTES: usize = 400 << 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Fault {
    /// Behave
    None,
    /// Exit with status 3 instead of moving
    Crash,
    /// Never move, read or exit
    Hang,
    /// Take 200 ms over each move
    Slow,
    /// Play on a square that is taken
    Illegal,
    /// Answer with something that is no move
    Garbage,
    /// Resign
    Resign,
    /// Move only when told to stop
    AwaitStop,
    /// Write info lines for ever
    Flood,
    /// Write one line for ever
    EndlessLine,
    /// Write one very long remark, and then move
    LongRemark,
    /// Pad the move to a very long line
    LongAnswer,
    /// Write to standard error for ever
    FloodStderr,
    /// Flood both streams, with long lines and bytes that are not text, and then move
    FloodThenMove,
    /// Never answer the greeting
    Mute,
    /// Answer the greeting, and never read again
    Deaf,
}

#[derive(Parser)]
struct Mock {
    #[arg(value_enum, default_value = "none")]
    fault: Fault,
    /// Moves that each process plays well first
    #[arg(long, default_value_t = 0)]
    after: u32,
    /// Misbehave at a move only if this file does not exist, and create it
    #[arg(long)]
    once: Option<PathBuf>,
    /// Append a line to this file on starting, and share a lock on its `.lock` twin until the end
    #[arg(long)]
    process_log: Option<PathBuf>,
    /// Run the engine as a child, as a wrapper script does
    #[arg(long)]
    wrapped: bool,
}

fn main() -> io::Result<()> {
    let mock = Mock::parse();
    if mock.wrapped {
        let arguments = env::args_os().skip(1).filter(|argument| argument != "--wrapped");
        return Process::new(env::current_exe()?).args(arguments).status().map(drop);
    }
    let _lock = mock.note_start()?;
    mock.converse()
}

impl Mock {
    /// The lock goes with the process, so a test can tell that none is left on any platform.
    fn note_start(&self) -> io::Result<Option<File>> {
        let Some(path) = &self.process_log else { return Ok(None) };
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path.with_extension("lock"))?;
        lock.lock_shared()?;
        File::options().append(true).create(true).open(path)?.write_all(b"started\n")?;
        Ok(Some(lock))
    }

    fn converse(&self) -> io::Result<()> {
        let mut game = Game::new(Variant::default());
        let mut moves = 0;
        for line in io::stdin().lines() {
            match Command::parse(&line?, game.variant()) {
                Ok(Command::Ugi) if self.fault == Fault::Mute => hang(),
                Ok(Command::Ugi) => println!("a banner\nid name Mock\nugiok"),
                Ok(Command::IsReady) => println!("readyok"),
                Ok(Command::Position(position)) => game = position,
                Ok(Command::Go(_)) => {
                    moves += 1;
                    answer(if self.is_due(moves) { self.fault } else { Fault::None }, &game)?;
                }
                Ok(Command::Stop) if self.fault == Fault::AwaitStop => play(&game),
                Ok(Command::Quit) => break,
                _ => {}
            }
            if self.fault == Fault::Deaf {
                hang();
            }
        }
        Ok(())
    }

    fn is_due(&self, moves: u32) -> bool {
        moves > self.after && self.once.as_ref().is_none_or(|path| File::create_new(path).is_ok())
    }
}

fn answer(fault: Fault, game: &Game) -> io::Result<()> {
    match fault {
        Fault::None | Fault::Mute | Fault::Deaf => play(game),
        Fault::Crash => {
            eprintln!("out of cheese");
            process::exit(3);
        }
        Fault::Hang => {
            println!("info depth 1");
            hang();
        }
        Fault::Slow => {
            thread::sleep(Duration::from_millis(200));
            play(game);
        }
        Fault::Illegal => println!("bestmove d4"),
        Fault::Garbage => println!("bestmove banana"),
        Fault::Resign => println!("bestmove resign"),
        Fault::AwaitStop => println!("info depth 1"),
        Fault::Flood => flood(io::stdout(), b"info depth 1 nodes 1\n", usize::MAX)?,
        Fault::EndlessLine => flood(io::stdout(), b"x", usize::MAX)?,
        Fault::LongRemark => {
            long_line("info string")?;
            play(game);
        }
        Fault::LongAnswer => long_line(&best_move(game))?,
        Fault::FloodStderr => flood(io::stderr(), b"warning\n", usize::MAX)?,
        Fault::FloodThenMove => {
            flood(io::stderr(), b"\xff", FLOOD_BYTES)?;
            flood(io::stdout(), b"\xff\0", FLOOD_BYTES)?;
            flood(io::stdout(), b"\ninfo string chatter\n", FLOOD_BYTES / 32)?;
            play(game);
        }
    }
    Ok(())
}

fn play(game: &Game) {
    println!("{}", best_move(game));
}

fn best_move(game: &Game) -> String {
    let first = game.position().legal_moves().first().map(|&first| game.variant().move_name(first));
    format!("bestmove {}", first.as_deref().unwrap_or("none"))
}

fn long_line(start: &str) -> io::Result<()> {
    print!("{start} ");
    flood(io::stdout(), &[b'x'; 16], LONG_LINE_BYTES)?;
    println!();
    Ok(())
}

fn flood(mut stream: impl Write, piece: &[u8], bytes: usize) -> io::Result<()> {
    let block = piece.repeat(4096);
    (0..bytes / block.len()).try_for_each(|_| stream.write_all(&block))
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}
