//! A value that has been checked and laid out in full, so that its size and columns are known
//! before any of it is written.

use std::cell::Cell;
use std::io::Write;

use super::bytes::append;
use super::columns::{Extent, Form, Style};
use super::list::List;
use super::names::Names;
use super::payload::{Head, Layout, Summary, Unsent};
use super::printer::Printer;
use super::render::{Joined, Renderer};
use super::rows::{ALL, Rows};
use super::select::{Selection, is_inside};
use super::shape::{Kind, Node, Tree};
use super::tape::{Reread, Tape};
use super::template::Templates;
use super::wrapped::{ANY_KEY, Wrapped};
use super::{Dialect, Error, saving, text};

/// Above this size, a summary lists the columns.
const LARGE_BYTES: usize = 7_000;

/// What it is worth to keep wrapped rows a table when they are narrowed to a few: this many lines.
const WRAPPER_LINES: i64 = 6;

/// The saving of a list that is not held: more than any object around it could cost.
const UNBOUNDED_SAVING: i64 = 1 << 40;

/// A recorded value.
#[derive(Clone, Copy)]
pub(super) struct Data<'a> {
    pub(super) tape: &'a Tape,
    /// Reads the lists that are not held.
    pub(super) reread: Reread<'a>,
    /// Set once reading has met bytes that are not UTF-8.
    pub(super) is_lossy: Option<&'a Cell<bool>>,
}

impl<'a> Data<'a> {
    /// A value that is all on `tape`.
    pub(super) fn held(tape: &'a Tape) -> Self {
        Self { tape, reread: &|_, _| Ok(()), is_lossy: None }
    }

    /// Writes a standard TOON document.
    pub(super) fn write_document(self, out: &mut dyn Write) -> Result<(), Error> {
        self.tape.check_complete()?;
        let (all, layout) =
            (Selection::default(), Layout { kind: "", dialect: Dialect::Standard, fields: &[], rows: None });
        let mut body = Body::new(self.tape);
        body.lay_out(self.reread, &all, &layout, None)?;
        body.write(out, "")
    }

    /// Writes the head and the body of a reply. The body is whole lines, and none for an empty list.
    #[inline(never)]
    pub(super) fn send(self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        self.tape.check_complete()?;
        let (selection, all) = (self.selection(layout.fields), Selection::default());
        let mut body = Body::new(self.tape);
        body.lay_out(self.reread, &selection, layout, Some(layout.kind))?;
        body.summary.unknown_fields = selection.unknown(layout.fields);
        if !body.summary.unknown_fields.is_empty() {
            body.lay_out(self.reread, &all, layout, Some(layout.kind))?;
        }
        let mut measured = Printer::new(None);
        body.print(&mut measured)?;
        body.summary.bytes = measured.len();
        body.summary.is_lossy = self.is_lossy.is_some_and(Cell::get);
        if body.summary.bytes > LARGE_BYTES || !body.summary.unknown_fields.is_empty() {
            body.summary.columns = body.names();
        }
        // A note with two tags is not two results, so a list inside counts only where a range could matter.
        if body.summary.is_wrapped && layout.rows.is_none() && body.summary.bytes <= LARGE_BYTES {
            (body.summary.rows, body.summary.shown, body.summary.is_wrapped) = (None, 0, false);
        }
        head(&body.summary, out).map_err(Unsent::Write)?;
        match measured.whole() {
            Some(text) => out.write_all(text).map_err(Unsent::Write),
            None => Ok(body.write(out, "\n")?),
        }
    }

    /// Names that all start at a key of the object choose there. Otherwise they reach its rows too.
    fn selection(self, names: &[String]) -> Selection {
        if names.is_empty() || self.tape.is_list {
            return Selection::new(names, Vec::new());
        }
        let mut tree = Tree::new();
        let root = tree.parse(&self.tape.shapes, 0);
        let rows = Wrapped::find(self.tape, &tree, root, true);
        // An empty list among strings is more likely a field of one item than an empty result.
        let rows = rows.filter(|rows| rows.list.len() > 0 || text::has_no_strings(&self.tape.text));
        let Some(rows) = rows else { return Selection::new(names, Vec::new()) };
        let is_through_map = |name: &String| rows.is_map() && name.as_bytes().starts_with(&rows.prefix);
        let are_outer = names.iter().all(|name| starts_at_key(&tree, root, name.as_bytes()) && !is_through_map(name));
        let mut selection = Selection::new(names, if are_outer { Vec::new() } else { rows.prefix.clone() });
        if rows.is_map() {
            selection.pass_over_keys();
        }
        if rows.list.len() == 0 {
            selection.trust(&rows.prefix);
        }
        selection
    }
}

