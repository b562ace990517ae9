//! Every word that the window shows, in each language. The words are in the `.ftl` files.

mod bundle;
mod causes;
mod network;
mod notices;
mod records;

pub use bundle::Texts;
