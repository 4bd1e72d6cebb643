//! The tokens that an agent reads to reach a command.

use std::collections::HashMap;

use crate::Program;

/// o200k tokens, summed over a program's leaf commands.
#[derive(Debug, Default)]
pub struct Cost {
    pub leaves: usize,
    /// The index and the detail page, or the index alone where that is complete.
    pub agent: usize,
    /// `--help` of the root, of each group on the way, and of the command.
    pub long: usize,
    /// The same with `-h`, where that asks for help.
    pub short: Option<usize>,
    pub has_subcommands: bool,
}

impl Cost {
    pub fn ratio(&self) -> f64 {
        self.agent as f64 / self.long as f64
    }
}

pub fn count(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
}

pub fn cost(program: &Program) -> Cost {
    let mut known = HashMap::new();
    let mut tokens = |path: &[String], flag: &'static str| {
        *known.entry((path.to_vec(), flag)).or_insert_with(|| program.page(path, flag).map(|page| count(&page)))
    };
    let index = program.page(&[], "--agent-help").expect("the root answers --agent-help");
    let is_complete = index.lines().last().is_some_and(|line| !line.contains(" :: "));
    let mut cost = Cost { short: Some(0), ..Cost::default() };
    for leaf in program.commands().into_iter().filter(|node| node.is_leaf) {
        let mut on_the_way =
            |flag| (0..=leaf.path.len()).map(|depth| tokens(&leaf.path[..depth], flag)).sum::<Option<usize>>();
        cost.long += on_the_way("--help").expect("every command answers --help");
        cost.short = cost.short.zip(on_the_way("-h")).map(|(sum, more)| sum + more);
        cost.agent += count(&index);
        if !leaf.path.is_empty() && !is_complete {
            cost.agent += tokens(&leaf.path, "--agent-help").expect("every command answers --agent-help");
        }
        cost.leaves += 1;
        cost.has_subcommands |= !leaf.path.is_empty();
    }
    cost
}

/// One row of the report.
pub fn row(program: &Program) -> String {
    let cost = cost(program);
    let mean = |sum: usize| (sum as f64 / cost.leaves as f64).round();
    let short =
        cost.short.map_or("- | -".to_owned(), |sum| format!("{} | {:.2}", mean(sum), cost.agent as f64 / sum as f64));
    let (name, leaves, ratio) = (program.name, cost.leaves, cost.ratio());
    format!("| {name} | {leaves} | {} | {} | {ratio:.2} | {short} |", mean(cost.agent), mean(cost.long))
}
