//! The standard dialect against the specification's cases and the official decoder.
//!
//! These need keys in their original order, which `serde_json` gives only with `preserve_order`.

use std::{env, fs, path::Path};

use agent_help_core::toon;
use fastrand::Rng;
use serde_json::{Map, Value};

#[test]
#[ignore = "needs CONFORMANCE_DIR"]
fn passes_the_default_option_cases() {
    let folder = Path::new(&env::var_os("CONFORMANCE_DIR").expect("CONFORMANCE_DIR")).join("toon");
    let mut passed = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let suite: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        for case in suite["tests"].as_array().unwrap().iter().filter(|case| has_default_options(case)) {
            assert_eq!(toon::to_string(&case["input"]).unwrap(), case["expected"], "{}", case["name"]);
            passed += 1;
        }
    }
    assert_eq!(passed, 150);
}

fn has_default_options(case: &Value) -> bool {
    let mut options = case["options"].as_object().into_iter().flatten();
    options.all(|(_, value)| *value == "," || *value == 2)
}

#[test]
fn random_documents_survive_the_official_decoder() {
    for seed in 0..20_000 {
        let document = Generator::new(seed, AWKWARD).value(4);
        let text = toon::to_string(&document).unwrap();
        let decoded = toon_format::decode_strict::<Value>(&text);
        assert_eq!(decoded.ok(), Some(document), "seed {seed}:\n{text}");
    }
}

/// A round trip cannot show that we chose the form that the specification requires.
#[test]
fn random_documents_match_the_official_encoder() {
    for seed in 0..20_000 {
        let document = Generator::new(seed, PLAIN).value(4);
        let expected = toon_format::encode_default(&document).unwrap();
        assert_eq!(toon::to_string(&document).unwrap(), expected, "seed {seed}");
    }
}

#[cfg(feature = "arbitrary_precision")]
#[test]
fn arbitrary_precision_numbers_stay_numbers() {
    let json = r#"[{"n":123456789012345678901234567890,"x":0.10000000000000000000000001},{"n":-1,"x":1.50e2}]"#;
    let rows: Value = serde_json::from_str(json).unwrap();
    let expected = "[2]{n,x}:\n  123456789012345678901234567890,0.10000000000000000000000001\n  -1,150";
    assert_eq!(toon::to_string(&rows).unwrap(), expected);
}

/// Pieces of strings that need none of our extra quotes or escapes, with `/` between them.
const PLAIN: &str = "a/b/id/ /,/:/-/- /#/\"/\\/[/]/{/}/[2]/|/\n/\t/\r/\u{1b}/é/🚀/true/null/7/05";
const AWKWARD: &str = "a/e/E/ /,/:/-/#/\"/\\/[2]: x/{/|/\n/\t/\r/\0/\u{1b}/\u{7f}/\u{85}/\u{a0}/\u{2028}/\u{3000}/\u{feff}/🚀/true/null/inf/NaN/0/42/+861/.622/./+/0x1/_/next \"x\"";

struct Generator {
    rng: Rng,
    pieces: Vec<&'static str>,
}

impl Generator {
    fn new(seed: u64, pieces: &'static str) -> Self {
        Self { rng: Rng::with_seed(seed), pieces: pieces.split('/').collect() }
    }

    fn value(&mut self, depth: u8) -> Value {
        let length = self.rng.usize(0..4);
        match self.rng.u8(0..6) {
            _ if depth == 0 => self.scalar(),
            0 => self.scalar(),
            1 => (0..length).map(|_| self.value(depth - 1)).collect(),
            2 => self.rows(length, depth).into(),
            3 => self.rows(length, depth).into_iter().map(|row| (self.text(), row)).collect(),
            _ => self.object(length, depth),
        }
    }

    fn object(&mut self, length: usize, depth: u8) -> Value {
        (0..length).map(|_| (self.text(), self.value(depth - 1))).collect()
    }

    /// Objects that are alike, or nearly: chance alone would seldom make a table.
    fn rows(&mut self, length: usize, depth: u8) -> Vec<Value> {
        let width = self.rng.usize(1..4);
        let model = self.object(width, depth);
        (0..length).map(|_| self.variation(&model)).collect()
    }

    fn variation(&mut self, model: &Value) -> Value {
        match model {
            _ if self.rng.u8(0..30) == 0 => self.value(1),
            Value::Array(items) => items.iter().map(|item| self.variation(item)).collect(),
            Value::Object(fields) => self.shuffled_variation(fields),
            _ => self.scalar(),
        }
    }

    fn shuffled_variation(&mut self, fields: &Map<String, Value>) -> Value {
        let mut fields: Vec<_> = fields.iter().collect();
        if self.rng.u8(0..4) == 0 {
            self.rng.shuffle(&mut fields);
        }
        fields.into_iter().map(|(key, value)| (key.clone(), self.variation(value))).collect()
    }

    fn scalar(&mut self) -> Value {
        match self.rng.u8(0..8) {
            0 => Value::Null,
            1 => self.rng.bool().into(),
            2 => (self.rng.i64(..) >> self.rng.u32(0..64)).into(),
            // Never whole, since `1.0` comes back as the integer.
            3 => (f64::from(self.rng.i32(..) | 1) / 1024.0).into(),
            _ => self.text().into(),
        }
    }

    fn text(&mut self) -> String {
        (0..self.rng.usize(0..4)).map(|_| self.pieces[self.rng.usize(..self.pieces.len())]).collect()
    }
}
