//! The game tree, and the files that people keep games in.
//!
//! A [`Collection`] reads any format and yields one [`Tree`] at a time. A [`Writer`] writes trees,
//! and [`save`] replaces a file atomically.
//!
//! ```
//! use heibai_records::{Collection, Hints, NodeId};
//!
//! let mut tree = Collection::from_bytes("1. F5 d6".into(), &Hints::default())?.game(0)?;
//! tree.set_comment(tree.end_of(NodeId::ROOT), "The perpendicular opening");
//! assert!(tree.to_sgf().contains(";B[fe];W[df]C[The perpendicular opening]"));
//! # Ok::<(), heibai_records::Error>(())
//! ```

#![forbid(unsafe_code)]

mod brackets;
mod collection;
mod encoding;
mod error;
mod format;
pub mod ggf;
mod go;
mod gomoku;
mod hints;
mod limits;
#[doc(hidden)]
pub mod match_results;
mod move_list;
mod pgn;
mod reason;
mod reversi;
mod save;
mod sgf;
mod source;
mod summary;
mod text;
mod tree;
mod unchecked;
mod unsupported;
mod writer;

pub use collection::Collection;
pub use encoding::Encoding;
pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use error::{Located, Place};
pub use format::Format;
pub use hints::Hints;
#[doc(hidden)]
pub use reason::{Content, Reason};
#[doc(hidden)]
pub use save::remove_unfinished_files;
pub use save::{AtomicFile, SaveError, save};
pub use summary::Summary;
#[doc(hidden)]
pub use text::read_verbatim;
pub use text::{ReadError, read_text, read_text_as};
pub use tree::{Info, Margin, Mark, Node, NodeId, Tree, Verdict, date_of};
pub use writer::{WriteError, Writer};
