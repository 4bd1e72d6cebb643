//! Numbers byte strings in the order they first appear.
//!
//! This one table serves shapes, columns and repeated keys. A `HashMap` would allocate for each
//! entry, and add several KiB to every program for each key type.

/// Follows the last string, so that it too can be read a block at a time.
const PADDING: [u8; 32] = [0; 32];

#[derive(Default)]
pub(super) struct Interner {
    /// Every string, end to end, and then [`PADDING`].
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    /// Open addressing, a power of two long and at most half full, or empty until a second string comes.
    /// A slot is zero, or an id plus one below the high bits of its hash, which spare most probes a look at the entry.
    slots: Vec<u32>,
}

struct Entry {
    /// It starts where the one before it ends.
    end: usize,
    scope: u32,
    hash: u32,
}

impl Interner {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Roughly the memory in use, in bytes.
    pub(super) fn size(&self) -> usize {
        // An entry and its slots.
        self.bytes.len() + self.len() * 32
    }

    #[inline(never)]
    pub(super) fn get(&self, id: usize) -> &[u8] {
        let (source, length) = self.get_at(id);
        &source[..length]
    }

    /// Some text that starts with string `id`, and the length of that string.
    #[inline]
    pub(super) fn get_at(&self, id: usize) -> (&[u8], usize) {
        let start = self.entries.get(id.wrapping_sub(1)).map_or(0, |before| before.end);
        (&self.bytes[start..], self.entries[id].end - start)
    }

    /// Whether `id` is that of `bytes`, given that the scope is right.
    #[inline(never)]
    pub(super) fn is(&self, id: usize, bytes: &[u8]) -> bool {
        let (source, length) = self.get_at(id);
        source[..length] == *bytes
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
    #[inline(never)]
    pub(super) fn intern(&mut self, scope: usize, bytes: &[u8]) -> usize {
        let (id, hash) = (self.len(), hash(scope, bytes));
        if let Some(known) = self.find_hashed(hash, scope, bytes) {
            return known;
        }
        if id > 0 && id * 2 >= self.slots.len() {
            self.reserve(id + 1);
        }
        self.push(bytes, scope as u32, hash);
        self.place(id);
        id
    }

    /// Frees the table, once nobody will search or add.
    pub(super) fn unlist(&mut self) {
        self.slots = Vec::new();
    }

    /// Adds a string that is known to be new, and that nobody will search for.
    pub(super) fn push_unlisted(&mut self, bytes: &[u8]) {
        self.push(bytes, 0, 0);
    }

    #[inline(never)]
    fn push(&mut self, bytes: &[u8], scope: u32, hash: u32) {
        self.bytes.truncate(self.bytes.len().saturating_sub(PADDING.len()));
        self.bytes.reserve(bytes.len() + PADDING.len());
        self.bytes.extend_from_slice(bytes);
        self.entries.push(Entry { end: self.bytes.len(), scope, hash });
        self.bytes.extend_from_slice(&PADDING);
    }

    #[inline(never)]
    fn find_hashed(&self, hash: u32, scope: usize, bytes: &[u8]) -> Option<usize> {
        let is_it =
            |id: usize| self.entries.get(id).is_some_and(|entry| entry.scope == scope as u32) && self.is(id, bytes);
        let Some(mask) = self.slots.len().checked_sub(1) else { return is_it(0).then_some(0) };
        let mut slot = hash as usize;
        loop {
            let tagged = self.slots[slot & mask] as usize;
            let id = (tagged & mask).checked_sub(1)?;
            if (tagged ^ hash as usize) <= mask && is_it(id) {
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
        let Some(mask) = self.slots.len().checked_sub(1) else { return };
        let hash = self.entries[id].hash as usize;
        let mut slot = hash & mask;
        while self.slots[slot] != 0 {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = ((hash & !mask) | (id + 1)) as u32;
    }
}

#[inline(never)]
fn hash(scope: usize, bytes: &[u8]) -> u32 {
    // Keys may come from a remote service. An address differs from run to run, so colliding keys
    // cannot be prepared, and no output depends on it.
    let seed = "toon".as_ptr().addr();
    let start = mix(seed as u64, (scope ^ bytes.len().rotate_right(16)) as u64);
    let last = match bytes.last_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let words = bytes.chunks_exact(8).filter_map(<[u8]>::first_chunk).map(|word| u64::from_le_bytes(*word));
    mix(words.fold(start, mix), last) as u32
}

/// Folds the halves of a wide product together, so that every input bit reaches the low bits.
fn mix(state: u64, word: u64) -> u64 {
    let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
