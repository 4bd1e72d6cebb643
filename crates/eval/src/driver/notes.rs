//! What the scripted driver has read, and which command each part of it was about.

/// A part of a page, in lower case.
#[derive(Debug)]
struct Passage {
    /// An `ah2` section's header, or a `cmd` line after its section's header, each without its purpose.
    /// `None` for the rest, which is about no one command: root flags, human help or a JSON document.
    subject: Option<String>,
    text: String,
}

#[derive(Debug, Default)]
pub(super) struct Notes {
    passages: Vec<Passage>,
}

impl Notes {
    /// Takes in a page, with the command line that asked for it.
    pub(super) fn read(&mut self, asked: &str, page: &str) {
        let page = page.to_lowercase();
        if !page.starts_with("ah1 ") && !page.starts_with("ah2 ") {
            // Human help need not repeat the alias that it was asked under.
            self.passages.push(Passage { subject: None, text: format!("{}\n{page}", asked.to_lowercase()) });
            return;
        }
        let (mut section, mut header) = (0, "");
        let lines: Vec<_> = page.lines().collect();
        for (at, &line) in lines.iter().enumerate() {
            let head = line.split(" :: ").next().unwrap_or(line);
            let prefix = head.split(' ').next().unwrap_or(head);
            match prefix {
                "ah1" | "ah2" => {
                    (section, header) = (self.passages.len(), head);
                    let subject = (prefix == "ah2").then(|| head.to_owned());
                    self.passages.push(Passage { subject, text: line.to_owned() });
                }
                // A group's index names each command relative to the group.
                "cmd" => {
                    let subject = Some(format!("{header} {head}"));
                    self.passages.push(Passage { subject, text: format!("{header} {line}") });
                }
                _ => {
                    let referred = repeated_flags(line).flat_map(|flag| last_records(&lines[..at], flag));
                    self.passages[section].text.extend(referred.chain([line]).flat_map(|line| ["\n", line]));
                }
            }
        }
    }

    /// Whether any page has said this.
    pub(super) fn mention(&self, text: &str) -> bool {
        self.hold(&[], &[text.to_owned()])
    }

    /// Whether one passage holds all of `texts`, and is not about some other command than that at
    /// `path`. A flag of the same name on another command may mean something else.
    pub(super) fn hold(&self, path: &[String], texts: &[String]) -> bool {
        let texts: Vec<_> = texts.iter().map(|text| text.to_lowercase()).collect();
        self.passages.iter().any(|passage| {
            let subject = passage.subject.as_ref().unwrap_or(&passage.text);
            path.iter().all(|name| subject.contains(name)) && texts.iter().all(|text| passage.text.contains(text))
        })
    }
}

/// The flags of a line such as `note flags=--a|--b :: as above`.
fn repeated_flags(line: &str) -> impl Iterator<Item = &str> {
    let flags = line.strip_prefix("note flags=").and_then(|rest| rest.strip_suffix(" :: as above"));
    flags.into_iter().flat_map(|flags| flags.split('|'))
}

/// The last `flag` record of `flag` among `lines`, and the notes on its values that follow it.
fn last_records<'a>(lines: &[&'a str], flag: &str) -> Vec<&'a str> {
    let (record, note) = (format!("flag {flag}:"), format!("note {flag} "));
    let Some(at) = lines.iter().rposition(|line| line.starts_with(&record)) else { return Vec::new() };
    let notes = lines[at + 1..].iter().take_while(|line| line.starts_with(&note)).count();
    lines[at..=at + notes].to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANSWER: &str = "\
ah2 tool cache move :: Move a cache.
flag --rate:int opt :: Megabytes a second.
note --mode fast :: Skip the checks.
note flags=--online :: named only
ah1 tool :: Storage.
cmd wiki move <id> [--rate int] :: Move a wiki.
flag --account:str opt :: Account to use.
";

    fn holds(path: &str, texts: &[&str]) -> bool {
        let mut notes = Notes::default();
        notes.read("tool --agent-help='move the wiki quickly'", ANSWER);
        let path: Vec<_> = path.split_whitespace().map(str::to_owned).collect();
        notes.hold(&path, &texts.iter().map(|&text| text.to_owned()).collect::<Vec<_>>())
    }

    #[test]
    fn a_section_or_a_line_tells_of_its_own_command() {
        assert!(holds("cache move", &["--rate", "Megabytes a second"]));
        assert!(holds("cache move", &["--mode", "fast", "Skip the checks"]));
        assert!(holds("wiki move", &["Move a wiki", "<id>"]));
        assert!(holds("", &["--account", "Account to use"]));
    }

    #[test]
    fn a_line_of_a_groups_index_tells_of_a_command_in_that_group() {
        let mut notes = Notes::default();
        notes.read("tool wiki --agent-help", "ah1 tool wiki :: Wikis.\ncmd move <id> :: Move it.\n");
        let hold = |group: &str| notes.hold(&[group.to_owned(), "move".to_owned()], &["Move it".to_owned()]);
        assert!(hold("wiki") && !hold("cache"));
    }

    #[test]
    fn a_flag_that_is_as_above_has_its_last_description() {
        let page = "\
ah2 tool copy :: Copy.
flag --mode:str opt :: How to copy.
ah2 tool move :: Move.
flag --mode:enum(fast) opt :: How to move.
note --mode fast :: Skip the checks.
flag --wait:bool opt :: Wait for it.
ah2 tool push :: Push.
note flags=--dry|--mode :: as above
";
        let mut notes = Notes::default();
        notes.read("tool --agent-help=all", page);
        let hold = |text: &str| notes.hold(&["push".to_owned()], &[text.to_owned()]);
        assert!(hold("How to move") && hold("Skip the checks"));
        assert!(!hold("How to copy") && !hold("Wait for it"));
    }

    #[test]
    fn nothing_is_learnt_from_another_command_or_from_the_question() {
        assert!(!holds("wiki move", &["--rate", "Megabytes a second"]));
        assert!(!holds("cache move", &["Move a wiki"]));
        assert!(!holds("", &["quickly"]));
    }
}
