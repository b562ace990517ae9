//! Which game is played, on what board and by which rules.

use crate::go::HandicapBonus;
use crate::{Error, GameKind, Komi, Point, RuleSet};

/// A game with its board size, rules, komi and handicap. Only combinations that can be played are
/// constructed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    game: GameKind,
    size: u8,
    rules: RuleSet,
    komi: Komi,
    handicap: u8,
}

impl Variant {
    /// The game on its usual board, by its usual rules.
    pub const fn new(game: GameKind) -> Self {
        let rules = game.rule_sets()[0];
        Self { game, size: game.definition().default_size, rules, komi: rules.komi(), handicap: 0 }
    }

    /// The same game and rules on another board. A handicap shrinks to what that board takes.
    pub fn with_size(self, size: u8) -> Result<Self, Error> {
        let sizes = self.game.sizes();
        if sizes.contains(&size) {
            let resized = Self { size, ..self };
            return Ok(Self { handicap: self.handicap.min(resized.most_handicap()), ..resized });
        }
        let expected = match sizes.into_inner() {
            (smallest, largest) if smallest == largest => smallest.to_string(),
            (smallest, largest) => format!("{smallest} to {largest}"),
        };
        Err(Error::UnsupportedSize { game: self.game, size, expected })
    }

    /// The same game and board by the rules of this name, with their usual komi.
    pub fn with_rules(self, name: &str) -> Result<Self, Error> {
        let rules = find_by_name("rules", name, self.game.rule_sets(), RuleSet::name)?;
        Ok(Self { rules, komi: rules.komi(), ..self })
    }

    /// The same with another komi. Games other than Go take only zero.
    pub fn with_komi(self, komi: Komi) -> Result<Self, Error> {
        if !self.game.has().komi && komi != Komi::ZERO {
            return Err(Error::OnlyInGo { game: self.game, what: "komi" });
        }
        Ok(Self { komi, ..self })
    }

    /// The same with another handicap. Games other than Go take only zero.
    pub fn with_handicap(self, stones: u8) -> Result<Self, Error> {
        match self.most_handicap() {
            most if stones <= most => Ok(Self { handicap: stones, ..self }),
            0 => Err(Error::OnlyInGo { game: self.game, what: "handicap" }),
            most => Err(Error::HandicapTooLarge { stones, most }),
        }
    }

    /// The largest handicap: in Go, one that leaves a point empty.
    pub fn most_handicap(self) -> u8 {
        if !self.game.has().handicap {
            return 0;
        }
        u8::try_from(u16::from(self.size).pow(2) - 1).unwrap_or(u8::MAX)
    }

    /// The game.
    pub const fn game(self) -> GameKind {
        self.game
    }

    /// The number of points along a side of the board.
    pub const fn size(self) -> u8 {
        self.size
    }

    /// The rules.
    pub const fn rules(self) -> RuleSet {
        self.rules
    }

    /// White's compensation.
    pub const fn komi(self) -> Komi {
        self.komi
    }

    /// Black's handicap. From 2 up, Black starts with so many stones and White moves first.
    pub const fn handicap(self) -> u8 {
        self.handicap
    }

    pub(crate) const fn handicap_stones(self) -> u8 {
        if self.handicap < 2 { 0 } else { self.handicap }
    }

    /// The points that White gets for Black's handicap stones.
    #[doc(hidden)]
    pub const fn handicap_bonus(self) -> u8 {
        match self.rules.handicap_bonus() {
            HandicapBonus::Zero => 0,
            HandicapBonus::NMinusOne => self.handicap_stones().saturating_sub(1),
            HandicapBonus::N => self.handicap_stones(),
        }
    }

    /// The komi and the handicap bonus together.
    #[doc(hidden)]
    pub fn white_bonus(self) -> f32 {
        self.komi.points() + f32::from(self.handicap_bonus())
    }

    /// Whether a point is on the board.
    pub const fn contains(self, point: Point) -> bool {
        point.column < self.size && point.row < self.size
    }

    /// Every point of the board, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.size).flat_map(move |row| (0..self.size).map(move |x| Point::new(x, row)))
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::new(GameKind::default())
    }
}

pub(crate) fn find_by_name<T: Copy>(
    what: &'static str,
    name: &str,
    known: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Error> {
    let known = known.iter().copied();
    let found = known.clone().find(|&item| name_of(item).eq_ignore_ascii_case(name));
    found.ok_or_else(|| Error::unknown_name(what, name, known.map(name_of)))
}
