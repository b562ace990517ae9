//! A position that is being set up, stone by stone. It need not be legal until it is done.

use std::collections::BTreeMap;
use std::mem;

use heibai_rules::{Color, Error, Point, Position, Variant};

pub struct Editor {
    pub variant: Variant,
    pub stones: BTreeMap<Point, Color>,
    pub to_move: Color,
    /// What a click puts down. `None` takes stones away.
    pub brush: Option<Color>,
    /// Whether only Black's handicap stones are being placed.
    is_handicap: bool,
    /// The stones and the turn before each change, and after each that was undone.
    done: Vec<Layout>,
    undone: Vec<Layout>,
}

type Layout = (BTreeMap<Point, Color>, Color);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Brush(Option<Color>),
    Turn(Color),
    Clear,
}

impl Editor {
    pub fn of(position: &Position) -> Self {
        let variant = position.variant();
        Self {
            // White is owed nothing for stones that were only set up.
            variant: variant.with_handicap(0).unwrap_or(variant),
            stones: position.stones().collect(),
            to_move: position.to_move(),
            brush: Some(Color::Black),
            is_handicap: false,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// An empty board, on which Black places the variant's handicap.
    pub fn for_handicap(variant: Variant) -> Self {
        let (stones, brush) = (BTreeMap::new(), Some(Color::Black));
        Self {
            variant,
            stones,
            to_move: Color::White,
            brush,
            is_handicap: true,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// How many handicap stones are still to be placed, if that is what is going on.
    pub fn stones_due(&self) -> Option<usize> {
        let handicap = usize::from(self.variant.handicap());
        self.is_handicap.then(|| handicap.saturating_sub(self.stones.len()))
    }

    /// Puts a stone down, or takes away one of the same colour.
    pub fn click(&mut self, point: Point) {
        self.note_change();
        let old = self.stones.remove(&point);
        self.stones.extend(self.brush.filter(|_| old != self.brush).map(|color| (point, color)));
    }

    pub fn edit(&mut self, edit: Edit) {
        if !matches!(edit, Edit::Brush(_)) {
            self.note_change();
        }
        match edit {
            Edit::Brush(brush) => self.brush = brush,
            Edit::Turn(color) => self.to_move = color,
            Edit::Clear => self.stones.clear(),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        let later = self.done.pop().map(|earlier| self.swap(earlier));
        self.undone.extend(later);
    }

    pub fn redo(&mut self) {
        let earlier = self.undone.pop().map(|later| self.swap(later));
        self.done.extend(earlier);
    }

    fn swap(&mut self, (stones, to_move): Layout) -> Layout {
        (mem::replace(&mut self.stones, stones), mem::replace(&mut self.to_move, to_move))
    }

    fn note_change(&mut self) {
        self.done.push((self.stones.clone(), self.to_move));
        self.undone.clear();
    }

    pub fn position(&self) -> Result<Position, Error> {
        Position::from_stones(self.variant, self.stones.clone(), self.to_move)
    }
}
