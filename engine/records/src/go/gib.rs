//! Tygem's GIB: a header of `\[NAME=value\]` lines, then a line `STO 0 number side x y` for each stone.

use std::ops::Range;

use heibai_rules::{Color, Move};

use super::{Header, number, set_player};
use crate::error::ParseError;
use crate::text::{iso_date, lines, sections};
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Margin, NodeId, Verdict};

pub fn is_header(line: &str) -> bool {
    line.trim_matches(crate::brackets::is_filler) == r"\HS"
}

pub fn split(text: &str) -> Vec<Range<usize>> {
    sections(text, is_header)
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let fields = Fields(text);
    let is_start = |(_, line): &(usize, &str)| line.trim_start().starts_with("INI ");
    let handicap = match lines(text).find(is_start) {
        Some((at, line)) => {
            number((at, line.split_whitespace().nth(3).unwrap_or("")), "a handicap")?
        }
        None => 0,
    };
    let komi = fields.number("GONGJE:", "G").map(|tenths| tenths as f32 / 10.0);
    let mut game = Header { size: Some(19), komi, handicap, ..Header::default() }.start(hints)?;
    fields.describe(&mut game);

    let mut mover = if handicap > 1 { Color::White } else { Color::Black };
    let mut is_whole = false;
    for (at, line) in lines(text) {
        let words: Vec<_> = line.split_whitespace().take(7).collect();
        let played = match words[..] {
            ["STO", _, _, side @ ("1" | "2"), x, y] => {
                mover = if side == "1" { Color::Black } else { Color::White };
                let [x, y] = [x, y].map(|text| number((at, text), "a coordinate"));
                game.place(x?, y?, line.trim(), at)?
            }
            ["STO", ..] => {
                let cause = format!("expected STO 0 number side x y, found '{:.32}'", line.trim());
                return Err(game.stopped_by(ParseError::damaged(at, cause)));
            }
            ["SKI", ..] => Move::Pass,
            _ => {
                is_whole |= words == [r"\GE"];
                continue;
            }
        };
        game.append(mover, played, at)?;
        mover = mover.opponent();
    }
    if !is_whole {
        let cause = r"the game is cut short: expected \GE";
        return Err(game.stopped_by(ParseError::damaged(text.trim_end().len(), cause)));
    }
    Ok(game)
}

/// The header of a game.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn get(&self, name: &str) -> &'a str {
        let value =
            |line: &'a str| line.trim().strip_prefix(r"\[")?.strip_prefix(name)?.strip_prefix('=');
        let value = self.0.lines().find_map(value).unwrap_or_default();
        value.trim_end_matches(']').trim_end_matches('\\').trim()
    }

    /// An item of a field that is a list, such as `GRLT:3` in `GAMEINFOMAIN`.
    fn item(&self, name: &str, prefix: &str) -> Option<&'a str> {
        self.get(name).split(',').find_map(|item| item.strip_prefix(prefix))
    }

    /// Older files have only the second of these two lists.
    fn number(&self, in_main: &str, in_tag: &str) -> Option<i32> {
        let read = |name, prefix| self.item(name, prefix)?.trim().parse().ok();
        read("GAMEINFOMAIN", in_main).or_else(|| read("GAMETAG", in_tag))
    }

    fn describe(&self, game: &mut Unchecked) {
        let tree = &mut game.tree;
        for (color, field) in [(Color::Black, "GAMEBLACKNAME"), (Color::White, "GAMEWHITENAME")] {
            let text = self.get(field);
            let ranked = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
            let (name, rank) = ranked.unwrap_or((text, ""));
            set_player(tree, color, name, rank);
        }
        tree.set_info(Info::Name, self.get("GAMENAME"));
        tree.set_info(Info::Place, self.get("GAMEPLACE"));
        tree.set_info(
            Info::Date,
            &iso_date(self.item("GAMETAG", "C").unwrap_or(self.get("GAMEDATE"))),
        );
        tree.set_comment(NodeId::ROOT, self.get("GAMECOMMENT"));
        tree.set_verdict(self.verdict());
        let times = self.item("GAMEINFOMAIN", "GTIME:").unwrap_or_default();
        if let [main, period, periods] = times.split('-').take(4).collect::<Vec<_>>()[..]
            && let Ok(control) = format!("{main}+{periods}x{period}").parse()
        {
            tree.set_time_control(control);
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        let tenths = self.number("ZIPSU:", "Z").filter(|&tenths| tenths > 0);
        let points = tenths.map_or(Margin::Unstated, |tenths| Margin::Points(tenths as f32 / 10.0));
        Some(match self.number("GRLT:", "W")? {
            0 => Verdict::Win(Color::Black, points),
            1 => Verdict::Win(Color::White, points),
            3 => Verdict::Win(Color::Black, Margin::Resignation),
            4 => Verdict::Win(Color::White, Margin::Resignation),
            7 => Verdict::Win(Color::Black, Margin::Time),
            8 => Verdict::Win(Color::White, Margin::Time),
            _ => return None,
        })
    }
}
