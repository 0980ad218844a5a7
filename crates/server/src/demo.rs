//! House bots play for whoever asks. A match's address holds its seed, so a link shows the same match again.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{Html, Redirect};
use axum::routing::get;
use botyard_core::{Info, Seed};
use botyard_runner::{AnyGame, Arena, Options, Settings, random_bits};
use botyard_web::{Link, Menu};
use serde::Deserialize;

type Refusal = (StatusCode, String);
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Who plays. A game offers those for which it has the seats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LineUp {
    #[default]
    Duel,
    Melee,
    Teams,
}

impl LineUp {
    fn bots(self) -> &'static [&'static str] {
        match self {
            Self::Duel => &["house:champion", "house:veteran"],
            Self::Melee | Self::Teams => {
                &["house:champion", "house:veteran", "house:rookie", "house:veteran"]
            }
        }
    }

    fn team_size(self) -> usize {
        if self == Self::Teams { 4 } else { 1 }
    }

    fn suits(self, game: &Info) -> bool {
        game.teams.contains(&self.bots().len()) && game.team_size.contains(&self.team_size())
    }

    fn label(self) -> &'static str {
        match self {
            Self::Duel => "Duel",
            Self::Melee => "Melee",
            Self::Teams => "Teams",
        }
    }

    fn address(self, path: &str) -> String {
        match self {
            Self::Duel => format!("/demo/{path}"),
            _ => format!("/demo/{path}?line_up={}", self.label().to_lowercase()),
        }
    }
}

#[derive(Deserialize)]
struct Choice {
    #[serde(default)]
    line_up: LineUp,
}

/// The first match, which is a duel. Its settings hold for its game, and the other games play with their defaults.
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

    /// The page for one duel.
    pub fn page(&self, game: &dyn AnyGame, seed: Seed) -> Result<String, Failure> {
        self.play(game, seed, LineUp::Duel)
    }

    fn play(&self, game: &dyn AnyGame, seed: Seed, line_up: LineUp) -> Result<String, Failure> {
        let is_first = game.info().id == self.game.info().id;
        let arena = if is_first { &self.arena } else { &game.arena(&Settings::default())? };
        let team_size =
            if is_first && line_up == LineUp::Duel { self.team_size } else { line_up.team_size() };
        let entrants = botyard_catalog::entrants(game, line_up.bots())?;
        let options = Options { record: true, team_size, ..Options::default() };
        let replay = arena.play(&Vec::from_iter(&entrants), seed, options)?.replay.expect("it was recorded");
        Ok(botyard_web::page(&replay.for_viewer(), Some(&menu(&game.info(), line_up))))
    }
}

fn menu(shown: &Info, line_up: LineUp) -> Menu {
    // A game's tab leads to a melee if it can, because there is more to see in one.
    let tab = |game: Info| Link {
        label: game.title.into(),
        href: if LineUp::Melee.suits(&game) { LineUp::Melee } else { LineUp::Duel }.address(game.id),
        current: game.id == shown.id,
    };
    let offered = [LineUp::Duel, LineUp::Melee, LineUp::Teams].into_iter().filter(|each| each.suits(shown));
    let choice = |each: LineUp| Link {
        label: each.label().into(),
        href: each.address(shown.id),
        current: each == line_up,
    };
    Menu {
        games: botyard_catalog::games().iter().map(|game| tab(game.info())).collect(),
        line_ups: offered.map(choice).collect(),
        again: line_up.address(shown.id),
    }
}

async fn new_match(Path(game): Path<String>, Query(choice): Query<Choice>) -> Result<Redirect, Refusal> {
    let id = find(&game, choice.line_up)?.info().id;
    Ok(Redirect::to(&choice.line_up.address(&format!("{id}/{}", random_bits()))))
}

async fn show_match(
    State(demo): State<Arc<Demo>>,
    Path((game, seed)): Path<(String, Seed)>,
    Query(choice): Query<Choice>,
) -> Result<Html<String>, Refusal> {
    let game = find(&game, choice.line_up)?;
    let page = tokio::task::spawn_blocking(move || demo.play(game, seed, choice.line_up))
        .await
        .unwrap_or_else(|panic| Err(panic.into()));
    page.map(Html).map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))
}

fn find(game: &str, line_up: LineUp) -> Result<&'static dyn AnyGame, Refusal> {
    let game = botyard_catalog::game(game).map_err(|error| (StatusCode::NOT_FOUND, error.to_string()))?;
    if line_up.suits(&game.info()) {
        Ok(game)
    } else {
        let (title, label) = (game.info().title, line_up.label());
        Err((StatusCode::NOT_FOUND, format!("{title} has too few seats for the line-up {label}")))
    }
}
