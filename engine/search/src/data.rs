//! The files of weights and books. A program has them built in, and a web page fetches each game's
//! when it first needs them.

/// The bytes of a file in `data/`.
#[cfg(not(target_family = "wasm"))]
macro_rules! data_file {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name)).as_slice()
    };
}

#[cfg(target_family = "wasm")]
macro_rules! data_file {
    ($name:literal) => {
        crate::data::fetched::get($name).expect("a game's files come before its first search")
    };
}

pub(crate) use data_file;

/// The files that have been fetched.
#[cfg(target_family = "wasm")]
pub mod fetched {
    use std::collections::BTreeMap;
    use std::sync::Mutex;

    use heibai_rules::{AnyGame, GameKind, lock};

    static FILES: Mutex<BTreeMap<String, &[u8]>> = Mutex::new(BTreeMap::new());

    /// Those of a game's files that have not been added.
    pub fn missing(game: GameKind) -> impl Iterator<Item = &'static str> {
        let names: &[_] = match game.exhaustive() {
            AnyGame::Reversi => {
                &["reversi.weights", "reversi.network", "reversi.policy", "reversi.book"]
            }
            AnyGame::Gomoku => &["gomoku.weights"],
            AnyGame::Go => &["go-network.bin.gz", "go-levels.bin.gz", "go.weights"],
        };
        names.iter().copied().filter(|name| get(name).is_none())
    }

    /// Keeps a file for good.
    pub fn add(name: String, bytes: Vec<u8>) {
        lock(&FILES).insert(name, bytes.leak());
    }

    pub(crate) fn get(name: &str) -> Option<&'static [u8]> {
        lock(&FILES).get(name).copied()
    }
}
