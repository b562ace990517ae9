//! A search with a model and a table of its own, for training and for making openings.

use heibai_rules::CodePath;

use crate::table::Table;

/// Searches with any model, on one thread. The mover must have a move.
pub struct ModelSearcher<'a, Model> {
    pub(crate) model: &'a Model,
    pub(crate) table: Table,
    pub(crate) path: CodePath,
}

impl<'a, Model> ModelSearcher<'a, Model> {
    /// A searcher with an empty table of this size.
    pub fn new(model: &'a Model, table_bytes: usize, path: CodePath) -> Self {
        Self { model, table: Table::at_most(table_bytes), path }
    }

    /// Forgets every earlier search, so that later results do not depend on them.
    pub fn forget(&mut self) {
        self.table.forget();
    }
}
