//! The processor time of each crate's compilation.
//!
//! Cargo runs this program in place of rustc, and it notes how long rustc took. The time of a clean build is then
//! the sum over its crates, and builds that share a crate need compile it only once.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Result, number_after};

/// Names the folder of the notes, and tells this program that cargo has run it as a wrapper.
const FOLDER_VARIABLE: &str = "REPORT_COMPILE_TIMES";

/// A package with the features that it was built with.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Package {
    pub name: String,
    pub version: String,
    /// Sorted, and joined by commas.
    pub features: String,
}

impl Package {
    fn folder(&self, times: &Path) -> PathBuf {
        times.join(format!("{}-{}", self.name, self.version)).join(format!("[{}]", self.features))
    }

    /// The seconds of its library, program and build script together.
    pub fn seconds(&self, times: &Path) -> Result<f64> {
        let folder = self.folder(times);
        let mut seconds = 0.0;
        for note in folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))? {
            let note = std::fs::read_to_string(note?.path())?;
            seconds += number_after(&note, "user")? + number_after(&note, "system")?;
        }
        Ok(seconds)
    }
}

/// Has `cargo` leave its notes in `times`.
pub fn record(cargo: &mut Command, this_program: &Path, times: &Path) {
    cargo.env("RUSTC_WRAPPER", this_program).env(FOLDER_VARIABLE, times);
}

/// Runs rustc and exits, if cargo has started this program as its wrapper.
pub fn stand_in_for_rustc() -> Result<()> {
    let Some(times) = std::env::var_os(FOLDER_VARIABLE) else { return Ok(()) };
    let rustc: Vec<String> = std::env::args().skip(1).collect();
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "user %U system %S", "-o"]);
    // Cargo and build scripts also run rustc to ask about it, and then name no crate.
    match std::env::var("CARGO_CRATE_NAME") {
        Ok(name) => {
            let folder = being_compiled(&rustc)?.folder(Path::new(&times));
            std::fs::create_dir_all(&folder)?;
            command.arg(folder.join(name))
        }
        Err(_) => command.arg("/dev/null"),
    };
    let status = command.args(&rustc).status().map_err(|error| format!("cannot run GNU time: {error}"))?;
    std::process::exit(status.code().unwrap_or(1))
}

fn being_compiled(rustc: &[String]) -> Result<Package> {
    let mut features: Vec<_> =
        rustc.iter().filter_map(|arg| arg.strip_prefix("feature=\"")?.strip_suffix('"')).collect();
    features.sort_unstable();
    let (name, version) = (std::env::var("CARGO_PKG_NAME")?, std::env::var("CARGO_PKG_VERSION")?);
    Ok(Package { name, version, features: features.join(",") })
}
