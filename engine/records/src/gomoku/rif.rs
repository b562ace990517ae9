//! RenjuNet's database: XML with tables of rules, players and tournaments, which its games refer to.

use std::collections::HashMap;
use std::ops::Range;

use heibai_rules::{Color, RuleSet};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::start;
use crate::error::ParseError;
use crate::text::iso_date;
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Margin, NodeId, Verdict, limits};

const SIZE: u8 = 15;

/// What the ids in a game stand for.
#[derive(Debug, Default)]
pub struct Tables {
    rules: HashMap<u32, RuleSet>,
    players: HashMap<u32, String>,
    /// The name and the first day.
    tournaments: HashMap<u32, [String; 2]>,
}

pub fn is_database(line: &str) -> bool {
    line.contains("<database")
}

/// The tables, and where each game is. All that follows an error in the XML counts as one game.
pub fn index(text: &str) -> (Tables, Vec<Range<usize>>) {
    let (mut tables, mut starts, mut reader) = (Tables::default(), Vec::new(), reader(text));
    while starts.len() <= limits::GAMES.most {
        let at = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => match element.name().as_ref() {
                b"game" => starts.push(at),
                _ => tables.add(&element),
            },
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(_) => {
                starts.push(text.floor_char_boundary(at));
                break;
            }
        }
    }
    starts.push(text.len());
    (tables, starts.windows(2).map(|pair| pair[0]..pair[1]).collect())
}

impl Tables {
    fn add(&mut self, element: &BytesStart) {
        let Some(id) = id(element, "id") else { return };
        let get = |name| attribute(element, name);
        match element.name().as_ref() {
            b"rule" => {
                let is_gomoku =
                    get("category") == "2" || get("name").to_lowercase().contains("gomoku");
                self.rules.insert(id, if is_gomoku { RuleSet::Standard } else { RuleSet::Renju });
            }
            b"player" => {
                self.players
                    .insert(id, format!("{} {}", get("name"), get("surname")).trim().into());
            }
            b"tournament" => {
                drop(self.tournaments.insert(id, [get("name"), iso_date(&get("start"))]))
            }
            _ => {}
        }
    }

    /// Reads the `<game>` that starts the text.
    pub fn read(&self, text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
        let mut reader = reader(text);
        let bad_xml = |reader: &Reader<_>, cause| {
            ParseError::damaged(reader.error_position() as usize, format!("bad XML: {cause}"))
        };
        let (element, is_empty) =
            match reader.read_event().map_err(|cause| bad_xml(&reader, cause))? {
                Event::Start(element) => (element, false),
                Event::Empty(element) => (element, true),
                _ => return Err(ParseError::damaged(0, "expected <game>")),
            };
        let mut game = self.start(&element, hints)?;
        let mut mover = Color::Black;
        if is_empty {
            return Ok(game);
        }
        loop {
            let child = match reader.read_event().map_err(|cause| bad_xml(&reader, cause))? {
                Event::End(end) if end.name().as_ref() == b"game" => return Ok(game),
                Event::Eof => {
                    return Err(ParseError::damaged(
                        text.len(),
                        "the game is cut short: expected </game>",
                    ));
                }
                Event::Start(child) => child,
                _ => continue,
            };
            let span = reader.read_to_end(child.name()).map_err(|cause| bad_xml(&reader, cause))?;
            let content = text.get(span.start as usize..span.end as usize).unwrap_or_default();
            match child.name().as_ref() {
                b"info" => game.tree.set_comment(NodeId::ROOT, unescaped(content).trim()),
                b"move" => {
                    for name in content.split_whitespace() {
                        let at = name.as_ptr() as usize - text.as_ptr() as usize;
                        let played = game.tree.variant().parse_move(name);
                        let played = played
                            .map_err(|cause| game.stopped_by(ParseError::damaged(at, cause)))?;
                        game.append(mover, played, at)?;
                        mover = mover.opponent();
                    }
                }
                _ => {}
            }
        }
    }

    fn start(&self, element: &BytesStart, hints: &Hints) -> Result<Unchecked, ParseError> {
        let rules = id(element, "rule").and_then(|id| self.rules.get(&id)).copied();
        let mut game = start(SIZE, Some(rules.unwrap_or(RuleSet::Renju)), hints)?;
        let tree = &mut game.tree;
        for (color, name) in [(Color::Black, "black"), (Color::White, "white")] {
            let player = id(element, name).and_then(|id| self.players.get(&id));
            tree.set_info(Info::player(color), player.map_or("", String::as_str));
        }
        if let Some([name, day]) =
            id(element, "tournament").and_then(|id| self.tournaments.get(&id))
        {
            tree.set_info(Info::Event, name);
            tree.set_info(Info::Date, day);
        }
        tree.set_info(Info::Round, &attribute(element, "round"));
        tree.set_verdict(match attribute(element, "bresult").as_str() {
            "1" => Some(Verdict::Win(Color::Black, Margin::Unstated)),
            "0" => Some(Verdict::Win(Color::White, Margin::Unstated)),
            other => (other == "0.5").then_some(Verdict::Draw),
        });
        Ok(game)
    }
}

/// A bare ampersand or a stray end tag in one entry must not stop the others.
fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) =
        (true, true, false);
    reader
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let value = element.try_get_attribute(name).ok().flatten().map(|found| found.value);
    unescaped(String::from_utf8_lossy(&value.unwrap_or_default()).trim())
}

fn id(element: &BytesStart, name: &str) -> Option<u32> {
    attribute(element, name).parse().ok()
}

/// Text with an unknown entity stays as it is.
fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}