/// Whether the dotted `name` starts with a key of `object`.
#[inline(never)]
fn starts_at_key(tree: &Tree<'_>, object: Node, name: &[u8]) -> bool {
    tree.children(object).map(|child| tree.key(child)).any(|key| name == key || is_inside(name, key))
}

struct Body<'a> {
    tape: &'a Tape,
    summary: Summary,
    /// The value itself if it is a list, and otherwise the lists in it that have tapes.
    lists: Vec<List<'a>>,
    /// The header of a list, or the template of any other value.
    templates: Templates,
}

impl<'a> Body<'a> {
    fn new(tape: &'a Tape) -> Self {
        let mut templates = Templates::default();
        templates.text = Vec::with_capacity(512);
        Self { tape, summary: Summary::default(), lists: Vec::new(), templates }
    }

    /// Lays the value out afresh. A reply has a `key`, and a document has none.
    #[inline(never)]
    fn lay_out(
        &mut self,
        reread: Reread<'a>,
        selection: &'a Selection,
        layout: &Layout<'_>,
        key: Option<&str>,
    ) -> Result<(), Error> {
        let Self { tape, lists, templates, summary } = self;
        (summary.rows, summary.shown) = (None, 0);
        templates.clear();
        // A list at the top has no other tapes in it.
        let count = if tape.is_list { 1 } else { tape.lists.len() };
        *lists = Vec::with_capacity(count);
        for number in 0..count {
            let tape = tape.lists.get(number).map_or(*tape, |list| list);
            lists.push(List::new(Rows { tape, reread, selection, prefix: None, range: ALL, depth: 1 }, layout.dialect));
        }
        let joined = match tape.is_list {
            true => self.lay_out_list(selection, layout, key)?,
            false => self.lay_out_value(selection, layout, key)?,
        };
        self.summary.lists = joined.names;
        Ok(())
    }

    fn lay_out_list(&mut self, selection: &Selection, layout: &Layout<'_>, key: Option<&str>) -> Result<Joined, Error> {
        let (list, header, mut joined) = (&mut self.lists[0], &mut self.templates.text, Joined::default());
        if !selection.is_all() {
            list.rows.narrow(b"");
        }
        list.rows.range = layout.rows.clone().unwrap_or(ALL);
        list.survey(false)?;
        (self.summary.rows, self.summary.shown) = (Some(list.length), list.shown());
        if list.length == 0 {
            selection.trust(b"");
        }
        if list.shown() == 0 {
            // A reply's record says that there are no rows.
            append(header, if key.is_some() { "" } else { "[]\n" });
            return Ok(joined);
        }
        key.inspect(|key| text::push_key(header, key.as_bytes()));
        list.settle(Style::new(layout.dialect, list.columns.extent));
        list.lay_out(header, &mut joined);
        Ok(joined)
    }

