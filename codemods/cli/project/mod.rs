//! The project on disk.

mod discovery;
mod locate;
mod sources;
mod tree;

pub use discovery::{Discovery, ancestry};
pub use locate::locate;
pub use sources::DiskSources;
pub use tree::{Tree, Trust, read_file};
