//! Writes what has to be static: a table of names, and argh's structs.

use std::fmt::Write;
use std::path::PathBuf;

include!("src/text.rs");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("names.txt"), (0..2_000).map(name).collect::<String>())?;
    std::fs::write(out.join("argh_small.rs"), argh(0, 5)?)?;
    std::fs::write(out.join("argh_large.rs"), argh(20, 10)?)?;
    println!("cargo::rerun-if-changed=src/text.rs");
    Ok(())
}

/// Four letters, so that a name can be sliced from the table with no allocation.
fn name(n: usize) -> String {
    [n % 26, n / 26 % 26, n / 676 % 26, 23].into_iter().map(|digit| char::from(b'a' + digit as u8)).collect()
}

fn argh(groups: usize, commands: usize) -> Result<String, std::fmt::Error> {
    let mut code = String::new();
    let children = if groups == 0 { commands } else { groups };
    parent(&mut code, "Cli", "", children)?;
    for n in 0..children {
        let own = format!("#[argh(subcommand, name = {:?})]", name(n));
        if groups == 0 {
            leaf(&mut code, &format!("Cli{n}"), &own)?;
            continue;
        }
        parent(&mut code, &format!("Cli{n}x"), &own, commands)?;
        writeln!(code, "type Cli{n} = Cli{n}x;")?;
        for m in 0..commands {
            leaf(&mut code, &format!("Cli{n}x{m}"), &format!("#[argh(subcommand, name = {:?})]", name(m)))?;
        }
    }
    Ok(code)
}

const DERIVE: &str = "#[derive(argh::FromArgs)] #[cfg_attr(feature = \"adapter\", derive(argh::ArgsInfo))]";

fn parent(code: &mut String, ty: &str, own: &str, children: usize) -> std::fmt::Result {
    let variants: String = (0..children).map(|n| format!("V{n}({ty}{n}),")).collect();
    writeln!(code, "#[doc = {GROUP:?}] {DERIVE} {own} struct {ty} {{ #[argh(subcommand)] command: {ty}Command }}")?;
    writeln!(code, "{DERIVE} #[argh(subcommand)] enum {ty}Command {{ {variants} }}")
}

fn leaf(code: &mut String, ty: &str, own: &str) -> std::fmt::Result {
    write!(code, "#[doc = {COMMAND:?}] {DERIVE} {own} struct {ty} {{")?;
    write!(code, "#[doc = {TARGET:?}] #[argh(positional)] target: String,")?;
    for (flag, about, takes_value) in FLAGS {
        let (kind, ty) = if takes_value { ("option", "Option<String>") } else { ("switch", "bool") };
        write!(code, "#[doc = {about:?}] #[argh({kind})] {}: {ty},", &flag[2..])?;
    }
    writeln!(code, "}}")
}
