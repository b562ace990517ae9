//! The steps by which two players open a game under an opening rule.

use super::{OpeningRule, Seat, Step};
use crate::{Color, Game, Illegal, Move, Point, Variant};

/// The fifth moves that Black offers under Taraguchi-10, and the most under Soosorv-8.
const TARAGUCHI_OFFERS: u8 = 10;
const SOOSORV_OFFERS: u8 = 8;

/// What the next step puts on the board or says, unless it is one of the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// The next stone, at most so many lines from the centre if there is a limit.
    Place(Option<u8>),
    /// The number of fifth moves, from 1 up to this.
    Declare(u8),
    /// A fifth move, of so many in all.
    Offer(u8),
    /// The offer that stays on the board.
    Choose,
}

/// A turn in the opening: who acts, and what they may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Who acts.
    pub seat: Seat,
    /// What they do, unless they take one of the alternatives.
    pub task: Task,
    /// Whether they may swap.
    pub may_swap: bool,
    /// A further alternative: [`Step::AddTwo`] or [`Step::Declare`].
    pub alternative: Option<Step>,
}

/// Why a step may not be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum StepError {
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("it is outside the central square of {0} by {0}")]
    OutsideCentre(u8),
    #[error("it is symmetric to a move that is on offer")]
    Symmetric,
    #[error("it is not on offer")]
    NotOffered,
    #[error("the opening rule does not allow that now")]
    NotNow,
}

/// An opening in progress, or one that is complete.
///
/// The first player starts as Black. Whoever may swap holds the colour that is to move, and declines
/// by going on.
///
/// ```
/// use heibai_rules::gomoku::{Opening, OpeningRule, Seat};
/// use heibai_rules::{Color, GameKind, Variant};
///
/// let mut opening = Opening::new(OpeningRule::Swap2, Variant::new(GameKind::Gomoku))?;
/// opening.take_list("h8 h9 c3 swap")?;
/// assert_eq!((opening.options(), opening.color(Seat::First)), (None, Color::White));
/// # Ok::<(), heibai_rules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    steps: Vec<Step>,
    game: Game,
    offers: Vec<Point>,
    black: Seat,
    options: Option<Options>,
}

impl Opening {
    /// The opening before its first step. With [`OpeningRule::None`] it is already complete.
    pub fn new(rule: OpeningRule, variant: Variant) -> Result<Self, crate::Error> {
        rule.check(variant)?;
        let (steps, offers, game) = (Vec::new(), Vec::new(), Game::new(variant));
        let mut opening = Self { rule, steps, game, offers, black: Seat::First, options: None };
        opening.options = (rule != OpeningRule::None).then(|| opening.placing(Seat::First));
        Ok(opening)
    }

    /// The opening before its first step, if the rule has steps and suits the variant.
    pub fn with_steps(rule: OpeningRule, variant: Variant) -> Option<Self> {
        Self::new(rule, variant).ok().filter(|opening| opening.options.is_some())
    }

    /// The rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The steps so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The stones so far, as a game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The fifth moves that have been offered.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The next turn, or `None` once the opening is complete.
    pub fn options(&self) -> Option<Options> {
        self.options
    }

    /// The colour that a player holds now.
    pub fn color(&self, seat: Seat) -> Color {
        if seat == self.black { Color::Black } else { Color::White }
    }

    /// Whether the player who began as Black now has White.
    pub fn is_swapped(&self) -> bool {
        self.black != Seat::First
    }

    /// The player who holds a colour now.
    pub fn seat(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { self.black.other() }
    }

    /// Every step that may be taken: the points in reading order, and then the rest.
    pub fn legal_steps(&self) -> Vec<Step> {
        let points = self.game.variant().points().map(Step::Point);
        let counts = (1..=TARAGUCHI_OFFERS).map(Step::Declare);
        let all = points.chain([Step::Swap, Step::AddTwo]).chain(counts);
        all.filter(|&step| self.check(step).is_ok()).collect()
    }

    /// Why a step may not be taken, if it may not.
    pub fn check(&self, step: Step) -> Result<(), StepError> {
        let options = self.options.ok_or(StepError::NotNow)?;
        let allow = |is_allowed: bool, cause| if is_allowed { Ok(()) } else { Err(cause) };
        let point = match (step, options.task) {
            _ if options.alternative == Some(step) => return Ok(()),
            (Step::Swap, _) => return allow(options.may_swap, StepError::NotNow),
            (Step::Declare(count), Task::Declare(most)) => {
                return allow((1..=most).contains(&count), StepError::NotNow);
            }
            (Step::Point(point), _) => point,
            _ => return Err(StepError::NotNow),
        };
        self.game.position().clone().play(Move::Place(point))?;
        match options.task {
            Task::Place(None) => Ok(()),
            Task::Place(Some(reach)) => {
                let centre = self.game.variant().size() / 2;
                let distance = point.column.abs_diff(centre).max(point.row.abs_diff(centre));
                allow(distance <= reach, StepError::OutsideCentre(2 * reach + 1))
            }
            Task::Offer(_) if self.offers.contains(&point) => Err(Illegal::Occupied.into()),
            Task::Offer(_) => {
                let is_new = !self.offers.iter().any(|&offer| self.are_symmetric(offer, point));
                allow(is_new, StepError::Symmetric)
            }
            Task::Choose => allow(self.offers.contains(&point), StepError::NotOffered),
            Task::Declare(_) => Err(StepError::NotNow),
        }
    }

