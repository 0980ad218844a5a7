//! House bots play for whoever asks. A match's address holds its seed, so a link shows the same match again.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Html, Redirect};
use axum::routing::get;
use botyard_core::Seed;
use botyard_runner::{AnyGame, Arena, Options, Settings, random_bits};
use botyard_web::{Link, Menu};

const BOTS: [&str; 2] = ["house:champion", "house:veteran"];

type Refusal = (StatusCode, String);

/// The first match. Its settings hold for its game, and the other games play with their defaults.
pub struct Demo {
    pub game: &'static dyn AnyGame,
    pub arena: Box<dyn Arena>,
    pub seed: Seed,
    pub team_size: usize,
}

impl Demo {
    pub(crate) fn routes(self) -> Router {
        let first = Redirect::to(&format!("/demo/{}/{}", self.game.info().id, self.seed));
        Router::new()
            .route("/", get(first))
            .route("/demo/{game}", get(new_match))
            .route("/demo/{game}/{seed}", get(show_match))
            .with_state(Arc::new(self))
    }

    /// The page for one match.
    pub fn page(
        &self,
        game: &dyn AnyGame,
        seed: Seed,
    ) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
        let id = game.info().id;
        let (arena, team_size) = if id == self.game.info().id {
            (&self.arena, self.team_size)
        } else {
            (&game.arena(&Settings::default())?, 1)
        };
        let entrants = botyard_catalog::entrants(game, &BOTS)?;
        let options = Options { record: true, team_size, ..Options::default() };
        let replay = arena.play(&Vec::from_iter(&entrants), seed, options)?.replay.expect("it was recorded");
        let tab = |other: botyard_core::Info| Link {
            label: other.title.into(),
            href: format!("/demo/{}", other.id),
            current: other.id == id,
        };
        let games = botyard_catalog::games().iter().map(|game| tab(game.info())).collect();
        Ok(botyard_web::page(&replay.for_viewer(), Some(&Menu { games, again: format!("/demo/{id}") })))
    }
}

async fn new_match(Path(game): Path<String>) -> Result<Redirect, Refusal> {
    Ok(Redirect::to(&format!("/demo/{}/{}", find(&game)?.info().id, random_bits())))
}

async fn show_match(
    State(demo): State<Arc<Demo>>,
    Path((game, seed)): Path<(String, Seed)>,
) -> Result<Html<String>, Refusal> {
    let game = find(&game)?;
    let page = tokio::task::spawn_blocking(move || demo.page(game, seed))
        .await
        .unwrap_or_else(|panic| Err(panic.into()));
    page.map(Html).map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))
}

fn find(game: &str) -> Result<&'static dyn AnyGame, Refusal> {
    botyard_catalog::game(game).map_err(|error| (StatusCode::NOT_FOUND, error.to_string()))
}
