//! The layout rules: turns one shape into its template.

use super::bytes::{append, append_byte};
use super::columns::{Columns, Extent, Form, Shaping, Style};
use super::list::List;
use super::saving::Saving;
use super::shape::{Kind, Node, Tree};
use super::table::{Cell, Table};
use super::template::{Filling, Templates};
use super::{Dialect, number, text};

/// Appends the part of a list's first line that follows its key.
#[inline(never)]
pub(super) fn push_header(out: &mut Vec<u8>, dialect: Dialect, length: usize, form: &Form) {
    push_length(out, dialect, length);
    append(out, "]");
    if let Form::Table(table) = form {
        append(out, &table.header);
    }
    append(out, if matches!(form, Form::Inline) { ": " } else { ":\n" });
}

#[inline(never)]
pub(super) fn push_length(out: &mut Vec<u8>, dialect: Dialect, length: usize) {
    append(out, if dialect == Dialect::Ahf { "[#" } else { "[" });
    number::push_integer(out, length as u64);
}

/// How the cell that starts a line is filled. Only AHF is read as records.
pub(super) fn leading(dialect: Dialect) -> Filling {
    if dialect == Dialect::Ahf { Filling::Leading } else { Filling::Cells }
}

/// Collects the dotted names of the columns written as `a|b`.
#[derive(Default)]
pub(super) struct Joined {
    /// The name of the value at hand.
    path: Vec<u8>,
    pub(super) names: Vec<String>,
}

impl Joined {
    /// Adds the columns of the list at hand.
    pub(super) fn add(&mut self, form: &Form) {
        let Form::Table(table) = form else { return };
        let length = self.path.len();
        for name in &table.joined {
            append(&mut self.path, if length > 0 { "." } else { "" });
            append(&mut self.path, name);
            text::push_name(&mut self.names, &self.path);
            self.path.truncate(length);
        }
    }
}

pub(super) struct Renderer<'a, 'l> {
    tree: &'a Tree<'a>,
    /// The lists in the tree that have tapes of their own.
    lists: &'a mut [List<'l>],
    out: &'a mut Templates,
    style: Style,
    pub(super) joined: Joined,
    /// Whether a row did not fit its list's form, which was then settled without that row.
    pub(super) is_misfit: bool,
}

