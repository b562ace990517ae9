//! PGN as Reversi's programs and PlayOK write it: tags such as `[Black "Name"]`, then a move list.

use std::ops::Range;

use heibai_rules::{Color, Game, GameKind, Position, RuleSet, Variant};

use crate::brackets::is_filler;
use crate::error::ParseError;
use crate::text::{iso_date, lines};
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Tree, Verdict, limits, move_list};

/// The first number in PlayOK's `GameType` for Gomoku. The board's size follows it.
const PLAYOK_GOMOKU: &str = "61,";

/// The name and the still escaped value of the tag that starts a text, and the text after it.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let inside = text.trim_start_matches(is_filler).strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let rest = rest.trim_start().strip_prefix(['"', '“']).filter(|_| !name.is_empty())?;
    let is_end =
        |&(at, quote): &(usize, &str)| rest[at + quote.len()..].trim_start().starts_with(']');
    let (end, _) = rest.match_indices(['"', '”']).find(is_end)?;
    Some((name, &rest[..end], rest[end..].split_once(']')?.1))
}

pub fn is_tag(line: &str) -> bool {
    tag(line).is_some()
}

/// A game starts at a tag that follows moves, or at a second `Event`.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let (mut starts, mut is_in_tags, mut has_event) = (Vec::new(), false, false);
    for (at, line) in lines(text).filter(|(_, line)| !line.chars().all(is_filler)) {
        let name = tag(line).map(|(name, ..)| name);
        if name.is_some() && !is_in_tags || name == Some("Event") && has_event {
            has_event = false;
            starts.push(at);
        }
        (is_in_tags, has_event) = (name.is_some(), has_event || name == Some("Event"));
        if starts.len() > limits::GAMES.most {
            break;
        }
    }
    starts.push(text.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

struct Tags(Vec<(String, String)>);

impl Tags {
    /// The last value of a tag, or an empty text if it is absent or unknown.
    fn get(&self, name: &str) -> &str {
        let found = self.0.iter().rev().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found
            .map(|(_, value)| value.trim())
            .filter(|value| !["?", "-"].contains(value))
            .unwrap_or("")
    }

    /// The game, if a tag or a hint names it.
    fn game(&self, hints: &Hints) -> Option<GameKind> {
        let named = ["Game", "Variant"].iter().find_map(|name| self.get(name).parse().ok());
        let of_playok = self.get("GameType").starts_with(PLAYOK_GOMOKU).then_some(GameKind::Gomoku);
        named.or(of_playok).or(hints.game)
    }

    fn start(&self, hints: &Hints) -> Result<Game, heibai_rules::Error> {
        let game = self.game(hints).unwrap_or_default();
        let size =
            self.get("GameType").strip_prefix(PLAYOK_GOMOKU).and_then(|size| size.parse().ok());
        let mut variant = hints.variant(game, size)?;
        if size.is_some() && hints.for_game(game).rules.is_none() {
            variant = variant.with_rules(RuleSet::Standard.name())?;
        }
        match self.get("FEN") {
            "" => Ok(Game::new(variant)),
            fen => read_fen(variant, fen).map(Game::from_position),
        }
    }
}

/// Edax writes a FEN as chess does: `p` for Black, `P` for White, and the last row first.
fn read_fen(variant: Variant, fen: &str) -> Result<Position, heibai_rules::Error> {
    let mut fields = fen.split_whitespace();
    let (board, side) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let board = match board.contains(['p', 'P']) {
        true => board.rsplit('/').collect::<Vec<_>>().join("/").replace('p', "x").replace('P', "o"),
        false => board.to_owned(),
    };
    Position::from_fen(variant, &format!("{board} {side}"))
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let (mut tags, mut rest) = (Tags(Vec::new()), text);
    while let Some((name, value, after)) = tag(rest) {
        tags.0.push((name.to_owned(), value.replace(r#"\""#, "\"").replace(r"\\", r"\")));
        rest = after;
    }
    read_moves(&tags, rest, text.len() - rest.len(), hints).map_err(|(error, moves)| {
        match tags.game(hints) {
            _ if is_chess(rest) => ParseError::unsupported(0, "this PGN is a game of chess"),
            Some(_) => error,
            None => move_list::maybe_other_game(error, moves),
        }
    })
}

/// An error comes with the number of moves before it.
fn read_moves(
    tags: &Tags,
    text: &str,
    offset: usize,
    hints: &Hints,
) -> Result<Unchecked, (ParseError, usize)> {
    let mut game = tags.start(hints).map_err(|cause| (ParseError::of_rules(0, cause), 0))?;
    let (mut comments, mut moves, mut winner, mut has_variations) =
        (Vec::new(), String::new(), None, false);
    for (at, piece) in pieces(text) {
        match piece {
            Piece::Moves(listed) => {
                let played = move_list::play_on(&mut game, listed, offset + at);
                winner = played
                    .map_err(|error| (error.after(Tree::from_game(&game)), game.moves().len()))?
                    .or(winner);
                moves.extend([listed, " "]);
            }
            Piece::Comment(comment) => comments.push((game.moves().len(), comment.trim())),
            Piece::Variation => has_variations = true,
        }
    }

    let mut tree = Tree::from_game(&game);
    let line: Vec<_> = tree.main_line().collect();
    for of_move in comments.chunk_by(|a, b| a.0 == b.0) {
        let texts: Vec<_> = of_move.iter().map(|&(_, comment)| comment).collect();
        tree.set_comment(line[of_move[0].0], &texts.join("\n"));
    }
    let is_swapped = move_list::are_seats_swapped(&moves);
    for (seat, name) in [(Color::Black, "Black"), (Color::White, "White")] {
        let color = if is_swapped { seat.opponent() } else { seat };
        tree.set_info(Info::player(color), tags.get(name));
        tree.set_info(Info::rank(color), tags.get(&format!("{name}Elo")));
    }
    for (info, name) in [(Info::Event, "Event"), (Info::Place, "Site"), (Info::Round, "Round")] {
        tree.set_info(info, tags.get(name));
    }
    tree.set_info(Info::Date, &iso_date(tags.get("Date")));
    let stated = move_list::read_result(tags.get("Result")).or(winner);
    let by_discs = read_discs(tags.get("Result")).filter(|_| stated.is_none());
    tree.set_verdict(by_discs.or(move_list::verdict(&game, stated, is_swapped)));
    let mut game = Unchecked::from(tree);
    game.warnings.extend(
        has_variations.then(|| ParseError::unsupported(offset, "PGN's variations are left out")),
    );
    Ok(game)
}

/// Reads Black's discs and White's, as in `33-31`.
fn read_discs(result: &str) -> Option<Verdict> {
    let (black, white) = result.split_once('-')?;
    let [black, white] = [black, white].map(|discs| discs.trim().parse::<u8>().map(f32::from));
    Some(Verdict::by_lead(black.ok()? - white.ok()?))
}

enum Piece<'a> {
    Moves(&'a str),
    Comment(&'a str),
    Variation,
}

/// Separates the main line from the comments in braces or after `;`, the variations in round
/// brackets, and annotations such as `$1`.
fn pieces(text: &str) -> impl Iterator<Item = (usize, Piece<'_>)> {
    let (mut at, mut depth) = (0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let until = |end| rest[1..].find(end).map_or(rest.len(), |found| found + 1);
            let (length, piece) = match rest.chars().next()? {
                '{' => (until('}'), Some(Piece::Comment(&rest[1..until('}')]))),
                ';' => (until('\n'), Some(Piece::Comment(&rest[1..until('\n')]))),
                '(' => (1, Some(Piece::Variation)),
                ')' => (1, None),
                '$' => (1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count(), None),
                _ => {
                    let length = rest.find(['{', ';', '(', ')', '$']).unwrap_or(rest.len());
                    (length, Some(Piece::Moves(&rest[..length])))
                }
            };
            at += length;
            let is_main_line = depth == 0;
            depth = (depth + usize::from(rest.starts_with('(')))
                .saturating_sub(usize::from(rest.starts_with(')')));
            if let Some(piece) = piece.filter(|_| is_main_line) {
                return Some((start, piece));
            }
        }
    })
}

/// Whether there is a move that only chess has: castling, or a piece or a capture before a square.
fn is_chess(moves: &str) -> bool {
    moves.split([' ', '\n', '.']).any(|word| {
        let is_piece_move = matches!(
            word.as_bytes(),
            [b'N' | b'B' | b'R' | b'Q' | b'K', b'a'..=b'h', b'1'..=b'8']
                | [_, b'x', b'a'..=b'h', b'1'..=b'8']
        );
        is_piece_move || word.starts_with("O-O")
    })
}
