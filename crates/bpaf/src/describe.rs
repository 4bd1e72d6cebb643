//! bpaf's tree of combinators, flattened into the model's arguments, groups and conflicts.

use agent_help_core::{Arg, Command, Group, Type};

use crate::meta::{self, Flag, Meta};

/// `text` is the Debug text that `source` was read from.
pub(crate) fn command(source: &meta::Command, text: &str) -> Command {
    let mut found = Found { text, description: source.description.read(text), ..Found::default() };
    let part = found.walk(&source.meta, false);
    let (help, description) = (source.help.read(text), std::mem::take(&mut found.description));
    // Unless the author gives one, bpaf's summary is the description's first line, which may end in mid-sentence.
    let is_first_line = help.is_empty() || description.strip_prefix(&help).is_some_and(|rest| rest.starts_with('\n'));
    let mut command = Command::new(source.name.read(text))
        .about(if is_first_line { description.clone() } else { help })
        .long_about(description)
        .subcommand_waives_required(found.commands_replace_args)
        .subcommand_excludes_args(found.rivals_of_commands > 0 && found.rivals_of_commands == found.args.len())
        .subcommand_follows_positionals(found.positionals_come_first)
        .subcommands_chain(found.commands_chain)
        .subcommands(source.commands.iter().map(|child| stub(child, text)));
    if !part.needs_command && part.has_command {
        command = command.subcommand_optional(true);
    }
    if !source.version.is_empty() {
        command = command.version(source.version.read(text));
    }
    command = source.short.into_iter().fold(command, Command::alias);
    command = source
        .notes
        .iter()
        .filter(|note| !note.is_empty())
        .map(|note| note.read(text))
        .fold(command, Command::extra_help);
    for any in part.required.iter().filter(|any| any.len() > 1) {
        command = command.group(Group::new(any.iter().map(|&at| found.args[at].name())).required(true).exclusive(true));
    }
    for members in found.exclusive.iter().filter(|members| !part.required.contains(members)) {
        command = command.group(Group::new(members.iter().map(|&at| found.args[at].name())).exclusive(true));
    }
    let args = found.args.into_iter().enumerate().map(|(at, arg)| arg.required(part.required.contains(&vec![at])));
    args.chain(source.builtins.iter().map(|builtin| flag(builtin, text).builtin(true))).fold(command, Command::arg)
}

/// Whether `text` has all the lines of `start`, and perhaps more.
fn is_continuation(text: &str, start: &str) -> bool {
    !start.is_empty() && text.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
}

fn stub(source: &meta::Command, text: &str) -> Command {
    source.short.into_iter().fold(Command::stub(source.name.read(text), !source.commands.is_empty()), Command::alias)
}

/// Everything that one command declares.
#[derive(Default)]
struct Found<'a> {
    text: &'a str,
    description: String,
    args: Vec<Arg>,
    /// Each inner list is arguments of which at most one may be given.
    exclusive: Vec<Vec<usize>>,
    /// The subcommands are an alternative to some required arguments.
    commands_replace_args: bool,
    /// How many arguments stand in an alternative to the subcommands.
    rivals_of_commands: usize,
    /// One line may hold several subcommands.
    commands_chain: bool,
    /// A positional is read before the subcommands are tried.
    positionals_come_first: bool,
}

/// What one combinator contributes, by index into [`Found::args`].
#[derive(Default)]
struct Part {
    args: Vec<usize>,
    /// Each inner list is one requirement, which any of its arguments meets.
    required: Vec<Vec<usize>>,
    needs_command: bool,
    has_command: bool,
}

