//! Changes to a command's output, from the JSON Schemas in `shapes`.
//!
//! A value's alternatives (`anyOf`, `oneOf`, `allOf`) are merged, so a field counts as there if any
//! of them has it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use serde_json::Value;

use super::change::{Log, is_now};
use crate::catalog::{Catalog, Command};
use crate::trouble::Trouble;

/// References let a small schema describe a huge type. These bound the work on one pair of shapes.
const MOST_STEPS: usize = 1_000_000;
const LONGEST_PATH: usize = 1_000;

/// Whether it breaks, the rule, and the message.
type Difference = (bool, &'static str, String);

pub(super) struct Shapes<'a> {
    old: &'a Catalog,
    new: &'a Catalog,
    /// Many commands share a shape.
    known: HashMap<(&'a str, &'a str), Vec<Difference>>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(old: &'a Catalog, new: &'a Catalog) -> Self {
        Self { old, new, known: HashMap::new() }
    }

    pub(super) fn compare(&mut self, old: &'a Command, new: &'a Command, log: &mut Log<'_>) -> Result<(), Trouble> {
        match (old.output_shape.as_deref(), new.output_shape.as_deref()) {
            (Some(was), Some(is)) => {
                self.differences(was, is)?.iter().for_each(|(breaks, rule, text)| log.add(*breaks, rule, text));
            }
            (Some(_), None) => log.breaks("output-removed", "it no longer declares its output"),
            (None, Some(_)) => log.keeps("output-added", "it now declares its output"),
            (None, None) => {}
        }
        Ok(())
    }

    fn differences(&mut self, was: &'a str, is: &'a str) -> Result<&[Difference], Trouble> {
        if !self.known.contains_key(&(was, is)) {
            let schema = |catalog: &'a Catalog, name| catalog.shapes.get(name).unwrap_or(&Value::Null);
            let found = Walk::run([schema(self.old, was), schema(self.new, is)]).ok_or_else(|| {
                Trouble::new(
                    "too_large",
                    format!("the shape `{is}` is too intricate to compare"),
                    "simplify its schema",
                )
            })?;
            self.known.insert((was, is), found);
        }
        Ok(&self.known[&(was, is)])
    }
}

/// Everything that some schemas say about one value.
#[derive(Default)]
struct View<'a> {
    types: BTreeSet<&'a str>,
    values: BTreeSet<String>,
    fields: BTreeMap<&'a str, Vec<&'a Value>>,
    required: HashSet<&'a str>,
    /// The elements of a list, or the values of a map.
    elements: Vec<&'a Value>,
    /// The schemas that gave the fields and elements, which identify a type that holds itself.
    sources: Vec<*const Value>,
    /// How many schemas were read.
    cost: usize,
}

impl<'a> View<'a> {
    fn new(root: &'a Value, mut pending: Vec<&'a Value>) -> Self {
        let (mut view, mut seen) = (Self::default(), HashSet::new());
        while let Some(schema) = pending.pop() {
            if seen.insert(std::ptr::from_ref(schema)) {
                pending.extend(schema["$ref"].as_str().and_then(|link| root.pointer(link.strip_prefix('#')?)));
                pending.extend(["anyOf", "oneOf", "allOf"].into_iter().flat_map(|key| one_or_many(&schema[key])));
                view.add(schema);
            }
        }
        view.sources.sort();
        view.cost = seen.len() + view.fields.len() + view.values.len();
        view
    }

    fn add(&mut self, schema: &'a Value) {
        self.types.extend(one_or_many(&schema["type"]).iter().filter_map(Value::as_str));
        self.required.extend(one_or_many(&schema["required"]).iter().filter_map(Value::as_str));
        self.values.extend(one_or_many(&schema["enum"]).iter().chain(schema.get("const")).map(Value::to_string));
        let known = self.elements.len();
        let inner = ["items", "prefixItems", "additionalProperties"].map(|key| one_or_many(&schema[key]));
        self.elements.extend(inner.into_iter().flatten().filter(|element| element.is_object()));
        let fields = schema["properties"].as_object();
        for (name, field) in fields.into_iter().flatten() {
            self.fields.entry(name).or_default().push(field);
        }
        if fields.is_some() || self.elements.len() > known {
            self.sources.push(schema);
        }
    }

    /// No types at all means any type.
    fn admits(&self, other: &Self) -> bool {
        let has = |name: &&str| self.types.contains(name) || *name == "integer" && self.types.contains("number");
        self.types.is_empty() || !other.types.is_empty() && other.types.iter().all(has)
    }

    fn type_names(&self) -> String {
        if self.types.is_empty() { "anything".to_owned() } else { Vec::from_iter(self.types.clone()).join(" or ") }
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Array(values) => values,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// A walk over two schemas together, breadth first, so that a change gets its shortest path.
#[derive(Default)]
struct Walk<'a> {
    pending: VecDeque<(String, Vec<&'a Value>, Vec<&'a Value>)>,
    found: Vec<Difference>,
}

impl<'a> Walk<'a> {
    /// `None` if the schemas pass the limits.
    fn run([old_root, new_root]: [&'a Value; 2]) -> Option<Vec<Difference>> {
        let (mut walk, mut seen, mut steps) = (Self::default(), HashSet::new(), 0);
        walk.pending.push_back(("output".to_owned(), vec![old_root], vec![new_root]));
        while let Some((path, old, new)) = walk.pending.pop_front() {
            let (old, new) = (View::new(old_root, old), View::new(new_root, new));
            steps += old.cost + new.cost;
            if steps > MOST_STEPS || path.len() > LONGEST_PATH {
                return None;
            }
            walk.value(&path, &old, &new);
            if seen.insert((old.sources.clone(), new.sources.clone())) {
                walk.contents(&path, old, new);
            }
        }
        Some(walk.found)
    }

    fn value(&mut self, path: &str, old: &View<'_>, new: &View<'_>) {
        if old.types != new.types {
            let message = format!("{path} was {} and is now {}", old.type_names(), new.type_names());
            let rule = if old.admits(new) { "field-narrowed" } else { "field-type-changed" };
            self.found.push((!old.admits(new), rule, message));
        } else if old.values != new.values {
            self.found.push((false, "field-values-changed", format!("{path} has other possible values")));
        }
    }

    fn contents(&mut self, path: &str, old: View<'a>, mut new: View<'a>) {
        for (name, was) in old.fields {
            let path = format!("{path}.{name}");
            let Some(is) = new.fields.remove(name) else {
                self.found.push((true, "field-removed", format!("{path} is gone")));
                continue;
            };
            let is_optional = !new.required.contains(name);
            if old.required.contains(name) == is_optional {
                let rule = if is_optional { "field-optional" } else { "field-narrowed" };
                self.found.push((is_optional, rule, format!("{path} {} optional", is_now(is_optional))));
            }
            self.pending.push_back((path, was, is));
        }
        self.found.extend(new.fields.keys().map(|name| (false, "field-added", format!("{path}.{name} is new"))));
        if !old.elements.is_empty() {
            self.pending.push_back((format!("{path}[]"), old.elements, new.elements));
        }
    }
}
