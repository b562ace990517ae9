//! Writes games in a format, one after another, and keeps count of what the format cannot hold.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use heibai_rules::{Game, GameKind};

use crate::gomoku::piskvork;
use crate::reversi::obf;
use crate::tree::{Replay, is_setup};
use crate::{Content, Format, Info, NodeId, Reason, Tree, Verdict, ggf, limits, move_list};

/// Writes games to a file or a buffer. It keeps none of them.
#[derive(Debug)]
pub struct Writer<W> {
    format: Format,
    output: W,
    games: usize,
    bytes: u64,
    /// For each thing that was left out, in how many games.
    left_out: BTreeMap<Content, usize>,
}

/// Why a game was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum WriteError {
    #[error("{0} can be read, but not written")]
    ReadOnly(Format),
    /// Nothing of the game was written, and the next may follow.
    #[error("{format} cannot hold {what}")]
    Unfit { format: Format, what: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<W: Write> Writer<W> {
    /// A writer of one of [`Format::WRITABLE`].
    pub fn new(format: Format, output: W) -> Result<Self, WriteError> {
        if !Format::WRITABLE.contains(&format) {
            return Err(WriteError::ReadOnly(format));
        }
        Ok(Self { format, output, games: 0, bytes: 0, left_out: BTreeMap::new() })
    }

    /// Writes as much of a game as the format holds, in UTF-8.
    pub fn write(&mut self, tree: &Tree) -> Result<(), WriteError> {
        let format = self.format;
        Ok(self
            .try_write(tree)
            .map_err(|what| WriteError::Unfit { format, what: what.to_string() })??)
    }

    /// As [`Writer::write`], with what makes the game unfit as a case.
    #[doc(hidden)]
    pub fn try_write(&mut self, tree: &Tree) -> Result<io::Result<()>, Content> {
        let (text, left_out) = match self.format {
            Format::Sgf => (tree.to_sgf(), BTreeSet::new()),
            format => write_main_line(tree, format)?,
        };
        Ok(self.output.write_all(text.as_bytes()).map(|()| {
            self.games += 1;
            self.bytes += text.len() as u64;
            for what in left_out {
                *self.left_out.entry(what).or_default() += 1;
            }
        }))
    }

    /// What has been left out so far.
    #[doc(hidden)]
    pub fn left_out(&self) -> impl Iterator<Item = Content> {
        self.left_out.keys().copied()
    }

    /// Why Heibai could not open the output, if it could not.
    #[doc(hidden)]
    pub fn excess(&self) -> Option<Reason> {
        (self.bytes > limits::FILE.most as u64).then_some(Reason::FILE_TOO_LARGE)
    }

    /// A sentence for each sort of thing that has been left out so far, or that limits the use
    /// of the output.
    pub fn notes(&self) -> Vec<String> {
        let Self { format, games, .. } = self;
        let note = |(what, count)| match games {
            1 => format!("{format} cannot hold {what}: left out"),
            _ => format!("{format} cannot hold {what}: left out of {count} of {games} games"),
        };
        let mut notes: Vec<_> = self.left_out.iter().map(note).collect();
        notes.sort();
        if *format == Format::Psq && *games > 1 {
            notes.push(format!(
                "PSQ is made for one game: Piskvork reads the first of these {games}"
            ));
        }
        notes.extend(
            self.excess().map(|reason| format!("Heibai cannot open this output: {reason}")),
        );
        notes
    }

    /// What it wrote to.
    pub fn into_inner(self) -> W {
        self.output
    }
}

/// The text and what it leaves out, or else what makes the whole game unfit.
fn write_main_line(tree: &Tree, format: Format) -> Result<(String, BTreeSet<Content>), Content> {
    let variant = tree.variant();
    if !format.holds(variant.game()) {
        return Err(Content::Game(variant.game().name()));
    }
    let (game, is_whole) = plain_game(tree);
    let has_moves = !game.moves().is_empty();
    let text = match format {
        Format::Obf => obf::write(tree).ok_or(Content::Other("this position"))?,
        Format::Ggf => ggf::write(tree, &game),
        _ if game.custom_start().is_some() || variant.handicap() > 1 => {
            return Err(Content::SetUpGame);
        }
        Format::Psq => piskvork::write(tree, &game).ok_or(Content::Other("a game with a pass"))?,
        _ if !has_moves => return Err(Content::EmptyGame),
        _ => move_list::write(&game),
    };

    let mut left_out = properties_left_out(tree, &game, format);
    let is_list = format == Format::MoveList;
    let has_usual_rules = variant.rules() == variant.game().rule_sets()[0];
    for (is_left_out, what) in [
        (tree.main_line().any(|id| tree[id].children().len() > 1), Content::Variations),
        (
            format == Format::Obf && (has_moves || !is_whole),
            Content::Other("the moves before the last position"),
        ),
        (
            format != Format::Obf && !is_whole,
            Content::Other("setup or illegal moves, and the play after them"),
        ),
        (format == Format::Psq && !has_usual_rules, Content::Other("the rules")),
        (is_list && variant.game() != GameKind::Reversi, Content::Variant),
        (
            game.alternating_moves() != game.moves(),
            Content::Other("two moves in a row but with a pass between"),
        ),
    ] {
        left_out.extend(is_left_out.then_some(what));
    }
    Ok((text, left_out))
}

/// The main line as far as it is plain play from one position, and whether that is all of it.
fn plain_game(tree: &Tree) -> (Game, bool) {
    let mut replay = Replay::new(tree.variant());
    let mut has_moved = false;
    for id in tree.main_line() {
        let restarts = replay.restarts;
        let is_violation = replay.enter(tree, id).is_some() && tree[id].played().is_some();
        if is_violation || has_moved && replay.restarts > restarts {
            return (tree.game_at(tree[id].parent().unwrap_or(id)), false);
        }
        has_moved |= tree[id].played().is_some();
    }
    (replay.game, true)
}

fn properties_left_out(tree: &Tree, game: &Game, format: Format) -> BTreeSet<Content> {
    let is_result_on_board = format != Format::Obf
        && !game.variant().game().has().territory
        && tree.verdict().is_some_and(|stated| Some(stated) == Verdict::of(game));
    let is_held = |id, name: &str| match format {
        _ if is_setup(name) || matches!(name, "AP" | "ST" | "RU") => true,
        _ if name == Info::Result.property() && is_result_on_board => true,
        // A match's move has the same value in both.
        Format::Ggf if name == "V" => tree[id].property("GGF").is_some(),
        Format::Ggf => ggf::holds(tree, name) && (id == NodeId::ROOT || name == "GGF"),
        Format::Obf => name == obf::SCORES && tree[id].children().is_empty(),
        Format::Psq => name == piskvork::TIME || id == NodeId::ROOT && matches!(name, "PB" | "PW"),
        _ => false,
    };
    let mut left_out = BTreeSet::new();
    for id in tree.main_line() {
        for property in tree[id].properties().unpack() {
            if !is_held(id, &property.name) {
                left_out.insert(category_of(&property.name));
            } else if format == Format::Ggf
                && property.values.iter().any(|value| value.text.contains(['[', ']']))
            {
                left_out.insert(Content::Other("square brackets in a name"));
            }
        }
    }
    left_out
}

fn category_of(property: &str) -> Content {
    match property {
        "C" | "GC" | "N" => Content::Comments,
        "CR" | "SQ" | "TR" | "MA" | "LB" | "SL" | "AR" | "LN" | "DD" | "TB" | "TW" => {
            Content::Marks
        }
        "PB" | "PW" => Content::Names,
        "RE" => Content::Result,
        "DT" | "EV" | "RO" | "PC" | "GN" | "BR" | "WR" => Content::Details,
        "BL" | "WL" | "OB" | "OW" | "TM" | "OT" | "GGF" | piskvork::TIME => Content::Other("times"),
        obf::SCORES => Content::Other("the scores of moves"),
        _ => Content::Other("other properties"),
    }
}
