//! The list of games, and what a bot's name means. It is the only crate that knows which games exist.

mod bots;
pub mod check;

use std::sync::LazyLock;

use botyard_core::{Encode, Kit};
use botyard_runner::{AnyGame, did_you_mean};

pub use bots::{
    BotError, PythonListing, USUAL_PYTHON, cautions, confined_entrants, confinement, enter, entrants,
    hash_of, hash_of_content, hash_of_files, python_listing, sources_of, split_params, with_params,
    without_password,
};

/// Something to do with each game while its types are still known.
pub trait Visitor {
    fn game<G: Encode>(&mut self, kit: Kit<G>);

    /// A game that plays like any other, but only for those who ask for it by name.
    fn unlisted<G: Encode>(&mut self, kit: Kit<G>) {
        self.game(kit);
    }
}

/// The catalogue. Adding a game takes one line here.
pub fn visit(visitor: &mut impl Visitor) {
    visitor.game(botyard_artillery::kit());
    visitor.game(botyard_asm::kit());
    visitor.game(botyard_laser::kit());
    visitor.game(botyard_robotank::kit());
    visitor.game(botyard_courier::kit());
    visitor.unlisted(botyard_gems::kit());
}

#[derive(Default)]
struct Erased {
    listed: Vec<Box<dyn AnyGame>>,
    unlisted: Vec<Box<dyn AnyGame>>,
}

impl Visitor for Erased {
    fn game<G: Encode>(&mut self, kit: Kit<G>) {
        self.listed.push(botyard_runner::erase(kit));
    }

    fn unlisted<G: Encode>(&mut self, kit: Kit<G>) {
        self.unlisted.push(botyard_runner::erase(kit));
    }
}

static ERASED: LazyLock<Erased> = LazyLock::new(|| {
    let mut erased = Erased::default();
    visit(&mut erased);
    erased
});

pub fn games() -> &'static [Box<dyn AnyGame>] {
    &ERASED.listed
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownGame(String);

pub fn game(id: &str) -> Result<&'static dyn AnyGame, UnknownGame> {
    games().iter().chain(&ERASED.unlisted).find(|game| game.info().id == id).map(Box::as_ref).ok_or_else(
        || {
            let ids: Vec<_> = games().iter().map(|game| game.info().id).collect();
            let hint = did_you_mean(id, ids.iter().copied());
            UnknownGame(format!("there is no game `{id}`{hint}; the games are: {}", ids.join(", ")))
        },
    )
}
