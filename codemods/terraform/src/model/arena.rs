//! Memory that is freed all at once, when the check that filled it ends.

use std::cell::Cell;

use bumpalo::Bump;
use elsa::FrozenVec;

/// One `Bump` would double its chunks. Small ones fit the holes that other checks leave, which lowers a run's peak.
const CHUNK_BYTES: usize = 120 << 10;

pub(super) type Chunks = FrozenVec<Box<Bump>>;

pub(super) struct Arena<'p> {
    chunks: &'p Chunks,
    current: Cell<&'p Bump>,
    bytes: Cell<usize>,
}

impl<'p> Arena<'p> {
    pub fn new(chunks: &'p Chunks) -> Self {
        Self { chunks, current: Cell::new(chunks.push_get(Box::default())), bytes: Cell::new(0) }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    #[inline]
    pub fn with_room(&self, bytes: usize) -> &'p Bump {
        let padded = bytes + align_of::<usize>();
        if self.current.get().chunk_capacity() < padded {
            self.grow(padded.max(CHUNK_BYTES));
        }
        self.current.get()
    }

    #[cold]
    fn grow(&self, bytes: usize) {
        self.current.set(self.chunks.push_get(Box::new(Bump::with_capacity(bytes))));
        self.bytes.update(|total| total + bytes);
    }
}
