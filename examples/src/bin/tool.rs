//! The program in agent-help's own README, annotated with attributes.

use std::process::ExitCode;

use agent_help_clap::{Annotate, Call, Effect, Failure, More, Reply};
use clap::Parser;
use serde::Serialize;

/// example data CLI
#[derive(Parser)]
#[command(name = "tool", version)]
enum Cli {
    /// search records
    #[command(effect = Effect::Read, output = "Records", example = "search postgres --limit 5")]
    Search {
        /// search text
        query: String,
        /// max rows
        #[arg(long, default_value_t = 20)]
        limit: usize,
    },
    /// display one record
    #[command(effect = Effect::Read, output = "Record", example = "show r_102")]
    Show {
        /// record id
        id: String,
    },
}

#[derive(Serialize)]
struct Record {
    id: &'static str,
    r#type: &'static str,
    text: &'static str,
    #[serde(skip)]
    topic: &'static str,
}

const RECORDS: [Record; 3] = [
    Record { id: "r_102", r#type: "fact", text: "postgres 15 required", topic: "postgres" },
    Record { id: "r_088", r#type: "decision", text: "migrate read model", topic: "postgres" },
    Record { id: "r_061", r#type: "task", text: "rotate cache nodes", topic: "redis" },
];

fn main() -> ExitCode {
    let (cli, out) = agent_help_clap::parse::<Cli>();
    let records = match cli {
        Cli::Search { query, limit } => {
            let mut found: Vec<_> = RECORDS.iter().filter(|r| r.text.contains(&query) || r.topic == query).collect();
            let total = found.len();
            found.truncate(limit);
            if out.is_agent() {
                let rest = (limit < total).then(|| More::option("--limit", total));
                let reply = Reply::list("records", &found).total(total).truncated(rest);
                return out.send(match found.first() {
                    Some(first) => reply.next("inspect", Call::new("show").arg(first.id)),
                    None => reply,
                });
            }
            found
        }
        Cli::Show { id } => match RECORDS.iter().find(|record| record.id == id) {
            Some(record) if out.is_agent() => return out.send(Reply::item("record", record)),
            None if out.is_agent() => return out.send(Failure::new("not_found").field("id", id)),
            Some(record) => vec![record],
            None => {
                eprintln!("error: no record {id}");
                return ExitCode::FAILURE;
            }
        },
    };
    records.iter().for_each(|record| println!("{}  {:8}  {}", record.id, record.r#type, record.text));
    ExitCode::SUCCESS
}
