//! Many games to choose from: a file's collection or the history, and a search through them.

use std::path::Path;
use std::sync::Arc;

use heibai_records::{Collection, Encoding, ErrorKind, Format, Hints, Located, Summary, Tree};

use crate::messages::Cause;
use crate::platform::files::{self, file_name};
use crate::platform::task::{Task, Waker, take_finished};
use crate::store::{SavedGame, SourceFile};

/// What a file, pasted text or a row of a list turned out to be.
pub enum Opened {
    Record {
        tree: Tree,
        /// Its file, if saving the record there would lose nothing.
        file: Option<SourceFile>,
        /// Pasted text is in no file, so the history must keep it.
        is_pasted: bool,
        warnings: Vec<Cause>,
        guessed_encoding: Option<Encoding>,
    },
    SavedGame(Box<SavedGame>),
    List(GameList),
}

pub struct GameList {
    /// The file's name. Pasted games and the history have none.
    pub name: Option<String>,
    /// Each game, or why it cannot be opened.
    pub rows: Vec<Result<Summary, Cause>>,
    source: Source,
}

enum Source {
    Collection(Collection),
    History(Vec<SavedGame>),
}

impl Opened {
    /// A file that does not say which game it holds is read by `fallback`.
    pub fn file(path: &Path, hints: &Hints, fallback: &Hints) -> Result<Self, Cause> {
        // To the records, `-` alone is standard input.
        let path = files::absolute(path).map_err(Cause::io)?;
        // Before the reading, so that a change made meanwhile is noticed too.
        let file = SourceFile::at(&path);
        let mut opened = files::open_records(&path, hints);
        let problem = opened
            .as_ref()
            .map_or_else(|it| Some(it.kind()), |games| games.summary(0).err().map(|it| it.kind()));
        if problem == Some(ErrorKind::Ambiguous)
            && let Ok(games) = files::open_records(&path, fallback)
            && games.game(0).is_ok()
        {
            opened = Ok(games);
        }
        Self::collection(opened.map_err(Cause::record)?, Some(&path), file)
    }

    pub fn collection(
        games: Collection,
        path: Option<&Path>,
        file: Option<SourceFile>,
    ) -> Result<Self, Cause> {
        if games.len() == 1 {
            let is_whole = games.format() == Format::Sgf && !games.has_more_than_games();
            return Self::record(&games, 0, file.filter(|_| is_whole), path.is_none());
        }
        // The list's heading names the file, and a row needs its room for the cause.
        let brief = |error: heibai_records::Error| {
            Cause::Record(Box::new(Located { file: None, ..error.located().clone() }))
        };
        let row = |index| games.summary(index).map_err(brief);
        let (name, rows) = (path.map(file_name), (0..games.len()).map(row).collect());
        Ok(Self::List(GameList { name, rows, source: Source::Collection(games) }))
    }

    fn record(
        games: &Collection,
        index: usize,
        file: Option<SourceFile>,
        is_pasted: bool,
    ) -> Result<Self, Cause> {
        let (tree, warnings) = games.game_with_warnings(index).map_err(Cause::record)?;
        let warnings: Vec<_> = warnings.into_iter().map(Cause::record).collect();
        let guessed_encoding = games.guessed_encoding();
        let file = file.filter(|_| warnings.is_empty() && guessed_encoding.is_none());
        Ok(Self::Record { tree, file, is_pasted, warnings, guessed_encoding })
    }
}

impl GameList {
    pub fn of_history(saved_games: Vec<SavedGame>) -> Self {
        let rows = saved_games.iter().map(|saved| Ok(Summary::of(&saved.game.tree))).collect();
        Self { name: None, rows, source: Source::History(saved_games) }
    }

    pub fn open(&self, index: usize) -> Result<Opened, Cause> {
        match &self.source {
            Source::Collection(games) => Opened::record(games, index, None, self.name.is_none()),
            Source::History(saved_games) => {
                Ok(Opened::SavedGame(Box::new(saved_games[index].clone())))
            }
        }
    }
}

/// A list, with the rows that match what was typed.
pub struct Listing {
    pub list: Arc<GameList>,
    pub query: String,
    /// Indices into the list's rows.
    pub found: Vec<usize>,
    /// Whether the first game that the search finds is to be opened.
    pub opens_first: bool,
    search: Option<Task<Vec<usize>>>,
}

impl Listing {
    pub fn new(list: GameList) -> Self {
        let found = (0..list.rows.len()).collect();
        Self { list: Arc::new(list), query: String::new(), found, opens_first: false, search: None }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.list.source, Source::Collection(_))
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn search(&mut self, query: String, wake: &Waker) {
        self.query.clone_from(&query);
        let list = self.list.clone();
        self.search = Some(Task::start(wake, move || {
            let matches = |&index: &usize| match &list.rows[index] {
                Ok(summary) => summary.matches(&query),
                Err(_) => query.trim().is_empty(),
            };
            (0..list.rows.len()).filter(matches).collect()
        }));
    }

    pub fn advance(&mut self) {
        if let Some(found) = take_finished(&mut self.search) {
            self.found = found;
        }
    }
}
