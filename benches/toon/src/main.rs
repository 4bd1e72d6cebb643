//! `cargo run --release -p toon-bench -- tokens`, `files PATH...` or `speed`.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let report = match args.first().map(String::as_str) {
        Some("tokens") => toon_bench::tokens()?,
        Some("files") => toon_bench::corpus(&args[1..])?,
        Some("speed") => toon_bench::speed()?,
        Some(toon_bench::PROBE) => toon_bench::probe(&args[1..])?,
        _ => bail!("usage: toon-bench <tokens|files PATH...|speed>"),
    };
    print!("{report}");
    Ok(())
}
