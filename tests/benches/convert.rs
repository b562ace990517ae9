//! Whether `convert` takes time in proportion to a collection's size, and little memory.
//!
//! It converts 5,000 and 50,000 generated games between formats, then contrived files just inside the
//! limits, and reads the program's peak memory from Linux's `/proc`.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use heibai_records::{Format, Info, Tree, Writer};
use heibai_rules::{Game, GameKind, Variant};
use heibai_tests::{engine, peak_kib};

const SIZES: [usize; 2] = [5_000, 50_000];
/// A collection goes round so many different games.
const DIFFERENT_GAMES: usize = 200;
/// How much longer a game may take in the large collection than in the small one.
const MOST_SLOWDOWN: f64 = 1.5;
const MOST_MEGABYTES: f64 = 500.0;
const MOST_CONTRIVED_MEGABYTES: f64 = 750.0;

/// The game, its most moves, and the formats to convert from and to.
const CASES: [(GameKind, usize, Format, Format); 5] = [
    (GameKind::Reversi, 70, Format::MoveList, Format::Sgf),
    (GameKind::Reversi, 70, Format::Ggf, Format::Sgf),
    (GameKind::Reversi, 70, Format::Sgf, Format::Ggf),
    (GameKind::Gomoku, 60, Format::Sgf, Format::Psq),
    (GameKind::Go, 180, Format::Sgf, Format::Sgf),
];

/// What a file is made of: its start, a piece, how often that comes, and its end.
const CONTRIVED: [(&str, &str, usize, &str); 6] = [
    ("(", ";", 3_999_999, ")"),
    ("(", ";A[]D[]E[]F[]G[]", 3_999_999, ")"),
    ("(;", "(;B[aa])", 3_999_999, ")"),
    ("(;SZ[25]", ";AB[aa:yx];AE[aa:yy]", 50_000, ")"),
    ("(;RU[Chinese]", ";B[]", 3_999_999, ")"),
    ("", "(;)", 4_000_000, ""),
];

fn main() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this benchmark needs Linux");
    let folder = tempfile::tempdir()?;
    println!("game     from to    games  input MB  seconds  peak MB");
    for (game, length, from, to) in CASES {
        let trees: Vec<_> =
            (0..DIFFERENT_GAMES).map(|seed| random_game(game, length, seed)).collect();
        let mut seconds_a_game = Vec::new();
        for count in SIZES {
            let input = folder.path().join("games");
            let mut writer = Writer::new(from, BufWriter::new(File::create(&input)?))?;
            trees.iter().cycle().take(count).try_for_each(|tree| writer.write(tree))?;
            writer.into_inner().flush()?;
            let (elapsed, peak) = convert(&input, to)?;
            let (seconds, size) = (elapsed.as_secs_f64(), fs::metadata(&input)?.len() as f64 / 1e6);
            let (from, to) = (from.extension(), to.extension());
            println!("{game:<8} {from:<4} {to:<4}{count:>7}{size:>10.1}{seconds:>9.2}{peak:>9.1}");
            ensure!(peak < MOST_MEGABYTES, "it takes more than {MOST_MEGABYTES} MB");
            seconds_a_game.push(seconds / count as f64);
        }
        let slowdown = seconds_a_game[1] / seconds_a_game[0];
        println!("time a game, large against small: {slowdown:.2}");
        ensure!(slowdown < MOST_SLOWDOWN, "time grows faster than the collection");
    }
    println!("\ncontrived of            input MB  seconds  peak MB");
    for (start, piece, count, end) in CONTRIVED {
        let (input, text) =
            (folder.path().join("contrived"), [start, &piece.repeat(count), end].concat());
        fs::write(&input, &text)?;
        let (elapsed, peak) = convert(&input, Format::Sgf)?;
        let (seconds, size) = (elapsed.as_secs_f64(), text.len() as f64 / 1e6);
        println!("{piece:<22}{size:>10.1}{seconds:>9.2}{peak:>9.1}");
        ensure!(
            peak < MOST_CONTRIVED_MEGABYTES,
            "it takes more than {MOST_CONTRIVED_MEGABYTES} MB"
        );
    }
    Ok(())
}

fn random_game(kind: GameKind, length: usize, seed: usize) -> Tree {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let mut game = Game::new(Variant::new(kind));
    while game.moves().len() < length
        && let Some(played) = rng.choice(game.position().legal_moves())
        && game.play(played).is_ok()
    {}
    let mut tree = Tree::from_game(&game);
    tree.set_info(Info::Black, &format!("Player {seed}"));
    tree.set_info(Info::White, "棋手");
    tree
}

/// The time taken and the peak memory in MB. The output goes through a pipe, which keeps the program
/// alive for a reading until all but its last lines are out.
fn convert(input: &Path, to: Format) -> Result<(Duration, f64)> {
    const BETWEEN_READINGS: u64 = 1 << 18;
    let started = Instant::now();
    let mut program = engine()
        .arg("convert")
        .args([input, Path::new("-")])
        .args(["--to", to.extension()])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut output = program.stdout.take().context("no pipe")?;
    let mut peak = None;
    while std::io::copy(&mut (&mut output).take(BETWEEN_READINGS), &mut std::io::sink())? > 0 {
        peak = peak_kib(program.id()).or(peak);
    }
    ensure!(program.wait()?.success(), "convert failed");
    Ok((started.elapsed(), peak.context("no reading of its memory")? as f64 * 1024.0 / 1e6))
}
