//! The game tree and every file format, through the crate's public interface.

mod encodings;
mod ggf;
mod go_servers;
mod gomoku_formats;
mod limits;
mod line_formats;
mod move_lists;
mod refusals;
mod reversi_formats;
mod round_trip;
mod saving;
mod sgf;
mod shared;
mod text;
mod tree;

use heibai_records::{Collection, Format, Hints, Info, Tree, Writer};
use heibai_rules::{Move, Variant};

fn open(bytes: impl AsRef<[u8]>, hints: &Hints) -> Result<Vec<Result<Tree, String>>, String> {
    let collection =
        Collection::from_bytes(bytes.as_ref().to_vec(), hints).map_err(|e| e.to_string())?;
    Ok((0..collection.len())
        .map(|index| collection.game(index).map_err(|e| e.to_string()))
        .collect())
}

/// The only game of a file.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Tree {
    let mut games = open(bytes, &Hints::default()).unwrap();
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

/// Why a file, or else its first bad game, is refused.
#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    match open(bytes, &Hints::default()) {
        Ok(games) => games.into_iter().find_map(Result::err).expect("it is not refused"),
        Err(error) => error,
    }
}

/// The main line's moves.
fn moves(tree: &Tree) -> String {
    let played = tree.main_line().filter_map(|id| Some(tree[id].played()?.1));
    tree.variant().move_list(&played.collect::<Vec<_>>())
}

/// Some details of a game, with an empty text for each that it lacks.
fn details<const N: usize>(tree: &Tree, infos: [Info; N]) -> [&str; N] {
    infos.map(|info| tree.info(info).unwrap_or_default())
}

fn listed(variant: Variant, list: &str) -> Vec<Move> {
    variant.parse_moves(list).unwrap()
}

/// The text, and the notes on what it leaves out.
fn write(trees: &[Tree], format: Format) -> Result<(String, Vec<String>), String> {
    let mut writer = Writer::new(format, Vec::new()).map_err(|error| error.to_string())?;
    trees.iter().try_for_each(|tree| writer.write(tree)).map_err(|error| error.to_string())?;
    let notes = writer.notes();
    Ok((String::from_utf8(writer.into_inner()).unwrap(), notes))
}
