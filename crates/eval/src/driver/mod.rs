//! Those who sit an exam.

pub(crate) mod chat;
pub(crate) mod folder;
pub(crate) mod guess;
pub(crate) mod http;
mod notes;
pub(crate) mod patience;
mod response;
pub(crate) mod scripted;

use std::time::Instant;

use anyhow::Result;

use crate::program::Program;
use crate::results::{Driver, Run, Taker};
use crate::session::Session;

/// A driver that this process runs. A [`folder`] is driven from outside.
pub(crate) enum Player {
    Scripted,
    Guess,
    Chat(Box<chat::Chat>),
}

impl Player {
    pub(crate) fn taker(&self) -> Taker {
        match self {
            Self::Scripted => Taker::scripted(),
            Self::Guess => Taker { driver: Driver::Guess, model: "guess".to_owned() },
            Self::Chat(chat) => Taker { driver: Driver::Chat, model: chat.label.clone() },
        }
    }

    /// An error is the harness's or the service's, never a wrong answer, and gives no result.
    pub(crate) fn sit(&self, program: Program<'_>) -> Result<Run> {
        let mut session = Session::new(program);
        let start = Instant::now();
        match self {
            Self::Scripted => scripted::solve(&mut session)?,
            Self::Guess => guess::guess(&mut session)?,
            Self::Chat(chat) => chat.converse(&mut session)?,
        }
        session.grade(&self.taker(), start.elapsed())
    }
}
