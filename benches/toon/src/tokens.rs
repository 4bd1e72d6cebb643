//! Tokens of the body of a reply against compact JSON, on what Cargo knows about published crates.

use std::process::Command;

use agent_help_core::toon::{self, Dialect, payload};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tiktoken_rs::CoreBPE;

const ROWS: usize = 50;

/// Counts o200k tokens for each kind of row. The data is `cargo metadata` of this workspace.
pub fn tokens() -> Result<String> {
    let tokenizer = tiktoken_rs::o200k_base()?;
    let cases = cases(&published_packages()?);
    let rows = cases.iter().map(|(name, rows)| measure(name, rows, &tokenizer));
    Ok(crate::table("50 rows | JSON tokens | AHF body | Standard TOON", &rows.collect::<Result<Vec<_>>>()?))
}

fn measure(name: &str, rows: &[Value], tokenizer: &CoreBPE) -> Result<String> {
    let body = crate::body(&payload::Value(rows), Dialect::Ahf)?;
    let texts = [serde_json::to_string(rows)?, body, toon::to_string(rows)?];
    let [json, ahf, standard] = texts.map(|text| tokenizer.encode_ordinary(&text).len() as f64);
    Ok(format!("{name} | {json} | {:.2} | {:.2}", ahf / json, standard / json))
}

fn cases(packages: &[Value]) -> Vec<(&'static str, Vec<Value>)> {
    let dependencies = sample(&children(packages, "dependencies"));
    let targets = sample(&children(packages, "targets"));
    let packages = sample(packages);
    let dependency = "name req kind optional uses_default_features target";
    let links = "name version rust_version homepage documentation links";
    vec![
        ("Flat: dependencies", pick(&dependencies, dependency)),
        ("Flat, mostly prose: packages", pick(&packages, "name version license description")),
        ("Tags: build targets", pick(&targets, "name kind crate_types edition doc test")),
        ("Tags: packages", pick(&packages, "name version keywords categories")),
        ("Optional fields: dependencies", without_nulls(pick(&dependencies, dependency))),
        ("Optional fields, mostly URLs: packages", without_nulls(pick(&packages, links))),
        ("A nested object: packages with a target", with_first_target(&packages)),
        ("Nested lists and maps: packages", pick(&packages, "name version features dependencies")),
        ("Maps alone: features", pick(&packages, "features")),
        (
            "Everything: packages",
            pick(&packages, "name version license authors keywords features dependencies metadata"),
        ),
    ]
}

/// Only those from a registry, whose records do not depend on where the checkout is.
fn published_packages() -> Result<Vec<Value>> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--locked", "--format-version=1"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let packages = metadata["packages"].as_array().context("no packages")?;
    Ok(packages.iter().filter(|package| package["source"].is_string()).cloned().collect())
}

fn children(packages: &[Value], key: &str) -> Vec<Value> {
    packages.iter().filter_map(|package| package[key].as_array()).flatten().cloned().collect()
}

/// Evenly spaced, so that nobody chooses the rows.
fn sample(rows: &[Value]) -> Vec<Value> {
    (0..ROWS).map(|n| rows[n * rows.len() / ROWS].clone()).collect()
}

fn pick(rows: &[Value], keys: &str) -> Vec<Value> {
    rows.iter().map(|row| pick_one(row, keys)).collect()
}

fn pick_one(row: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| (key, row[key].clone())).collect()
}

fn without_nulls(mut rows: Vec<Value>) -> Vec<Value> {
    for row in rows.iter_mut().filter_map(Value::as_object_mut) {
        row.retain(|_, value| !value.is_null());
    }
    rows
}

fn with_first_target(packages: &[Value]) -> Vec<Value> {
    let row = |package: &Value| {
        let mut row = pick_one(package, "name version license");
        row["target"] = pick_one(&package["targets"][0], "name edition doctest");
        row
    };
    packages.iter().map(row).collect()
}
