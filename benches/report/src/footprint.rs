//! What each tier of the library adds to a small program: bytes, crates and build time.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::compile_time::{self, Package};
use crate::measure::{Result, cargo, workspace};

const PARSERS: [&str; 4] = ["clap", "argh", "bpaf", "pico-args"];

/// Each tier as a reader knows it, and its feature in `hosts`.
const TIERS: [(&str, &str); 3] =
    [("no default features", "least"), ("the changed line", "usual"), ("replies and the bridge", "replies")];

/// One of the programs in `hosts`, with one set of features.
struct Host {
    parser: &'static str,
    features: String,
}

struct Footprint {
    kibibytes: f64,
    seconds: f64,
}

impl Host {
    fn bare(parser: &'static str) -> Self {
        Self { parser, features: parser.to_owned() }
    }

    fn with_tier(parser: &'static str, tier: &str) -> Self {
        Self { parser, features: format!("{parser},{parser}-adapter,{tier}") }
    }

    fn selection(&self) -> [&str; 5] {
        ["-p", "hosts", "--no-default-features", "--features", &self.features]
    }

    /// Every package that a clean build compiles.
    fn packages(&self) -> Result<BTreeSet<Package>> {
        let args = ["tree", "--edges", "normal,build", "--prefix", "none", "--no-dedupe", "--format", "{f}|{p}"];
        let tree = cargo(&[&args[..], &self.selection()].concat(), |_| ())?;
        let mut packages = BTreeSet::new();
        for line in tree.lines() {
            let [features, name, version, ..] = line.split(['|', ' ']).collect::<Vec<_>>()[..] else {
                return Err(format!("cargo tree printed `{line}`").into());
            };
            let version = version.trim_start_matches('v').to_owned();
            packages.insert(Package { name: name.to_owned(), version, features: features.to_owned() });
        }
        Ok(packages)
    }

    /// The packages that are not ours.
    fn outside_crates(&self) -> Result<BTreeSet<(String, String)>> {
        let outside = self.packages()?.into_iter().filter(|package| !package.name.starts_with("agent-help"));
        Ok(outside.map(|package| (package.name, package.version)).collect())
    }

    fn build(&self, profile: &str) -> Result<Footprint> {
        let target = workspace().join("target/hosts");
        let output: PathBuf = target.join(profile);
        let (this_program, times) = (std::env::current_exe()?, output.join("seconds"));
        cargo(&[&["build", "--profile", profile][..], &self.selection()].concat(), |cargo| {
            compile_time::record(cargo.arg("--target-dir").arg(&target), &this_program, &times);
        })?;
        let mut seconds = 0.0;
        for package in self.packages()? {
            seconds += package.seconds(&times)?;
        }
        let bytes = output.join(format!("host-{}", self.parser)).metadata()?.len();
        Ok(Footprint { kibibytes: bytes as f64 / 1024.0, seconds })
    }
}

/// The table for optimised builds. Each parser's first row is the program alone, and the others are what is added.
pub fn size() -> Result<()> {
    println!("| Parser | Tier | Outside crates | LTO, KiB | LTO, seconds | Release, KiB | Release, seconds |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for parser in PARSERS {
        let bare = Host::bare(parser);
        let (bare_crates, bare_lto, bare_plain) =
            (bare.outside_crates()?, bare.build("shipped")?, bare.build("release")?);
        let whole = |bare: &Footprint| format!("{:.0} | {:.1}", bare.kibibytes, bare.seconds);
        // The program's own package is in the list.
        let count = bare_crates.len() - 1;
        println!("| {parser} | the program alone | {count} | {} | {} |", whole(&bare_lto), whole(&bare_plain));
        for (tier, feature) in TIERS {
            let host = Host::with_tier(parser, feature);
            let added = |profile, bare: &Footprint| -> Result<String> {
                let built = host.build(profile)?;
                Ok(format!("{:+.0} | {:+.1}", built.kibibytes - bare.kibibytes, built.seconds - bare.seconds))
            };
            let crates = host.outside_crates()?.difference(&bare_crates).count();
            println!(
                "| | {tier} | +{crates} | {} | {} |",
                added("shipped", &bare_lto)?,
                added("release", &bare_plain)?
            );
        }
    }
    Ok(())
}

/// What one tier adds on one parser, with LTO. It builds only the two programs that it compares.
pub fn one(parser: &str, tier: &str) -> Result<()> {
    let tiers = TIERS.map(|(_, feature)| feature);
    let Some(parser) = PARSERS.into_iter().find(|&known| known == parser && tiers.contains(&tier)) else {
        return Err(format!("usage: report weigh <{}> <{}>", PARSERS.join("|"), tiers.join("|")).into());
    };
    let (bare, host) = (Host::bare(parser), Host::with_tier(parser, tier));
    let (before, after) = (bare.build("shipped")?, host.build("shipped")?);
    let (bare_crates, crates) = (bare.outside_crates()?, host.outside_crates()?);
    let added: Vec<_> = crates.difference(&bare_crates).map(|(name, _)| name.as_str()).collect();
    println!("{:+.1} KiB and {} outside crates {added:?}", after.kibibytes - before.kibibytes, added.len());
    Ok(())
}

/// The table of processor seconds for a clean debug build.
pub fn debug_build() -> Result<()> {
    println!("| Parser | The program alone | No default features | The changed line | Replies and the bridge |");
    println!("|---|--:|--:|--:|--:|");
    for parser in PARSERS {
        let bare = Host::bare(parser).build("plain-dev")?.seconds;
        let mut row = format!("| {parser} | {bare:.1} |");
        for (_, feature) in TIERS {
            row += &format!(" {:+.1} |", Host::with_tier(parser, feature).build("plain-dev")?.seconds - bare);
        }
        println!("{row}");
    }
    Ok(())
}
