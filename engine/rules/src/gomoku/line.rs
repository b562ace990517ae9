//! One side's view along one line through a point.

/// A stone bears on points this far away: four to share a five, and one more to spoil it.
pub const REACH: u32 = 5;

const CENTRE: u16 = 1 << REACH;
const ALL: u16 = (1 << (2 * REACH + 1)) - 1;

/// The points within [`REACH`] of a centre, a bit for each. Bit `REACH` is the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    own: u16,
    empty: u16,
    exact: bool,
}

impl Line {
    /// The line once the side has a stone at the centre. Points in neither mask are the opponent's
    /// or off the board. With `exact`, six or more in a row do not win.
    #[inline]
    pub const fn new(own: u16, empty: u16, exact: bool) -> Self {
        Self { own: own & ALL | CENTRE, empty: empty & ALL & !CENTRE, exact }
    }

    /// The line with one more stone, this many steps from the centre.
    #[inline]
    pub const fn with(self, step: i8) -> Self {
        let bit = 1 << (REACH as i8 + step);
        Self { own: self.own | bit, empty: self.empty & !bit, ..self }
    }

    /// The steps to the empty points that are near enough to share a five with the centre.
    pub fn vacancies(self) -> impl Iterator<Item = i8> {
        (-4..=4).filter(move |&step| self.is_empty(step))
    }

    /// The length of the unbroken row through the centre, as far as the line shows it.
    #[inline]
    pub const fn run(self) -> u32 {
        let (first, last) = self.ends();
        (last - first + 1) as u32
    }

    /// Whether the row through the centre wins.
    #[inline]
    pub const fn is_five(self) -> bool {
        self.run() == 5 || (self.run() > 5 && !self.exact)
    }

    /// The steps to the points, at most two, that would complete a five through the centre.
    #[inline]
    pub fn five_points(self) -> impl Iterator<Item = i8> {
        let (first, last) = self.ends();
        let completes = move |&step: &i8| self.is_empty(step) && self.with(step).is_five();
        [first - 1, last + 1].into_iter().filter(completes)
    }

    /// Whether the centre is in an unbroken four that makes five at either end.
    #[inline]
    pub fn is_straight_four(self) -> bool {
        self.run() == 4 && self.five_points().count() == 2
    }

    /// The number of fours through the centre. A straight four is one, and `x.xxx.x` is two.
    pub(super) fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.five_points().count() }
    }

    /// The steps to the points, at most two, that would put the centre in a straight four.
    pub(super) fn straight_four_points(self) -> impl Iterator<Item = i8> {
        let (first, last) = self.ends();
        let completes = move |&step: &i8| self.is_empty(step) && self.with(step).is_straight_four();
        [first - 1, last + 1].into_iter().filter(completes)
    }

    /// The steps to both ends of the unbroken row through the centre.
    #[inline]
    pub(super) const fn ends(self) -> (i8, i8) {
        let before = (self.own << (u16::BITS - REACH)).leading_ones();
        let after = (self.own >> (REACH + 1)).trailing_ones();
        (-(before as i8), after as i8)
    }

    #[inline]
    const fn is_empty(self, step: i8) -> bool {
        step.abs() < REACH as i8 && self.empty >> (REACH as i8 + step) & 1 != 0
    }
}