impl Found<'_> {
    fn walk(&mut self, meta: &Meta, repeats: bool) -> Part {
        match meta {
            Meta::All(parts) => parts.iter().fold(Part::default(), |mut all, meta| {
                let part = self.walk(meta, repeats);
                let is_positional = |&at: &usize| !self.args[at].name().starts_with('-');
                self.positionals_come_first |= part.has_command && all.args.iter().any(is_positional);
                all.args.extend(part.args);
                all.required.extend(part.required);
                all.needs_command |= part.needs_command;
                self.commands_chain |= all.has_command && part.has_command;
                all.has_command |= part.has_command;
                all
            }),
            Meta::Any(branches) => self.alternatives(branches, repeats),
            Meta::Optional(inner) => {
                let part = self.walk(inner, repeats);
                self.bind(&part);
                Part { args: part.args, has_command: part.has_command, ..Part::default() }
            }
            Meta::Many(inner) => self.walk_and(inner, true, |arg| arg.repeat(true)),
            Meta::Strict(inner) => self.walk_and(inner, repeats, |arg| arg.after_escape(true)),
            Meta::Heading(inner, heading) => {
                let (part, heading) = (self.walk(inner, repeats), heading.read(self.text));
                // The derive makes a heading of the doc comment on a command's struct of arguments.
                if is_continuation(&heading, &self.description) {
                    self.description = heading;
                } else {
                    part.args.iter().for_each(|&at| self.change(at, |arg| arg.heading(heading.trim_end_matches(':'))));
                }
                part
            }
            Meta::Suffix(inner, text) => {
                let (part, text) = (self.walk(inner, repeats), text.read(self.text));
                let shown = text.strip_prefix("[default: ").and_then(|text| text.strip_suffix(']'));
                if let (&[only], Some(value)) = (part.args.as_slice(), shown) {
                    self.change(only, |arg| arg.default_value(value.trim_matches('"')));
                }
                part
            }
            Meta::Adjacent(inner) => match flag_with_values(inner, self.text) {
                Some(arg) => self.add(arg),
                None => self.walk(inner, repeats),
            },
            Meta::Flag(source) => self.add(flag(source, self.text)),
            Meta::Positional { metavar, help, takes_anything } => {
                let name = metavar.read(self.text);
                let arg = Arg::positional(&name, Type::Str).value_name(name).about(help.read(self.text));
                self.add(arg.hyphen_values(*takes_anything))
            }
            Meta::Command => {
                self.commands_chain |= repeats;
                Part { needs_command: true, has_command: true, ..Part::default() }
            }
        }
    }

    fn walk_and(&mut self, meta: &Meta, repeats: bool, change: fn(Arg) -> Arg) -> Part {
        let part = self.walk(meta, repeats);
        part.args.iter().for_each(|&at| self.change(at, change));
        part
    }

    fn alternatives(&mut self, branches: &[Meta], repeats: bool) -> Part {
        let parts: Vec<_> = branches.iter().map(|branch| self.walk(branch, repeats)).collect();
        let (commands, plain): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|part| part.needs_command);
        let mut whole = Part { needs_command: plain.is_empty() && !commands.is_empty(), ..Part::default() };
        whole.has_command = parts.iter().any(|part| part.has_command);
        let is_group = parts.iter().all(|part| part.args.len() <= 1);
        for part in &parts {
            let is_new = |at: &&usize| !whole.args.contains(at);
            for &at in part.args.iter().filter(is_new).filter(|_| !repeats && !is_group) {
                let rivals = whole
                    .args
                    .iter()
                    .filter(|rival| !parts.iter().any(|p| p.args.contains(rival) && p.args.contains(&at)));
                for name in rivals.map(|&rival| self.args[rival].name().to_owned()).collect::<Vec<_>>() {
                    self.change(at, |arg| arg.conflicts_with(name));
                }
            }
            whole.args.extend(part.args.iter().filter(is_new).collect::<Vec<_>>());
        }
        // Of alternatives that repeat, a program often keeps only the last.
        for (&at, &other) in
            whole.args.iter().filter(|_| repeats).flat_map(|at| whole.args.iter().map(move |other| (at, other)))
        {
            let name = self.args[other].name().to_owned();
            self.change(at, |arg| if at == other { arg } else { arg.overridden_by(name) });
        }
        if is_group && !repeats && !self.exclusive.contains(&whole.args) {
            self.exclusive.push(whole.args.clone());
        }
        // What every branch requires is simply required. Of the rest, a branch is picked by its first.
        let is_common = |any: &Vec<usize>| plain.iter().all(|part| part.required.contains(any));
        whole
            .required
            .extend(plain.iter().take(1).flat_map(|part| &part.required).filter(|any| is_common(any)).cloned());
        let mut leads = Some(Vec::new());
        for part in &plain {
            let own = Part {
                required: part.required.iter().filter(|any| !is_common(any)).cloned().collect(),
                ..Part::default()
            };
            self.bind(&own);
            leads = leads.zip(own.required.first()).map(|(leads, any)| [&leads[..], any].concat());
        }
        whole.required.extend(leads.filter(|leads| !leads.is_empty()));
        if whole.has_command && !repeats && parts.iter().all(|part| !part.has_command || part.args.is_empty()) {
            self.rivals_of_commands = self.rivals_of_commands.max(whole.args.len());
        }
        self.commands_replace_args |= !commands.is_empty() && !whole.required.is_empty();
        whole
    }

    /// Where a part as a whole may be left out, the arguments that it requires need each other.
    fn bind(&mut self, part: &Part) {
        let singles: Vec<usize> = part.required.iter().filter(|any| any.len() == 1).map(|any| any[0]).collect();
        for &at in &singles {
            for &other in singles.iter().filter(|&&other| other != at) {
                let name = self.args[other].name().to_owned();
                self.change(at, |arg| arg.needs(name));
            }
        }
    }

    /// An argument that stands in several alternatives is still one argument.
    fn add(&mut self, arg: Arg) -> Part {
        let at = self.args.iter().position(|known| known.name() == arg.name()).unwrap_or_else(|| {
            self.args.push(arg);
            self.args.len() - 1
        });
        Part { args: vec![at], required: vec![vec![at]], ..Part::default() }
    }

    fn change(&mut self, at: usize, change: impl FnOnce(Arg) -> Arg) {
        self.args[at] = change(std::mem::take(&mut self.args[at]));
    }
}

