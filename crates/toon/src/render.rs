//! TOON's layout rules: turns one shape into its template.

use super::columns::{Columns, Form, Joined, Shaping, Table};
use super::list::List;
use super::shape::{Kind, Node, Tree, as_key};
use super::tape::Tape;
use super::template::{Filling, Templates};
use super::{Dialect, text};
use crate::escape::append;

/// Appends the part of a list's first line that follows its key.
#[inline(never)]
pub(super) fn push_header(out: &mut String, dialect: Dialect, length: usize, form: &Form) {
    push_length(out, dialect, length);
    append(out, "]");
    if let Form::Table(table) = form {
        append(out, &table.header);
    }
    append(out, if matches!(form, Form::Inline) { ": " } else { ":\n" });
}

#[inline(never)]
pub(super) fn push_length(out: &mut String, dialect: Dialect, length: usize) {
    append(out, if dialect == Dialect::Ahf { "[#" } else { "[" });
    append(out, itoa::Buffer::new().format(length as u64));
}

pub(super) struct Renderer<'a> {
    tape: &'a Tape,
    tree: &'a Tree<'a>,
    out: &'a mut Templates,
    dialect: Dialect,
    /// How tables here may be shaped. Nothing inside a list has a name of its own, so no table
    /// there may have `a|b` columns: the reply could not say which they are.
    shaping: Shaping,
    joined: &'a mut Joined,
    slots: Vec<Node>,
    /// Whether a row did not fit its list's form, which only a stream's second pass can cause.
    pub(super) is_misfit: bool,
}

impl<'a> Renderer<'a> {
    #[inline(never)]
    pub(super) fn new(
        tape: &'a Tape,
        tree: &'a Tree<'a>,
        out: &'a mut Templates,
        joined: &'a mut Joined,
        dialect: Dialect,
    ) -> Self {
        Self {
            tape,
            tree,
            out,
            dialect,
            shaping: Shaping::most(dialect).min(Shaping::Nulls),
            joined,
            slots: Vec::new(),
            is_misfit: false,
        }
    }

    /// A scalar or an object that is a whole document.
    pub(super) fn document(&mut self, node: Node) {
        if node.kind.is_scalar() {
            return self.scalar("", node);
        }
        match self.keyed_table(node) {
            Some(table) => self.keyed_rows(node, &table, 0),
            None => self.fields(node, 0, false),
        }
    }

    /// A scalar or an object that is the body of a reply.
    pub(super) fn reply(&mut self, kind: &str, node: Node) {
        text::push_key(&mut self.out.text, kind.as_bytes());
        if self.dialect == Dialect::Ahf {
            if node.len() > 0 && self.tree.is_flat(node) {
                return self.key_value_table(node);
            }
            self.shaping = Shaping::NullsAndLists;
        }
        self.value(node, 0);
    }

    /// One element of a list. `depth` is that of its own line.
    pub(super) fn element(&mut self, node: Node, form: &Form, depth: usize) {
        match form {
            Form::Inline if node.kind.is_scalar() => {
                self.out.hole(node.cell, Filling::Cells);
                self.push(",");
            }
            Form::Inline => self.is_misfit = true,
            Form::Table(table) => {
                self.out.indent(depth);
                self.row(node, table);
            }
            Form::Items => self.item(node, depth),
        }
    }

    fn key_value_table(&mut self, object: Node) {
        push_length(&mut self.out.text, self.dialect, object.len());
        self.push("]{key,value}:\n");
        for child in self.tree.children(object) {
            self.out.indent(1);
            text::push_string(&mut self.out.text, as_key(self.tree.key_bytes(child)));
            self.scalar(",", child);
        }
    }

    /// What follows a key on a line at `depth`.
    fn value(&mut self, node: Node, depth: usize) {
        match node.kind {
            Kind::List if node.len() == 0 => self.push(": []\n"),
            Kind::List => self.list(node, true, depth),
            Kind::Object => self.object(node, depth),
            _ => self.scalar(": ", node),
        }
    }

    fn object(&mut self, object: Node, depth: usize) {
        if let Some(table) = self.keyed_table(object) {
            return self.keyed_rows(object, &table, depth);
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
            let key = self.tree.key_bytes(child);
            text::push_key(&mut self.out.text, key);
            if self.shaping == Shaping::NullsAndLists {
                text::truncate(&mut self.joined.path, parent_path);
                text::push_path(&mut self.joined.path, key);
            }
            self.value(child, depth);
        }
    }

