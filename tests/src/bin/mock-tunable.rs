//! An engine for tests of `tune`. The further its options are from their best values, the more
//! likely it is to resign at each move.

#![forbid(unsafe_code)]

use std::io;

use heibai_protocol::ugi::Command;
use heibai_rules::{Game, Variant};

/// Each option's name, best value and width of range.
const OPTIONS: [(&str, f64, f64); 3] = [("A", 70.0, 100.0), ("B", -300.0, 1000.0), ("C", 0.6, 1.0)];

/// The logits lost by an option that is a whole range away from its best value.
const CURVATURE: f64 = 3.0;
const BEST_RESIGNATION_RATE: f64 = 0.1;

fn main() -> io::Result<()> {
    let (mut game, mut losses) = (Game::new(Variant::default()), [0.0; 3]);
    for line in io::stdin().lines() {
        match Command::parse(&line?, game.variant()) {
            Ok(Command::Ugi) => {
                OPTIONS.iter().for_each(|(name, ..)| println!("option name {name} type string"));
                println!("option name Seed type spin\nugiok");
            }
            Ok(Command::SetOption { name, value }) => {
                let value: f64 = value.parse().expect("a number");
                match OPTIONS.iter().position(|option| option.0 == name) {
                    Some(i) => {
                        losses[i] = CURVATURE * ((value - OPTIONS[i].1) / OPTIONS[i].2).powi(2)
                    }
                    None => fastrand::seed(value as u64),
                }
            }
            Ok(Command::IsReady) => println!("readyok"),
            Ok(Command::Position(position)) => game = position,
            Ok(Command::Go(_))
                if fastrand::f64() < BEST_RESIGNATION_RATE * losses.iter().sum::<f64>().exp() =>
            {
                println!("bestmove resign");
            }
            Ok(Command::Go(_)) => {
                println!("bestmove {}", game.variant().move_name(game.position().legal_moves()[0]))
            }
            Ok(Command::Quit) => break,
            _ => {}
        }
    }
    Ok(())
}
