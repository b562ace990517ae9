//! What a click draws on the board while a record is being marked.

use heibai_records::Mark;
use heibai_rules::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkTool {
    #[default]
    Triangle,
    Square,
    Circle,
    Cross,
    Letter,
    Number,
}

impl MarkTool {
    pub const ALL: [Self; 6] =
        [Self::Triangle, Self::Square, Self::Circle, Self::Cross, Self::Letter, Self::Number];

    /// What a click leaves on a point: the tool's next mark, or none if it had one of that kind.
    pub fn click(self, point: Point, marks: &[(Point, Mark)]) -> Option<Mark> {
        let erases = marks.iter().any(|(at, mark)| *at == point && self.is_kind_of(mark));
        self.next_mark(marks).filter(|_| !erases)
    }

    /// A label is the first that is not in use.
    pub fn next_mark(self, marks: &[(Point, Mark)]) -> Option<Mark> {
        let is_free = |label: &Mark| marks.iter().all(|(_, mark)| mark != label);
        match self {
            Self::Triangle => Some(Mark::Triangle),
            Self::Square => Some(Mark::Square),
            Self::Circle => Some(Mark::Circle),
            Self::Cross => Some(Mark::Cross),
            Self::Letter => {
                ('A'..='Z').chain('a'..='z').map(|it| Mark::Label(it.into())).find(is_free)
            }
            Self::Number => (1..1000).map(|it| Mark::Label(it.to_string())).find(is_free),
        }
    }

    fn is_kind_of(self, mark: &Mark) -> bool {
        match mark {
            Mark::Label(_) => matches!(self, Self::Letter | Self::Number),
            shape => self.next_mark(&[]).as_ref() == Some(shape),
        }
    }
}
