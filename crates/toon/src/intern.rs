//! Numbers byte strings in the order they first appear.
//!
//! This one table serves shapes, columns and repeated keys. A `HashMap` would allocate for each
//! entry, and add several KiB to every program for each key type.

#[derive(Default)]
pub(super) struct Interner {
    /// Every string, end to end.
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    /// Open addressing, a power of two long and at most half full. A slot is zero, or an id plus
    /// one below the high bits of its hash, which spare most probes a look at the entry.
    slots: Vec<usize>,
}

struct Entry {
    hash: usize,
    scope: usize,
    start: usize,
    end: usize,
}

impl Interner {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Roughly the memory in use, in bytes.
    pub(super) fn size(&self) -> usize {
        self.bytes.len() + self.len() * size_of::<Entry>()
    }

    #[inline(never)]
    pub(super) fn get(&self, id: usize) -> &[u8] {
        let entry = &self.entries[id];
        &self.bytes[entry.start..entry.end]
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.entries.clear();
        self.slots.clear();
    }

    /// The id of `bytes`, if it has one. Equal strings in different scopes are different.
    pub(super) fn find(&self, scope: usize, bytes: &[u8]) -> Option<usize> {
        self.find_hashed(hash(scope, bytes), scope, bytes)
    }

    /// The id of `bytes`, which is the former length if it is new.
    pub(super) fn intern(&mut self, scope: usize, bytes: &[u8]) -> usize {
        let hash = hash(scope, bytes);
        if let Some(id) = self.find_hashed(hash, scope, bytes) {
            return id;
        }
        let (id, start) = (self.len(), self.bytes.len());
        if id * 2 >= self.slots.len() {
            self.reserve(id + 1);
        }
        self.bytes.extend_from_slice(bytes);
        self.entries.push(Entry { hash, scope, start, end: self.bytes.len() });
        self.place(id);
        id
    }

    #[inline(never)]
    fn find_hashed(&self, hash: usize, scope: usize, bytes: &[u8]) -> Option<usize> {
        let mask = self.slots.len().checked_sub(1)?;
        let mut slot = hash;
        loop {
            let tagged = self.slots[slot & mask];
            let id = (tagged & mask).checked_sub(1)?;
            if (tagged ^ hash) <= mask && self.entries[id].scope == scope && self.get(id) == bytes {
                return Some(id);
            }
            slot = slot.wrapping_add(1);
        }
    }

    /// Makes room for `count` strings in all. A large table misses the cache for each one it moves.
    #[inline(never)]
    pub(super) fn reserve(&mut self, count: usize) {
        let length = (count * 2).max(32).next_power_of_two();
        self.slots.clear();
        self.slots.resize(length, 0);
        // Room for all that the slots can take, so that a few keys cost few allocations.
        self.entries.reserve(length / 2 - self.len());
        self.bytes.reserve(length * 4);
        (0..self.len()).for_each(|id| self.place(id));
    }

    fn place(&mut self, id: usize) {
        let mask = self.slots.len() - 1;
        let hash = self.entries[id].hash;
        let mut slot = hash & mask;
        while self.slots[slot] != 0 {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = (hash & !mask) | (id + 1);
    }
}

#[inline(never)]
fn hash(scope: usize, bytes: &[u8]) -> usize {
    // Keys may come from a remote service. An address differs from run to run, so colliding keys
    // cannot be prepared, and no output depends on it.
    let seed = "toon".as_ptr().addr();
    let start = mix(seed as u64, (scope ^ bytes.len().rotate_right(16)) as u64);
    let last = match bytes.last_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let words = bytes.chunks_exact(8).filter_map(<[u8]>::first_chunk).map(|word| u64::from_le_bytes(*word));
    mix(words.fold(start, mix), last) as usize
}

/// Folds the halves of a wide product together, so that every input bit reaches the low bits.
fn mix(state: u64, word: u64) -> u64 {
    let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