    fn lay_out_value(
        &mut self,
        selection: &Selection,
        layout: &Layout<'_>,
        key: Option<&str>,
    ) -> Result<Joined, Error> {
        let mut tree = Tree::new();
        let mut root = tree.parse(&self.tape.shapes, 0);
        if !selection.is_all() {
            let mut on_tape = |number: usize, prefix: &[u8]| self.lists[number].rows.narrow(prefix);
            root = selection.apply(&mut tree, root, &mut Vec::new(), &mut on_tape);
        }
        let rows = key.and_then(|_| Wrapped::find(self.tape, &tree, root, false));
        let (range, rows_tape) =
            (layout.rows.clone().unwrap_or(ALL), rows.as_ref().and_then(|rows| tree.tape_of(rows.list)));
        self.summary.is_wrapped = rows.is_some();
        if let Some(number) = rows_tape {
            self.lists[number].rows.range = range;
        } else if let Some(rows) = rows {
            (self.summary.rows, self.summary.shown) = (Some(rows.list.len()), rows.list.within(&range).len());
            if layout.rows.is_some() {
                root = rows.cut(&mut tree, root, &range);
            }
        }

        let mut extent = self.survey(&tree, root, usize::from(key.is_some()))?;
        // Whoever asks for some columns or rows expects a table, however few and deep they are.
        let is_narrowed = !selection.is_all() || layout.rows.is_some();
        if is_narrowed && self.summary.is_wrapped {
            extent.nesting = 0;
        }
        let style = Style::new(layout.dialect, extent);
        for list in &mut self.lists {
            // A list that no field keeps is checked all the same.
            if !list.rows.are_held() && list.length == 0 {
                list.rows.range = 0..0;
                list.survey(true)?;
            }
            list.settle(style);
            if !list.rows.are_held() {
                list.saving = UNBOUNDED_SAVING;
            }
        }
        if let Some(list) = rows_tape.map(|number| &mut self.lists[number]) {
            (self.summary.rows, self.summary.shown) = (Some(list.length), list.shown());
            if is_narrowed && matches!(list.form, Form::Table(_)) {
                list.saving = list.saving.max(0) + WRAPPER_LINES * saving::LINE;
            }
        }

        let mut renderer = Renderer::new(&tree, &mut self.lists, &mut self.templates, style);
        match key {
            Some(key) => renderer.reply(key, root),
            None => renderer.document(root),
        }
        let joined = renderer.joined;
        self.templates.finish(tree.cells());
        Ok(joined)
    }

    /// Surveys the lists in `node`, whose children's lines are at `depth`.
    fn survey(&mut self, tree: &Tree<'_>, node: Node, depth: usize) -> Result<Extent, Error> {
        if let Some(list) = tree.tape_of(node).map(|number| &mut self.lists[number]) {
            list.rows.depth = depth;
            list.survey(true)?;
            let mut extent = if list.rows.are_held() { list.columns.extent } else { Extent::UNBOUNDED };
            extent.add(Extent { values: 1, nesting: 0 });
            return Ok(extent);
        }
        if node.kind != Kind::Object {
            return Ok(Extent::of(tree, node, 1));
        }
        let mut extent = Extent { values: 1, nesting: 0 };
        for child in tree.children(node) {
            extent.add(self.survey(tree, child, depth + 1)?);
        }
        extent.nesting += 1;
        Ok(extent)
    }

    /// The columns of the rows, and then the keys of the object around them.
    fn names(&mut self) -> Vec<String> {
        if self.tape.is_list {
            return self.lists[0].names();
        }
        let (mut tree, mut names) = (Tree::new(), Vec::new());
        let root = tree.parse(&self.tape.shapes, 0);
        let names_in = |node, is_map| {
            let mut names = Names::default();
            match is_map {
                true => tree.children(node).for_each(|entry| names.add(&tree, entry)),
                false => names.add(&tree, node),
            }
            names.list()
        };
        if let Some(Wrapped { list, mut prefix, .. }) = Wrapped::find(self.tape, &tree, root, true) {
            let (length, is_map) = (prefix.len(), list.kind == Kind::Object);
            for name in tree.tape_of(list).map_or_else(|| names_in(list, is_map), |number| self.lists[number].names()) {
                append(&mut prefix, &name);
                // Alone, a name that the object has too would choose there.
                text::push_name(
                    &mut names,
                    if starts_at_key(&tree, root, name.as_bytes()) { &prefix } else { name.as_bytes() },
                );
                prefix.truncate(length);
            }
            // The keys of a map are data.
            if is_map && prefix == ANY_KEY {
                return names;
            }
        }
        for name in names_in(root, false) {
            if !names.contains(&name) {
                text::push_name(&mut names, name.as_bytes());
            }
        }
        names
    }

    fn print(&self, printer: &mut Printer<'_>) -> Result<(), Error> {
        match self.lists.first().filter(|_| self.tape.is_list) {
            Some(list) => {
                printer.push(&self.templates.text);
                list.print(printer)
            }
            None => printer.print(self.tape, &self.templates, &ALL, &self.lists),
        }
    }

    /// Ends the last line with `ending` even after bad rows, so that a record can follow to report them.
    fn write(&self, out: &mut dyn Write, ending: &str) -> Result<(), Error> {
        let mut printer = Printer::new(Some(out));
        let outcome = self.print(&mut printer);
        if outcome.as_ref().is_err_and(|error| error.io_kind().is_some()) {
            return outcome;
        }
        printer.end_with(ending);
        printer.flush().and(outcome)
    }
}
