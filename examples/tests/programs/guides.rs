//! The code that the manual shows and that no example has a use for.

use agent_help_examples::parsers::{with_argh, with_bpaf, with_clap, with_pico};

mod on_clap {
    use agent_help_clap::{Metadata, More, OpenCli, Reply};
    use clap::CommandFactory;

    use super::with_clap::Cli;

    use agent_help_clap::{Annotations, Effect, Facts, Options};

    fn options() -> Options {
        Options::new().annotations(|| {
            Annotations::new()
                .command("node list", Facts::new().effect(Effect::Read).example("node list --limit 2"))
                .command("node rm", Facts::new().effect(Effect::Destructive).confirm_with("--yes"))
        })
    }

    #[test]
    fn agent_help_is_true() {
        agent_help_clap::verify(Cli::command(), &options()).unwrap();
    }

    #[test]
    fn a_handler_replies_to_any_writer() {
        let argv = ["mem", "search", "a b", "--agent-out"];
        let (_, out) = agent_help_clap::try_parse_from::<Cli>(argv, &options()).unwrap();
        let mut text = Vec::new();
        out.write(Reply::list("ids", ["n_1"]).more(More::cursor("--cursor", "n_2")), &mut text).unwrap();
        assert!(String::from_utf8(text).unwrap().contains(r#"mem search \"a b\" --cursor n_2 --agent-out"#));
    }

    #[test]
    fn the_documents_can_be_written_to_files() -> Result<(), Box<dyn std::error::Error>> {
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path();

        std::fs::write(folder.join("catalog.json"), agent_help_clap::catalog(Cli::command(), &options())?)?;

        let form = OpenCli::new().metadata(Metadata::None).version("1.2.3").pretty(true);
        std::fs::write(folder.join("opencli.json"), agent_help_clap::opencli(Cli::command(), &options(), &form)?)?;

        let read = |name| serde_json::from_slice::<serde_json::Value>(&std::fs::read(folder.join(name)).unwrap());
        assert_eq!(read("catalog.json")?["name"], "mem-clap");
        assert_eq!(read("opencli.json")?["info"]["version"], "1.2.3");
        Ok(())
    }
}

mod on_argh {
    use super::with_argh::{Cli, options};

    #[test]
    fn agent_help_is_true() {
        agent_help_argh::verify::<Cli>(&options()).unwrap();
    }
}

mod on_bpaf {
    use super::with_bpaf::{cli, options};

    #[test]
    fn agent_help_is_true() {
        agent_help_bpaf::verify(cli, &options()).unwrap();
    }
}

mod by_hand {
    use agent_help_examples::options;

    use super::with_pico::{describe, parse};

    #[test]
    fn agent_help_is_true() {
        agent_help_manual::verify(describe, parse, &options()).unwrap();
    }
}

#[test]
fn the_encoder_works_alone() -> Result<(), agent_help_core::toon::Error> {
    let value = serde_json::json!({ "ids": [1, 2] });
    let text = agent_help_core::toon::to_string(&value)?; // or toon::to_writer(writer, &value)
    assert_eq!(text, "ids[2]: 1,2");
    Ok(())
}
