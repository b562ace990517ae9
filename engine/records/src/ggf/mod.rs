//! GGF, the Generic Game Format of Othello servers and NBoard: `(;GM[Othello]BO[…]B[F5]…;)`.

mod tree;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use heibai_rules::{Color, Game, GameKind, Move, Position, Variant};

pub(crate) use self::tree::{holds, read, write};
use crate::brackets::is_filler;

const REVERSI: Variant = Variant::new(GameKind::Reversi);

/// A game and its clocks. It parses from and displays as one GGF game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The start and the moves, with any forced pass that the text left out.
    pub game: Game,
    /// Each side's time after the last move, by [`Color::index`]. `None` is no time limit.
    pub clocks: [Option<Clock>; 2],
}

/// One side's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// What is left for the rest of the game.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
}

impl Clock {
    /// Charges the clock for a move that took `spent`.
    pub fn charge(&mut self, spent: Duration) {
        self.remaining = self.remaining.saturating_add(self.increment).saturating_sub(spent);
    }
}

/// Why a GGF game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("not a GGF game: expected {0}")]
    Syntax(&'static str),
    #[error("the GGF game is {0:.24}, not Othello")]
    OtherGame(String),
    #[error("the GGF game is anti-Othello, which is not supported")]
    Anti,
    #[error("move {number} of the GGF game is {color}'s, out of turn")]
    OutOfTurn { number: usize, color: Color },
    #[error(transparent)]
    Rules(#[from] heibai_rules::Error),
}

impl FromStr for Record {
    type Err = Error;

    /// Reads the first game in `text`. Properties that do not bear on play are passed over.
    fn from_str(text: &str) -> Result<Self, Error> {
        let start = text.find("(;").ok_or(Error::Syntax("'(;'"))?;
        let mut record = Self::new();
        record.read(&text[start..], |_, _, _| {}).map_err(|(_, error)| error)?;
        Ok(record)
    }
}

impl Record {
    fn new() -> Self {
        Self { game: Game::new(REVERSI), clocks: [None; 2] }
    }

    /// Reads the game that starts the text, and shows `visit` each property's name and value with
    /// the game after it. An error comes with its offset.
    fn read(
        &mut self,
        text: &str,
        mut visit: impl FnMut(&str, &str, &Game),
    ) -> Result<(), (usize, Error)> {
        let mut rest = text.trim_start_matches(|c| c == '(' || is_filler(c));
        rest = rest.strip_prefix(';').unwrap_or(rest).trim_start_matches(is_filler);
        while !rest.strip_prefix(';').is_some_and(|end| end.trim_start().starts_with(')')) {
            let at = text.len() - rest.len();
            let expected = |what| (at, Error::Syntax(what));
            let (name, after) = rest.split_once('[').ok_or(expected("';)' at the end"))?;
            let (value, after) = after.split_once(']').ok_or(expected("']'"))?;
            let (name, value) = (name.trim().to_ascii_uppercase(), value.trim());
            self.read_property(&name, value).map_err(|error| (at, error))?;
            visit(&name, value, &self.game);
            rest = after.trim_start_matches(is_filler);
        }
        Ok(())
    }

    fn read_property(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match name {
            "GM" if value.parse() != Ok(GameKind::Reversi) => {
                return Err(Error::OtherGame(value.to_owned()));
            }
            "TY" if value.contains(['a', 'A']) => return Err(Error::Anti),
            "BO" if !self.game.moves().is_empty() => {
                return Err(Error::Syntax("the board before the moves"));
            }
            "BO" => self.game = Game::from_position(read_board(value)?),
            "TI" => self.clocks = [read_clock(value); 2],
            "TB" => self.clocks[Color::Black.index()] = read_clock(value),
            "TW" => self.clocks[Color::White.index()] = read_clock(value),
            "B" => self.play(Color::Black, value)?,
            "W" => self.play(Color::White, value)?,
            _ if name.bytes().all(|letter| letter.is_ascii_alphanumeric()) => {}
            _ => return Err(Error::Syntax("a property's name before '['")),
        }
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<(), Error> {
        let (played, spent) = read_move(value)?;
        let number = self.game.moves().len() + 1;
        if self.game.position().outcome().is_some() && played == Move::Pass {
            return Ok(());
        }
        if self.game.position().to_move() != color && self.game.play(Move::Pass).is_err() {
            return Err(Error::OutOfTurn { number, color });
        }
        self.game.play(played).map_err(|cause| {
            let name = REVERSI.move_name(played);
            heibai_rules::Error::IllegalMove { name, color, number, cause }
        })?;
        if let Some(clock) = &mut self.clocks[color.index()] {
            clock.charge(spent);
        }
        Ok(())
    }
}

/// Reads `move/evaluation/time`, of which only the move is required: the move and its time.
pub fn read_move(text: &str) -> Result<(Move, Duration), heibai_rules::Error> {
    let mut fields = text.split('/');
    let played = REVERSI.parse_move(fields.next().unwrap_or_default())?;
    Ok((played, fields.nth(1).and_then(read_time).unwrap_or_default()))
}

/// A move as GGF spells it: `F5` or `PA`.
pub fn move_name(played: Move) -> String {
    match played {
        Move::Pass => "PA".to_owned(),
        Move::Place(_) => REVERSI.move_name(played).to_ascii_uppercase(),
    }
}

fn read_board(value: &str) -> Result<Position, Error> {
    let (size, squares) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
    let size = size.parse().map_err(|_| Error::Syntax("a size at the start of the board"))?;
    Ok(Position::from_fen(REVERSI.with_size(size)?, squares)?)
}

/// Reads `main/increment/extension`. A main time of zero is how frontends write "no clock".
fn read_clock(value: &str) -> Option<Clock> {
    let mut fields = value.split('/').map(read_time);
    let remaining = fields.next()?.filter(|time| !time.is_zero())?;
    Some(Clock { remaining, increment: fields.next().flatten().unwrap_or_default() })
}

/// Reads `[[hours:]minutes:]seconds`. A count of moves may follow a comma.
fn read_time(text: &str) -> Option<Duration> {
    let mut parts = text.split(',').next()?.split(':').map(|part| part.trim().parse::<f64>().ok());
    let seconds = parts.try_fold(0.0, |total, part| Some(total * 60.0 + part?))?;
    Duration::try_from_secs_f64(seconds).ok()
}

impl fmt::Display for Record {
    /// Clocks are written as they stand, as if each move had used just its increment.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(;GM[Othello]PC[Heibai]PB[Black]PW[White]RE[?]")?;
        let [black, white] = self.clocks.map(write_clock);
        if black == white {
            write!(f, "TI[{black}]")?;
        } else {
            write!(f, "TB[{black}]TW[{white}]")?;
        }
        write!(f, "TY[8]BO[{}]", write_board(self.game.start()))?;
        for (position, played) in self.game.history() {
            let side = if position.to_move() == Color::Black { 'B' } else { 'W' };
            let clock = self.clocks[position.to_move().index()].unwrap_or_default();
            match clock.increment.as_secs() {
                0 => write!(f, "{side}[{}]", move_name(played))?,
                spent => write!(f, "{side}[{}//{spent}]", move_name(played))?,
            }
        }
        write!(f, ";)")
    }
}

fn write_board(position: &Position) -> String {
    let letter = |color| if color == Color::Black { '*' } else { 'O' };
    let squares: String =
        REVERSI.points().map(|point| position.stone(point).map_or('-', letter)).collect();
    format!("8 {squares} {}", letter(position.to_move()))
}

/// Whole seconds, which is all that some readers take. A running clock is never written as zero.
fn write_clock(clock: Option<Clock>) -> String {
    let time = |seconds: u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    let Some(clock) = clock else { return time(0) };
    let remaining = time(clock.remaining.as_secs().max(1));
    match clock.increment.as_secs() {
        0 => remaining,
        increment => format!("{remaining}/{}", time(increment)),
    }
}
