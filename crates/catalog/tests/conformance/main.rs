//! What holds for every game. Each check walks the catalogue, so a new game is tested with no new code.
//! `GAME=artillery cargo test …` checks one game alone.

mod determinism;
mod hostility;
mod kit;
mod learning;
mod replays;
mod strength;
mod support;

/// Declares a test whose body runs once for each game, with `G` as its type and the name given as its kit.
macro_rules! for_every_game {
    ($(fn $name:ident($kit:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            struct Check;
            impl botyard_catalog::Visitor for Check {
                fn game<G: botyard_core::Encode>(&mut self, $kit: botyard_core::Kit<G>) {
                    if std::env::var("GAME").is_ok_and(|only| only != G::INFO.id) {
                        return;
                    }
                    println!("checking {}", G::INFO.id);
                    $body
                }
            }
            botyard_catalog::visit(&mut Check);
        }
    )*};
}
use for_every_game;
