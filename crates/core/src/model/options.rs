use std::borrow::Cow;
use std::fmt;

#[cfg(feature = "out")]
use agent_help_toon::Dialect;

use super::Annotations;

/// A way of asking for JSON that an author can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// `--agent-catalog`.
    Catalog,
    /// `commands --json`.
    CommandsJson,
    /// `--jelp` and its five siblings.
    Jelp,
    /// `--help-dump-opencli`.
    HelpDumpOpenCli,
}

/// Annotations and settings for one program. Building them costs an ordinary run nothing.
///
/// ```
/// use agent_help_core::{Annotations, Facts, Options, Surface};
///
/// let options = Options::new()
///     .name("mem")
///     .without(Surface::Jelp)
///     .annotations(|| Annotations::new().command("rm", Facts::new().confirm_with("--yes")));
/// ```
pub struct Options {
    pub(crate) name: Option<Cow<'static, str>>,
    pub(crate) version: Option<Cow<'static, str>>,
    pub(crate) annotations: Vec<Box<dyn Fn() -> Annotations + Send + Sync>>,
    pub(crate) settings: Settings,
}

/// The options that a run keeps until it has replied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) index_budget: usize,
    pub(crate) all_budget: usize,
    pub(crate) breadcrumb: bool,
    /// The test for an agent, if `--help` is to be answered for one. A pointer, so that other programs link none.
    pub(crate) is_agent: Option<fn() -> bool>,
    pub(crate) inverted_order: bool,
    pub(crate) pretty_catalog: bool,
    #[cfg(feature = "out")]
    pub(crate) dialect: Dialect,
    /// One bit for each [`Surface`] that is off.
    off: u8,
}

impl Settings {
    pub(crate) fn offers(&self, surface: Surface) -> bool {
        cfg!(feature = "json") && self.off & (1 << surface as u8) == 0
    }
}

impl Options {
    /// The defaults, with no annotations.
    pub const fn new() -> Self {
        let settings = Settings {
            index_budget: 1_200,
            all_budget: 25_000,
            breadcrumb: true,
            is_agent: None,
            inverted_order: false,
            pretty_catalog: false,
            #[cfg(feature = "out")]
            dialect: Dialect::Ahf,
            off: 0,
        };
        Self { name: None, version: None, annotations: Vec::new(), settings }
    }

    /// What an agent types to run the program, such as `cargo deny`. By default, the name that the
    /// parser gives it or the file name that it was run by.
    #[must_use]
    pub fn name(mut self, name: impl Into<Cow<'static, str>>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The program's version in the catalog and OpenCLI. By default, the one that the parser knows.
    #[must_use]
    pub fn version(mut self, version: impl Into<Cow<'static, str>>) -> Self {
        self.version = Some(version.into());
        self
    }

    /// Adds annotations by path; where two disagree, the later wins. `build` is called only when one
    /// of the agent flags is given.
    #[must_use]
    pub fn annotations(mut self, build: impl Fn() -> Annotations + Send + Sync + 'static) -> Self {
        self.annotations.push(Box::new(build));
        self
    }

    /// The bytes that an index may take before it gives up detail. The default is 1,200, and no index
    /// passes 8,000.
    #[must_use]
    pub fn index_budget(mut self, bytes: usize) -> Self {
        self.settings.index_budget = bytes;
        self
    }

    /// The bytes that `--agent-help=all` may take before it gives up detail. The default is 25,000.
    #[must_use]
    pub fn all_budget(mut self, bytes: usize) -> Self {
        self.settings.all_budget = bytes;
        self
    }

    /// Whether human help ends with [`BREADCRUMB`](crate::BREADCRUMB). It does by default.
    #[must_use]
    pub fn breadcrumb(mut self, yes: bool) -> Self {
        self.settings.breadcrumb = yes;
        self
    }

    /// Makes `tool --jelp sub` describe `sub`. By default it describes the root, as jelp does.
    #[must_use]
    pub fn inverted_order(mut self, yes: bool) -> Self {
        self.settings.inverted_order = yes;
        self
    }

    /// Indents the catalog, as `--agent-catalog=pretty` does, so that a committed copy can be reviewed.
    #[must_use]
    pub fn pretty_catalog(mut self, yes: bool) -> Self {
        self.settings.pretty_catalog = yes;
        self
    }

    /// The TOON dialect of reply bodies.
    #[cfg(feature = "out")]
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.settings.dialect = dialect;
        self
    }

    /// Leaves the words of `surface` to the program's parser.
    #[must_use]
    pub fn without(mut self, surface: Surface) -> Self {
        self.settings.off |= 1 << surface as u8;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").field("name", &self.name).finish_non_exhaustive()
    }
}
