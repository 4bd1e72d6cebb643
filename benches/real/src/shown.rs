//! What the pages that an agent has read say about commands and flags.

use agent_help_core::read::{self, Record};

use crate::tasks::{Flag, Task};

/// The sum of the pages read so far.
#[derive(Default)]
pub struct Shown {
    sections: Vec<Section>,
    /// Each command with a detail section or a `cmd` line, in the order of the pages.
    pub commands: Vec<Vec<String>>,
}

/// An `ah1` or `ah2` header, with the flags that have records under it.
struct Section {
    path: Vec<String>,
    flags: Vec<String>,
}

impl Shown {
    pub fn add(&mut self, page: &str) {
        // A `cmd` line continues the path of the index that it is in.
        let mut group = Vec::new();
        for record in read::records(page) {
            match record.prefix() {
                "ah1" | "ah2" => {
                    let path: Vec<_> = record.words().skip(1).map(|word| word.text().into_owned()).collect();
                    if record.prefix() == "ah1" {
                        group.clone_from(&path);
                    } else {
                        self.commands.push(path.clone());
                    }
                    self.sections.push(Section { path, flags: Vec::new() });
                }
                "cmd" => self.add_listed(&group, &record),
                "flag" | "note" => {
                    if let Some(section) = self.sections.last_mut() {
                        section.flags.extend(described_flags(&record));
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes `cmd node add <text>` as one command, and `cmd node <add|list>` as two.
    fn add_listed(&mut self, group: &[String], record: &Record<'_>) {
        let mut path = group.to_vec();
        let mut is_in_flag = false;
        for word in record.words() {
            let word = word.raw();
            // A group's own flag stands between its name and the command's: `cmd pip [--cert path] install`.
            if is_in_flag || word.starts_with("[-") {
                is_in_flag = !word.ends_with(']');
                continue;
            }
            if word.starts_with(char::is_alphanumeric) {
                path.push(word.to_owned());
                continue;
            }
            let names = word.trim_matches(['<', '>', '[', ']']);
            if names.contains('|') && !names.contains('(') && names.starts_with(char::is_alphanumeric) {
                for name in names.split('|') {
                    self.commands.push([&path[..], &[name.to_owned()]].concat());
                }
                return;
            }
            break;
        }
        self.commands.push(path);
    }

    pub fn names(&self, path: &[String]) -> bool {
        self.commands.iter().any(|command| command == path)
    }

    pub fn has_section(&self, path: &[String]) -> bool {
        self.sections.iter().any(|section| section.path == path)
    }

    /// The task's flags that have no record, either in its command's section or in that of a group above.
    pub fn missing_flags<'a>(&self, task: &'a Task) -> Vec<&'a Flag> {
        let on_the_way = || self.sections.iter().filter(|section| task.path.starts_with(&section.path));
        task.flags.iter().filter(|flag| !on_the_way().any(|section| section.flags.contains(&flag.name))).collect()
    }

    /// Whether the agent has all that it needs to write the task's command line.
    pub fn describes(&self, task: &Task) -> bool {
        self.has_section(&task.path) && self.missing_flags(task).is_empty()
    }
}

/// The flags that a record describes, as opposed to naming them.
fn described_flags(record: &Record<'_>) -> Vec<String> {
    if let (Some(flags), Some("as above")) = (record.get("flags"), record.purpose()) {
        return flags.items().map(|flag| flag.text().into_owned()).collect();
    }
    // A flag that only a parent accepts has a `note` in the form of a `flag` record.
    let first = record.words().next().and_then(|word| word.raw().split_once(':'));
    first.map(|(name, _)| name.to_owned()).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "ah2 mem node add effect=write :: store\nflag --tag:kv repeat :: label\nnote flags=--json :: _\n\
        ah1 mem :: memory\nflag --store:path opt :: file\ncmd search <query> [flags] :: find\ncmd tag <set|rm> :: _\n";

    fn task(path: &str, flag: &str) -> Task {
        let flags = vec![Flag { name: flag.to_owned(), depth: 0 }];
        Task { question: String::new(), path: path.split(' ').map(str::to_owned).collect(), flags }
    }

    #[test]
    fn only_a_section_with_a_record_for_each_flag_describes_a_task() {
        let mut shown = Shown::default();
        shown.add(PAGE);
        assert!(shown.describes(&task("node add", "--tag")) && shown.describes(&task("node add", "--store")));
        assert!(!shown.describes(&task("node add", "--json")) && !shown.describes(&task("search", "--store")));
        let names: Vec<_> = shown.commands.iter().map(|path| path.join(" ")).collect();
        assert_eq!(names, ["node add", "search", "tag set", "tag rm"]);

        shown.add(
            "ah2 mem search :: find\nnote flags=--tag|--json :: as above\nnote --region:str opt before=search :: _\n",
        );
        assert!(shown.describes(&task("search", "--json")) && shown.describes(&task("search", "--region")));
    }
}
