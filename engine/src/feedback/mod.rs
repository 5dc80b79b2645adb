//! What each student gets back: a page, in the place where their course system looks for it.

mod archive;
mod page;
mod place;

pub use archive::zip;
pub use page::page;
pub use place::place;
