//! Many games to choose from: a file's collection or the history, and a search through them.

use std::path::Path;
use std::sync::Arc;

use heibai_records::{Collection, ErrorKind, Format, Hints, Summary, Tree};

use crate::app::file_name;
use crate::origin::Origin;
use crate::state::Sheet;
use crate::task::{Task, Waker, take_finished};

/// What a file, pasted text or a row of a list turned out to be.
pub enum Opened {
    Record {
        tree: Tree,
        /// Its file, if saving the record there would lose nothing.
        file: Option<Origin>,
        /// Pasted text is in no file, so the history must keep it.
        is_pasted: bool,
        warnings: Vec<String>,
    },
    Sheet(Box<Sheet>),
    List(Library),
}

pub struct Library {
    /// The file's name. Pasted games and the history have none.
    pub name: Option<String>,
    /// Each game, or why it cannot be opened.
    pub rows: Vec<Result<Summary, String>>,
    source: Source,
}

enum Source {
    Collection(Collection),
    History(Vec<Sheet>),
}

impl Opened {
    /// A file that does not say which game it holds is read by `fallback`.
    pub fn file(path: &Path, hints: &Hints, fallback: &Hints) -> Result<Self, String> {
        // To the records, `-` alone is standard input.
        let path = std::path::absolute(path).map_err(|cause| cause.to_string())?;
        // Before the reading, so that a change made meanwhile is noticed too.
        let origin = Origin::at(&path);
        let mut opened = Collection::open(&path, hints);
        let problem = opened
            .as_ref()
            .map_or_else(|it| Some(it.kind()), |games| games.summary(0).err().map(|it| it.kind()));
        if problem == Some(ErrorKind::Ambiguous)
            && let Ok(games) = Collection::open(&path, fallback)
            && games.game(0).is_ok()
        {
            opened = Ok(games);
        }
        Self::collection(opened.map_err(|cause| cause.to_string())?, Some(&path), origin)
    }

    pub fn collection(
        games: Collection,
        path: Option<&Path>,
        origin: Option<Origin>,
    ) -> Result<Self, String> {
        if games.len() == 1 {
            let is_whole = games.format() == Format::Sgf && !games.has_more_than_games();
            return Self::record(&games, 0, origin.filter(|_| is_whole), path.is_none());
        }
        // The list's heading names the file, and a row needs its room for the cause.
        let file = path.map(|path| format!("{}: ", path.display())).unwrap_or_default();
        let brief = |cause: String| cause.strip_prefix(&file).unwrap_or(&cause).to_owned();
        let row = |index| games.summary(index).map_err(|cause| brief(cause.to_string()));
        let (name, rows) = (path.map(file_name), (0..games.len()).map(row).collect());
        Ok(Self::List(Library { name, rows, source: Source::Collection(games) }))
    }

    fn record(
        games: &Collection,
        index: usize,
        file: Option<Origin>,
        is_pasted: bool,
    ) -> Result<Self, String> {
        let (tree, warnings) = games.game_with_warnings(index).map_err(|it| it.to_string())?;
        let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
        Ok(Self::Record { tree, file: file.filter(|_| warnings.is_empty()), is_pasted, warnings })
    }
}

impl Library {
    pub fn of_history(sheets: Vec<Sheet>) -> Self {
        let rows = sheets.iter().map(|sheet| Ok(Summary::of(&sheet.game.tree))).collect();
        Self { name: None, rows, source: Source::History(sheets) }
    }

    pub fn open(&self, index: usize) -> Result<Opened, String> {
        match &self.source {
            Source::Collection(games) => Opened::record(games, index, None, self.name.is_none()),
            Source::History(sheets) => Ok(Opened::Sheet(Box::new(sheets[index].clone()))),
        }
    }
}

/// A library, with the rows that match what was typed.
pub struct Listing {
    pub library: Arc<Library>,
    pub query: String,
    /// Indices into the library's rows.
    pub found: Vec<usize>,
    search: Option<Task<Vec<usize>>>,
}

impl Listing {
    pub fn new(library: Library) -> Self {
        let found = (0..library.rows.len()).collect();
        Self { library: Arc::new(library), query: String::new(), found, search: None }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.library.source, Source::Collection(_))
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn search(&mut self, query: String, wake: &Waker) {
        self.query.clone_from(&query);
        let library = self.library.clone();
        self.search = Some(Task::start(wake, move || {
            let matches = |&index: &usize| match &library.rows[index] {
                Ok(summary) => summary.matches(&query),
                Err(_) => query.trim().is_empty(),
            };
            (0..library.rows.len()).filter(matches).collect()
        }));
    }

    pub fn advance(&mut self) {
        if let Some(found) = take_finished(&mut self.search) {
            self.found = found;
        }
    }
}
