//! GoGui's extension, by which an engine referees a game other than Go.

use std::cmp::Reverse;

use heibai_protocol::gtp::{RulesQuery, capitals, game_name};
use heibai_rules::{Color, Outcome, Point};

use super::Gtp;

impl Gtp {
    pub(super) fn answer_rules_query(&self, query: RulesQuery) -> String {
        let (position, variant) = (self.session.position(), self.session.variant());
        match query {
            RulesQuery::GameId => game_name(variant.game()).unwrap_or_default().to_owned(),
            RulesQuery::BoardSize => variant.size().to_string(),
            RulesQuery::Board => self.gogui_board(),
            RulesQuery::LegalMoves => capitals(&variant.move_list(&position.legal_moves())),
            RulesQuery::SideToMove => position.to_move().to_string(),
            RulesQuery::FinalResult => {
                let [black, white] = Color::BOTH.map(|color| position.score(color));
                let result = match position.outcome() {
                    Some(Outcome::Win(Color::Black)) => "Black wins",
                    Some(Outcome::Win(Color::White)) => "White wins",
                    Some(Outcome::Draw) => "Draw",
                    None => "The game is not over",
                };
                format!("{result}. Black {black}, White {white}.")
            }
            _ => String::new(),
        }
    }

    /// GoGui takes the first row for the one with the highest number, whatever the game.
    fn gogui_board(&self) -> String {
        let (position, variant) = (self.session.position(), self.session.variant());
        let mut rows: Vec<u8> = (0..variant.size()).collect();
        rows.sort_by_key(|&row| Reverse(variant.row_label(row)));
        let letter = |point| match position.stone(point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        };
        let draw = |row| (0..variant.size()).map(|x| letter(Point::new(x, row))).collect();
        rows.into_iter().map(draw).collect::<Vec<String>>().join("\n")
    }
}
