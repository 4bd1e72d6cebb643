//! Stand-ins for the methods that clap has only with its `color`, `env`, `error-context` and `help` features.
//!
//! An inherent method wins over a trait's, so these are called only where the host has left a
//! feature off. Turning one on ourselves would change the host's error messages.

#![allow(dead_code, reason = "unused whenever the host turns the features on")]

use std::ffi::OsStr;
use std::iter::{Empty, empty};

pub(crate) trait WithoutColor {
    fn ansi(&self) -> &Self {
        self
    }
}

impl WithoutColor for clap::builder::StyledStr {}

pub(crate) trait WithoutEnv {
    fn get_env(&self) -> Option<&OsStr> {
        None
    }

    fn is_hide_env_set(&self) -> bool {
        false
    }

    fn is_hide_env_values_set(&self) -> bool {
        false
    }
}

impl WithoutEnv for clap::Arg {}

pub(crate) trait WithoutHelp: Sized {
    fn help_template(self, _template: &str) -> Self {
        self
    }
}

impl WithoutHelp for clap::Command {}

pub(crate) trait WithoutContext {
    /// The items only have to be `Display`. With `&str`, clippy objects to the caller's `to_string`.
    fn context(&self) -> Empty<(char, char)> {
        empty()
    }
}

impl WithoutContext for clap::Error {}
