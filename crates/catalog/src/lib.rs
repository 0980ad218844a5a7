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
}

/// The catalogue. Adding a game takes one line here.
pub fn visit(visitor: &mut impl Visitor) {
    visitor.game(botyard_artillery::kit());
    visitor.game(botyard_asm::kit());
    visitor.game(botyard_laser::kit());
    visitor.game(botyard_robotank::kit());
    visitor.game(botyard_courier::kit());
}

pub fn games() -> &'static [Box<dyn AnyGame>] {
    struct Erased(Vec<Box<dyn AnyGame>>);

    impl Visitor for Erased {
        fn game<G: Encode>(&mut self, kit: Kit<G>) {
            self.0.push(botyard_runner::erase(kit));
        }
    }

    static GAMES: LazyLock<Vec<Box<dyn AnyGame>>> = LazyLock::new(|| {
        let mut erased = Erased(Vec::new());
        visit(&mut erased);
        erased.0
    });
    &GAMES
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownGame(String);

pub fn game(id: &str) -> Result<&'static dyn AnyGame, UnknownGame> {
    games().iter().find(|game| game.info().id == id).map(Box::as_ref).ok_or_else(|| {
        let ids: Vec<_> = games().iter().map(|game| game.info().id).collect();
        let hint = did_you_mean(id, ids.iter().copied());
        UnknownGame(format!("there is no game `{id}`{hint}; the games are: {}", ids.join(", ")))
    })
}
