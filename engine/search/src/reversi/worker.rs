//! One thread's state. The searches are its methods, each in a file of its own.

use std::sync::Arc;

use heibai_rules::reversi::Kernel;

use super::eval::Model;
use super::score_cache::ScoreCache;
use super::solver::ShallowTable;
use super::split::{SplitPoint, ThreadPool};
use crate::budget::{Budget, Interrupted, Meter};
use crate::table::Table;

/// What the threads of one search have in common.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub model: &'a Model,
    pub table: &'a Table,
    pub budget: &'a Budget,
}

pub struct Worker<'a, K> {
    pub kernel: K,
    pub model: &'a Model,
    pub table: &'a Table,
    pub meter: Meter<'a>,
    pub shallow_table: ShallowTable,
    pub score_cache: ScoreCache,
    /// The killer move for each number of empty squares: the last to cut one ply above a leaf.
    pub killers: [u64; 65],
    /// Absent when this thread searches alone.
    pub pool: Option<&'a ThreadPool>,
    /// The innermost split that this thread is working for.
    pub split: Option<Arc<SplitPoint>>,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(kernel: K, resources: Resources<'a>, pool: Option<&'a ThreadPool>) -> Self {
        Self {
            kernel,
            model: resources.model,
            table: resources.table,
            meter: Meter::new(resources.budget),
            shallow_table: ShallowTable::default(),
            score_cache: ScoreCache::default(),
            killers: [0; 65],
            pool,
            split: None,
        }
    }

    /// Fails if the budget has run out, or another thread has found a cutoff above this one's work.
    #[inline(always)]
    pub fn checkpoint(&mut self) -> Result<(), Interrupted> {
        self.meter.check()?;
        if self.split.as_ref().is_some_and(|split| split.is_cut_off()) {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}