    /// Takes a step for whoever acts. A refused step changes nothing.
    pub fn take(&mut self, step: Step) -> Result<(), StepError> {
        self.check(step)?;
        let options @ Options { seat, task, .. } = self.options.ok_or(StepError::NotNow)?;
        let plain = |seat, task| Options { seat, task, may_swap: false, alternative: None };
        self.options = match (step, task) {
            (Step::Swap, _) => {
                self.black = self.black.other();
                (!self.is_last_swap()).then(|| plain(seat.other(), task))
            }
            (Step::AddTwo, _) => {
                self.black = seat;
                Some(plain(seat, task))
            }
            (Step::Declare(count), Task::Declare(_)) => {
                Some(Options { may_swap: true, ..plain(seat.other(), Task::Offer(count)) })
            }
            (Step::Declare(count), _) => Some(plain(seat, Task::Offer(count))),
            (Step::Point(point), Task::Offer(count)) => {
                self.offers.push(point);
                let has_more = self.offers.len() < count.into();
                Some(if has_more { plain(seat, task) } else { plain(seat.other(), Task::Choose) })
            }
            (Step::Point(point), _) => {
                let ends = task == Task::Choose || options.may_swap && self.is_last_swap();
                self.game.play(Move::Place(point))?;
                (!ends).then(|| self.after_stone(seat))
            }
        };
        self.steps.push(step);
        Ok(())
    }

    /// Takes the steps that a text names, for as long as the opening lasts, and returns the rest of
    /// the text. If one is refused, the opening stays as it was before that one.
    pub fn take_list<'a>(&mut self, text: &'a str) -> Result<&'a str, crate::Error> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
        let mut rest = text.trim_start_matches(is_gap);
        while self.options.is_some() && !rest.is_empty() {
            let (word, after) = rest.split_once(is_gap).unwrap_or((rest, ""));
            let step = Step::parse(word, self.game.variant())?;
            self.take(step).map_err(|cause| crate::Error::IllegalStep {
                name: step.name(self.game.variant()),
                number: self.steps.len() + 1,
                cause,
            })?;
            rest = after.trim_start_matches(is_gap);
        }
        Ok(rest)
    }

    /// The steps so far, with a space between each two.
    pub fn step_list(&self) -> String {
        Vec::from_iter(self.steps.iter().map(|step| step.name(self.game.variant()))).join(" ")
    }

    /// The same opening after only its first `count` steps.
    #[must_use]
    pub fn truncated(&self, count: usize) -> Self {
        let mut opening = Self::new(self.rule, self.game.variant()).expect("it was made before");
        for &step in self.steps.iter().take(count) {
            opening.take(step).expect("it was taken before");
        }
        opening
    }

    fn stones(&self) -> usize {
        self.game.moves().len()
    }

    /// Whether the colours are final after the choice that is on offer with this many stones.
    fn is_last_swap(&self) -> bool {
        self.rule == OpeningRule::Swap2 || self.stones() == 5
    }

    fn placing(&self, seat: Seat) -> Options {
        let limited = match self.rule {
            OpeningRule::Taraguchi10 => 5,
            OpeningRule::Soosorv8 => 3,
            OpeningRule::None | OpeningRule::Swap2 => 0,
        };
        let reach = (self.stones() < limited).then_some(self.stones() as u8);
        Options { seat, task: Task::Place(reach), may_swap: false, alternative: None }
    }

    fn after_stone(&self, placer: Seat) -> Options {
        let swap_or =
            |alternative| Options { may_swap: true, alternative, ..self.placing(placer.other()) };
        match (self.rule, self.stones()) {
            (OpeningRule::Swap2, 3) => swap_or(Some(Step::AddTwo)),
            (OpeningRule::Taraguchi10, 4) => swap_or(Some(Step::Declare(TARAGUCHI_OFFERS))),
            (OpeningRule::Soosorv8, 4) => {
                Options { task: Task::Declare(SOOSORV_OFFERS), ..self.placing(placer) }
            }
            (OpeningRule::Taraguchi10, _) | (_, 3 | 5) => swap_or(None),
            _ => self.placing(placer),
        }
    }

    /// Whether a rotation or reflection keeps the stones as they are, and takes one point to the
    /// other. It need not be one of the board's own, as the edges do not count.
    #[doc(hidden)]
    pub fn are_symmetric(&self, one: Point, other: Point) -> bool {
        let stones: Vec<_> = self.game.position().stones().collect();
        // From the stones' centre of mass, scaled to whole numbers.
        let offset = |point: Point| {
            let along = |line: fn(Point) -> u8| -> i32 {
                stones.iter().map(|&(at, _)| i32::from(line(point)) - i32::from(line(at))).sum()
            };
            (along(|it| it.column), along(|it| it.row))
        };
        (0..8).any(|turn| {
            let is_image = |from, to| {
                let (x, y) = offset(from);
                let (x, y) =
                    (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y });
                offset(to) == if turn & 4 == 0 { (x, y) } else { (y, x) }
            };
            let has_image = |&(from, color): &(Point, Color)| {
                stones.iter().any(|&(to, other)| other == color && is_image(from, to))
            };
            is_image(one, other) && stones.iter().all(has_image)
        })
    }
}