impl<'a, 'l> Renderer<'a, 'l> {
    pub(super) fn new(tree: &'a Tree<'a>, lists: &'a mut [List<'l>], out: &'a mut Templates, style: Style) -> Self {
        Self { tree, lists, out, style, joined: Joined::default(), is_misfit: false }
    }

    /// A scalar or an object that is a whole document.
    pub(super) fn document(&mut self, node: Node) {
        if node.kind.is_scalar() {
            return self.line("", node);
        }
        match self.keyed_table(node) {
            Some(table) => self.keyed_rows(node, &table, 0),
            None => self.fields(node, 0, false),
        }
    }

    /// A scalar or an object that is the body of a reply.
    pub(super) fn reply(&mut self, kind: &str, node: Node) {
        text::push_key(&mut self.out.text, kind.as_bytes());
        // AHF prescribes this table for one object, but only a small one is worth what it costs over one line.
        if self.style.dialect == Dialect::Ahf && !self.style.is_compact && node.len() > 0 && node.is_flat() {
            return self.key_value_table(node);
        }
        self.value(node, 0);
    }

    /// One element of a list. `depth` is that of its own line.
    pub(super) fn element(&mut self, node: Node, form: &Form, depth: usize) {
        if !matches!(form, Form::Inline) {
            self.out.indent(depth);
        }
        match form {
            Form::Inline => {
                self.is_misfit |= !node.kind.is_scalar() && !self.style.is_compact;
                self.one_line(node);
                self.push_byte(b',');
            }
            Form::Table(table) => self.row(node, table, leading(self.style.dialect)),
            Form::Items => self.item(node, depth),
            Form::Lines => self.line("- ", node),
        }
    }

    fn key_value_table(&mut self, object: Node) {
        push_length(&mut self.out.text, self.style.dialect, object.len());
        self.push("]{key,value}:\n");
        for child in self.tree.children(object) {
            self.out.indent(1);
            match self.tree.key(child) {
                // Alone, a prefix is followed by the comma, and so is not a word.
                key if text::is_record_like(key) && !text::is_prefix(key) => {
                    super::escape::push_quoted(&mut self.out.text, key);
                }
                key => _ = text::push_string(&mut self.out.text, key),
            }
            self.line(",", child);
        }
    }

    fn saving(&self) -> Saving<'_> {
        Saving { tree: self.tree, lists: self.lists }
    }

    /// What follows a key on a line at `depth`.
    fn value(&mut self, node: Node, depth: usize) {
        match node.kind {
            Kind::List if node.len() == 0 => self.line(": ", node),
            Kind::Object if node.len() == 0 => self.push(":\n"),
            Kind::List | Kind::Object if self.style.is_compact && self.saving().of_value(node) == 0 => {
                self.line(": ", node);
            }
            Kind::List => self.list(node, true, depth),
            Kind::Object => self.object(node, depth),
            _ => self.line(": ", node),
        }
    }

    fn object(&mut self, object: Node, depth: usize) {
        if let Some(table) = self.keyed_table(object) {
            return self.keyed_rows(object, &table, depth);
        }
        // What it was to save may have rested on a table that its fields do not make.
        if self.style.is_compact && self.saving().of_fields(object) <= 0 {
            return self.line(": ", object);
        }
        self.push(":\n");
        self.fields(object, depth + 1, false);
    }

    /// `is_begun` says that the first field's line has its indent already.
    fn fields(&mut self, object: Node, depth: usize, mut is_begun: bool) {
        let parent_path = self.joined.path.len();
        for child in self.tree.children(object) {
            if !std::mem::take(&mut is_begun) {
                self.out.indent(depth);
            }
            self.key(child);
            if self.style.shaping == Shaping::NullsAndLists && !child.kind.is_scalar() {
                self.joined.path.truncate(parent_path);
                text::push_path(&mut self.joined.path, self.tree.key(child));
            }
            self.value(child, depth);
        }
    }

    fn list(&mut self, list: Node, may_be_table: bool, depth: usize) {
        if let Some(number) = self.tree.tape_of(list) {
            self.lists[number].lay_out(&mut self.out.text, &mut self.joined);
            return self.rows(list, number);
        }
        let form = match list.is_flat() {
            true => Form::Inline,
            false if may_be_table => self.form(list, self.style),
            false => Form::Items,
        };
        push_header(&mut self.out.text, self.style.dialect, list.len(), &form);
        self.joined.add(&form);
        let outer = self.style;
        self.style = outer.inside_list();
        self.elements(list, &form, depth + 1);
        self.style = outer;
        // An inline list has ended in a comma, or in a space if it is empty; any other in a newline.
        self.end_line();
    }

    /// A hole for the rows of list `number`.
    fn rows(&mut self, list: Node, number: usize) {
        self.out.hole(list.cell, Filling::Rows);
        self.out.lists.push(number);
    }

    /// An element shaped like the one before it gets a copy of its lines.
    fn elements(&mut self, list: Node, form: &Form, depth: usize) {
        let (mut last, mut last_start) = (Node::ABSENT, self.out.mark());
        for child in self.tree.children(list) {
            let start = self.out.mark();
            if !child.kind.is_scalar() && child.is_like(last) {
                self.out.repeat(last_start, child.cell - last.cell);
            } else {
                self.element(child, form, depth);
            }
            (last, last_start) = (child, start);
        }
    }

    fn item(&mut self, node: Node, depth: usize) {
        match node.kind {
            Kind::Object if node.len() == 0 => self.push("-\n"),
            Kind::Object if !self.style.is_compact || self.saving().of_fields(node) > 0 => {
                self.push("- ");
                self.fields(node, depth + 1, true);
            }
            Kind::List if !self.style.is_compact => {
                self.push("- ");
                // TOON allows a table without a key only at the root.
                self.list(node, false, depth);
            }
            _ => self.line("- ", node),
        }
    }

    fn keyed_rows(&mut self, object: Node, table: &Table, depth: usize) {
        push_length(&mut self.out.text, self.style.dialect, object.len());
        self.push(":]");
        append(&mut self.out.text, &table.header);
        self.push(":\n");
        for child in self.tree.children(object) {
            self.out.indent(depth + 1);
            self.key(child);
            self.push(": ");
            self.row(child, table, Filling::Cells);
        }
    }

    /// `filling` is that of the first cell.
    fn row(&mut self, row: Node, table: &Table, mut filling: Filling) {
        let mut slots = std::mem::take(&mut self.out.slots);
        self.is_misfit |= !table.arrange(self.tree, row, &mut slots);
        for (&node, &cell) in slots.iter().zip(&table.cells) {
            match node.kind {
                _ if node.is_absent() => self.push("null"),
                Kind::List if cell == Cell::Joined => self.joined(node, filling == Filling::Leading),
                Kind::List | Kind::Object => self.in_brackets(node),
                _ => self.out.hole(node.cell, filling),
            }
            self.push_byte(b',');
            filling = Filling::Cells;
        }
        self.end_line();
        self.out.slots = slots;
    }

    /// A list as the one cell `a|b`, in quotes if any element needs them.
    fn joined(&mut self, list: Node, starts_line: bool) {
        let needs_no_quotes = |item: Node| item.kind == Kind::Bare || item.kind == Kind::RecordLike && !starts_line;
        let is_bare = list.len() > 0 && self.tree.children(list).all(needs_no_quotes);
        let (quote, mut separator) = (if is_bare { "" } else { "\"" }, "");
        self.push(quote);
        for item in self.tree.children(list) {
            // The string "42" keeps quotes of its own, or it would read as the number.
            let inner_quote = if item.kind == Kind::LookAlike { "\\\"" } else { "" };
            self.push(std::mem::replace(&mut separator, "|"));
            self.push(inner_quote);
            self.out.hole(item.cell, if item.kind.is_unquoted() { Filling::Cells } else { Filling::Unquoted });
            self.push(inner_quote);
        }
        self.push(quote);
    }

    /// Never shaped: the fields of a struct would pass for sparse rows.
    fn keyed_table(&mut self, object: Node) -> Option<Box<Table>> {
        if object.len() < 2 {
            return None;
        }
        match self.form(object, Style::new(Dialect::Standard, Extent::default())) {
            Form::Table(table) => Some(table),
            _ => None,
        }
    }

    /// The form of the children of `parent`, of which some are not scalars.
    fn form(&mut self, parent: Node, style: Style) -> Form {
        if !style.is_compact && !self.could_be_table(parent, style.shaping) {
            return Form::Items;
        }
        let mut columns = Columns::default();
        let mut rows = self.tree.children(parent).peekable();
        while let Some(row) = rows.next() {
            let like_it = std::iter::from_fn(|| rows.next_if(|next| next.is_like(row))).count();
            columns.add(self.tree, row, 1 + like_it, style.dialect);
        }
        columns.take_form(style).0
    }

    /// Spares most objects and lists the cost of gathering their columns.
    fn could_be_table(&self, parent: Node, shaping: Shaping) -> bool {
        let mut width = None;
        self.tree.children(parent).all(|row| {
            row.kind == Kind::Object && (shaping != Shaping::None || *width.get_or_insert(row.len()) == row.len())
        })
    }

    /// Ends a line with `lead` and all of a value.
    #[inline(never)]
    fn line(&mut self, lead: &str, node: Node) {
        self.push(lead);
        self.one_line(node);
        self.push_byte(b'\n');
    }

    /// A value as JSON writes it, but with only the quotes that TOON needs.
    #[inline(always)]
    fn one_line(&mut self, node: Node) {
        if node.kind.is_scalar() { self.out.hole(node.cell, Filling::Cells) } else { self.in_brackets(node) }
    }

    fn in_brackets(&mut self, node: Node) {
        let (opener, closer) = if node.kind == Kind::Object { (b'{', b'}') } else { (b'[', b']') };
        self.push_byte(opener);
        if let Some(number) = self.tree.tape_of(node) {
            self.lists[number].lay_out_in_brackets();
            return self.rows(node, number);
        }
        for (at, child) in self.tree.children(node).enumerate() {
            if at > 0 {
                self.push_byte(b',');
            }
            if node.kind == Kind::Object {
                self.key(child);
                self.push_byte(b':');
            }
            self.one_line(child);
        }
        self.push_byte(closer);
    }

    /// Puts a newline in place of the last character.
    #[inline(never)]
    fn end_line(&mut self) {
        self.out.text.pop();
        self.push_byte(b'\n');
    }

    fn key(&mut self, node: Node) {
        text::push_key_at(&mut self.out.text, self.tree.key_at(node));
    }

    fn push_byte(&mut self, byte: u8) {
        append_byte(&mut self.out.text, byte);
    }

    fn push(&mut self, text: &str) {
        append(&mut self.out.text, text);
    }
}