    fn list(&mut self, list: Node, may_be_table: bool, depth: usize) {
        if let Some(number) = self.tree.tape_of(list) {
            return self.rows(list, number, depth);
        }
        let form = match self.tree.is_flat(list) {
            true => Form::Inline,
            false if may_be_table => self.table_or_items(list, self.shaping),
            false => Form::Items,
        };
        push_header(&mut self.out.text, self.dialect, list.len(), &form);
        let outer = self.shaping;
        self.shaping = outer.min(Shaping::Nulls);
        self.elements(list, &form, depth + 1);
        self.shaping = outer;
        // An inline list has ended in a comma, or in a space if it is empty; any other in a newline.
        self.out.text.pop();
        self.push("\n");
    }

    /// A list whose elements are the rows of tape `number`.
    fn rows(&mut self, list: Node, number: usize, depth: usize) {
        let rows = List { dialect: self.dialect, shaping: self.shaping, fields: &[], depth: depth + 1 };
        let mut templates = Templates::new();
        rows.lay_out(&self.tape.lists[number], &mut self.out.text, self.joined, &mut templates);
        self.out.hole(list.cell, Filling::Rows);
        self.out.lists.push((number, templates));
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
        self.out.indent(depth);
        match node.kind {
            Kind::Object if node.len() == 0 => self.push("-\n"),
            Kind::Object => {
                self.push("- ");
                self.fields(node, depth + 1, true);
            }
            Kind::List => {
                self.push("- ");
                // TOON allows a table without a key only at the root.
                self.list(node, false, depth);
            }
            _ => self.scalar("- ", node),
        }
    }

    fn keyed_rows(&mut self, object: Node, table: &Table, depth: usize) {
        push_length(&mut self.out.text, self.dialect, object.len());
        self.push(":]");
        self.push(&table.header);
        self.push(":\n");
        for child in self.tree.children(object) {
            self.out.indent(depth + 1);
            text::push_key(&mut self.out.text, self.tree.key_bytes(child));
            self.push(": ");
            self.row(child, table);
        }
    }

    fn row(&mut self, row: Node, table: &Table) {
        self.is_misfit |= !table.arrange(self.tree, row, &mut self.slots);
        for at in 0..self.slots.len() {
            match self.slots[at] {
                node if node.is_absent() => self.push("null"),
                node if node.kind == Kind::List => self.joined(node),
                node => self.out.hole(node.cell, Filling::Cells),
            }
            self.push(if at + 1 < self.slots.len() { "," } else { "\n" });
        }
    }

    /// A list as the one cell `a|b`, in quotes if any element needs them.
    fn joined(&mut self, list: Node) {
        let is_bare = list.len() > 0 && self.tree.children(list).all(|item| item.kind == Kind::Bare);
        let (quote, mut separator) = (if is_bare { "" } else { "\"" }, "");
        self.push(quote);
        for item in self.tree.children(list) {
            // The string "42" keeps quotes of its own, or it would read as the number.
            let inner_quote = if item.kind == Kind::LookAlike { "\\\"" } else { "" };
            self.push(std::mem::replace(&mut separator, "|"));
            self.push(inner_quote);
            self.out.hole(item.cell, if item.kind == Kind::Bare { Filling::Cells } else { Filling::Unquoted });
            self.push(inner_quote);
        }
        self.push(quote);
    }

    /// Never shaped: the fields of a struct would pass for sparse rows.
    fn keyed_table(&mut self, object: Node) -> Option<Table> {
        if object.len() < 2 {
            return None;
        }
        match self.table_or_items(object, Shaping::None) {
            Form::Table(table) => Some(table),
            _ => None,
        }
    }

    fn table_or_items(&mut self, parent: Node, shaping: Shaping) -> Form {
        if !self.could_be_table(parent, shaping) {
            return Form::Items;
        }
        let mut columns = Columns::new();
        let mut rows = self.tree.children(parent).peekable();
        while let Some(row) = rows.next() {
            let like_it = std::iter::from_fn(|| rows.next_if(|next| next.is_like(row))).count();
            columns.add(self.tree, row, 1 + like_it);
        }
        columns.into_form(shaping, &[], self.joined)
    }

    /// Spares most objects and lists the cost of gathering their columns.
    fn could_be_table(&self, parent: Node, shaping: Shaping) -> bool {
        let mut width = None;
        self.tree.children(parent).all(|row| {
            row.kind == Kind::Object && (shaping != Shaping::None || *width.get_or_insert(row.len()) == row.len())
        })
    }

    /// Ends a line with `lead` and a scalar.
    #[inline(never)]
    fn scalar(&mut self, lead: &str, node: Node) {
        self.push(lead);
        self.out.hole(node.cell, Filling::Cells);
        self.push("\n");
    }

    fn push(&mut self, text: &str) {
        append(&mut self.out.text, text);
    }
}