fn flag(source: &Flag, text: &str) -> Arg {
    let metavar = source.metavar.map(|name| name.read(text));
    named(source, metavar, text).about(source.help.read(text))
}

/// The flag with its names, which takes a value if it has a `metavar`.
fn named(source: &Flag, metavar: Option<String>, text: &str) -> Arg {
    let mut shorts = source.shorts.iter().copied();
    let short = |letter| String::from_iter(['-', letter]);
    let name = source.long.map(|long| ["--", &long.read(text)].concat());
    let name = name.or_else(|| shorts.next().map(short)).unwrap_or_default();
    let mut arg = match metavar {
        Some(metavar) => Arg::option(name, Type::Str).value_name(metavar),
        None => Arg::switch(name),
    };
    if let Some(letter) = source.long.and_then(|_| shorts.next()) {
        arg = arg.short(letter);
    }
    arg = shorts.map(short).fold(arg, Arg::hidden_alias);
    source.env.map(|name| name.read(text)).into_iter().fold(arg, Arg::env)
}

/// An adjacent flag and positionals, `--point X Y`, are one flag with several values.
fn flag_with_values(meta: &Meta, text: &str) -> Option<Arg> {
    let Meta::All(parts) = meta else { return None };
    let (Meta::Flag(source), values @ [_, ..]) = parts.split_first()? else { return None };
    let mut names = Vec::from_iter(source.metavar.map(|name| name.read(text)));
    let (mut least, mut is_unbounded, mut help) = (names.len(), false, source.help.read(text));
    for mut value in values {
        let mut is_optional = false;
        while let Meta::Optional(inner) | Meta::Many(inner) | Meta::Suffix(inner, _) = value {
            is_optional |= matches!(value, Meta::Optional(_));
            is_unbounded |= matches!(value, Meta::Many(_));
            value = inner;
        }
        let Meta::Positional { metavar, help: about, .. } = value else { return None };
        if !about.is_empty() {
            help.extend(["\n\n", &metavar.read(text), ": ", &about.read(text)]);
        }
        names.push(metavar.read(text));
        least += usize::from(!is_optional);
    }
    let (most, mut names) = ((!is_unbounded).then_some(names.len()), names.into_iter());
    let arg = named(source, names.next(), text).about(help).values(least, most);
    Some(names.fold(arg, Arg::value_name))
}
