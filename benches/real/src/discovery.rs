//! What it costs an agent to find a task's command: 1,000 tokens for each read, and the tokens that it printed.
//!
//! On every route the agent knows the right command when it sees its name, and never reads a wrong page.

use std::collections::HashMap;

use crate::shown::Shown;
use crate::tasks::Task;
use crate::{Program, count_tokens};

/// An agent reads its whole context again at each call, which costs about this many tokens.
const TOKENS_PER_READ: usize = 1_000;

/// The reads on one route, for one task or summed over many.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub reads: usize,
    pub tokens: usize,
}

impl Cost {
    pub fn total(self) -> usize {
        self.reads * TOKENS_PER_READ + self.tokens
    }
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.reads += other.reads;
        self.tokens += other.tokens;
    }
}

/// How one task went on each route.
pub struct Outcome {
    /// `--help` of the root, of each group on the way, and of the command.
    pub help: Cost,
    /// The index, and then the pages that it leads to.
    pub index: Cost,
    /// The answer to the task's sentence, and whatever else it takes.
    pub ask: Cost,
    /// Whether the answer ranked commands, as opposed to giving them all or matching none.
    pub is_ranked: bool,
    /// The commands in the answer, in its order, each with whether it has a section.
    pub answered: Vec<(Vec<String>, bool)>,
    /// The task's flags that have no record in the answer.
    pub missing_flags: Vec<String>,
}

impl Outcome {
    /// The right command's place in a ranked answer, from 0.
    pub fn rank(&self, task: &Task) -> Option<usize> {
        self.answered.iter().position(|(path, _)| *path == task.path).filter(|_| self.is_ranked)
    }
}

/// Plays tasks on one program, and keeps each page with its tokens.
pub struct Player {
    program: Program,
    pages: HashMap<(Vec<String>, String), (String, usize)>,
}

/// One agent's way to one command.
#[derive(Default)]
struct Route {
    cost: Cost,
    shown: Shown,
    seen: Vec<(Vec<String>, String)>,
}

impl Player {
    pub fn new(program: Program) -> Self {
        Self { program, pages: HashMap::new() }
    }

    pub fn play(&mut self, task: &Task) -> Outcome {
        let mut help = Cost::default();
        for depth in 0..=task.path.len() {
            help += Cost { reads: 1, tokens: self.page(&task.path[..depth], "--help").1 };
        }

        let mut index = Route::default();
        self.read(&mut index, &[], "--agent-help");
        self.finish(&mut index, task);

        let question = format!("--agent-help={}", task.question);
        let mut ask = Route::default();
        self.read(&mut ask, &[], &question);
        let is_ranked = !task.path.is_empty() && self.page(&[], &question).0.starts_with("ah2 ");
        let answered = ask.shown.commands.iter().map(|path| (path.clone(), ask.shown.has_section(path))).collect();
        let missing_flags = ask.shown.missing_flags(task).iter().map(|flag| flag.name.clone()).collect();
        self.finish(&mut ask, task);

        Outcome { help, index: index.cost, ask: ask.cost, is_ranked, answered, missing_flags }
    }

    /// Reads on until the task's command and flags are described.
    fn finish(&mut self, route: &mut Route, task: &Task) {
        for depth in 0..task.path.len() {
            if !route.shown.names(&task.path) {
                self.read(route, &task.path[..depth], "--agent-help");
            }
        }
        if !route.shown.has_section(&task.path) {
            self.read(route, &task.path, "--agent-help");
        }
        // A page may only name a flag, and leave its record to the `=all` page.
        for request in ["--agent-help", "--agent-help=all"] {
            for flag in &task.flags {
                if route.shown.missing_flags(task).contains(&flag) {
                    self.read(route, &task.path[..flag.depth], request);
                }
            }
        }
        assert!(route.shown.describes(task), "no page of {} describes {task:?}", self.program.name);
    }

    /// Adds a page to the route, unless the agent has read it.
    fn read(&mut self, route: &mut Route, path: &[String], flag: &str) {
        let request = (path.to_vec(), flag.to_owned());
        if route.seen.contains(&request) {
            return;
        }
        route.seen.push(request);
        let (page, tokens) = self.page(path, flag);
        route.shown.add(page);
        route.cost += Cost { reads: 1, tokens: *tokens };
    }

    fn page(&mut self, path: &[String], flag: &str) -> &(String, usize) {
        let program = self.program;
        self.pages.entry((path.to_vec(), flag.to_owned())).or_insert_with(|| {
            let page = program.page(path, flag);
            let page = page.unwrap_or_else(|| panic!("{} {path:?} does not answer {flag}", program.name));
            let tokens = count_tokens(&page);
            (page, tokens)
        })
    }
}
