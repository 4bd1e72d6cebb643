//! Seeded rows for the timings, such as an issue tracker's CLI would list.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Serialize;
use serde_json::Value;

const WORDS: [&str; 12] =
    ["fix", "the", "parser", "crash", "when", "config", "is", "missing", "update", "docs", "login", "timeout"];

/// A kind of row.
pub trait Row: Serialize {
    /// Row number `id`.
    fn generate(id: u64, rng: &mut Rng) -> Self;
}

/// The same `count` rows every time.
pub fn rows<R: Row>(count: usize) -> Vec<R> {
    let mut rng = Rng::with_seed(1);
    (0..count as u64).map(|id| R::generate(id, &mut rng)).collect()
}

fn word(rng: &mut Rng) -> &'static str {
    WORDS[rng.usize(..WORDS.len())]
}

/// A few words. One title in ten has a comma, and so needs quotes.
fn title(rng: &mut Rng) -> String {
    let separator = if rng.u8(..10) == 0 { ", " } else { " " };
    let words: Vec<_> = (0..rng.usize(2..6)).map(|_| word(rng)).collect();
    words.join(separator)
}

#[derive(Serialize)]
pub struct Flat {
    id: u64,
    title: String,
    author: String,
    state: &'static str,
    score: f64,
    draft: bool,
}

impl Row for Flat {
    fn generate(id: u64, rng: &mut Rng) -> Self {
        Self {
            id,
            title: title(rng),
            author: format!("user{}", rng.u16(..)),
            state: if rng.bool() { "open" } else { "closed" },
            score: f64::from(rng.u16(..)) / 100.0,
            draft: rng.bool(),
        }
    }
}

/// Three fields that are each absent from half the rows, at random.
#[derive(Serialize)]
pub struct Optional {
    id: u64,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    assignee: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    milestone: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    due: Option<u32>,
    draft: bool,
}

impl Row for Optional {
    fn generate(id: u64, rng: &mut Rng) -> Self {
        Self {
            id,
            title: title(rng),
            assignee: rng.bool().then(|| format!("user{}", rng.u16(..))),
            milestone: rng.bool().then(|| word(rng)),
            due: rng.bool().then(|| rng.u32(..)),
            draft: rng.bool(),
        }
    }
}

/// Floats, strings and options, which are null in half the rows.
#[derive(Serialize)]
pub struct Mixed {
    id: u64,
    title: String,
    price: f64,
    ratio: f64,
    discount: Option<f64>,
    owner: Option<String>,
    active: bool,
}

impl Row for Mixed {
    fn generate(id: u64, rng: &mut Rng) -> Self {
        Self {
            id,
            title: title(rng),
            price: f64::from(rng.u16(..)) / 100.0,
            ratio: rng.f64(),
            discount: rng.bool().then(|| f64::from(rng.u8(..100)) / 100.0),
            owner: rng.bool().then(|| format!("user{}", rng.u16(..))),
            active: rng.bool(),
        }
    }
}

/// An object, and a list of up to three tags.
#[derive(Serialize)]
pub struct Nested {
    id: u64,
    title: String,
    author: Author,
    tags: Vec<&'static str>,
}

#[derive(Serialize)]
struct Author {
    login: String,
    admin: bool,
}

impl Row for Nested {
    fn generate(id: u64, rng: &mut Rng) -> Self {
        Self {
            id,
            title: title(rng),
            author: Author { login: format!("user{}", rng.u16(..)), admin: rng.bool() },
            tags: (0..rng.usize(..4)).map(|_| word(rng)).collect(),
        }
    }
}

/// The encoder's worst case: each row has a key of its own, so no layout can be reused.
#[derive(Serialize)]
pub struct Irregular {
    id: u64,
    title: String,
    checks: BTreeMap<String, bool>,
}

impl Row for Irregular {
    fn generate(id: u64, rng: &mut Rng) -> Self {
        let checks = [(format!("job{id}"), rng.bool()), (word(rng).to_owned(), rng.bool())];
        Self { id, title: title(rng), checks: checks.into() }
    }
}

/// An object with `count` keys.
pub fn wide(count: usize) -> BTreeMap<String, usize> {
    (0..count).map(|n| (format!("key{n:07}"), n % 1000)).collect()
}

/// The same in no order, which a sorted map's keys would not test.
pub fn shuffled(count: usize) -> Value {
    let mut entries: Vec<_> = wide(count).into_iter().collect();
    Rng::with_seed(1).shuffle(&mut entries);
    // Cloned, so that the keys lie in memory in the order they are read.
    entries.iter().cloned().collect()
}
