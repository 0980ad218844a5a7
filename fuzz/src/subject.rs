//! Each game of the catalogue, with what the targets need of its types.

use std::sync::LazyLock;

use botyard_catalog::Visitor;
use botyard_core::protocol::JsonClient;
use botyard_core::scene::Scene;
use botyard_core::{
    Client, Encode, Film, FlagEffect, Game, Input, Kit, Notebook, Outbox, Report, Seed, Start,
};
use botyard_runner::{AnyGame, Arena, Settings, Speaks};
use serde_json::{Value, json};

const STEPS: usize = 4;
pub const SEED: Seed = Seed(7);

pub struct Subject {
    pub game: &'static dyn AnyGame,
    /// Settings that keep samples short.
    pub small: Box<dyn Arena>,
    pub typed: Box<dyn Typed>,
}

pub trait Typed: Send + Sync {
    /// Reads a map, and then a value for each flag that has a syntax of its own, and plays. An empty text is
    /// one that was not given.
    fn read_and_play(&self, map: &str, flags: &[&str], bot: u8) -> Option<()>;

    fn play(&self, config: Value, bot: u8) -> Option<()>;

    /// What two house bots would say in the first steps, one message a line.
    fn replies(&self, config: Value, speaks: Speaks) -> Option<Vec<u8>>;
}

pub static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    struct Gathered(Vec<Subject>);

    impl Visitor for Gathered {
        fn game<G: Encode>(&mut self, kit: Kit<G>) {
            let game = botyard_catalog::game(G::INFO.id).unwrap();
            let assignments: &[&str] = match G::INFO.id {
                "courier" => &["map=open", "width=8", "height=6", "bases=2", "package_count=4"],
                _ => &[],
            };
            let assignments = assignments.iter().map(ToString::to_string).collect();
            let small = game.arena(&Settings { assignments, ..Settings::default() }).unwrap();
            self.0.push(Subject { game, small, typed: Box::new(kit) });
        }
    }

    let mut gathered = Gathered(Vec::new());
    botyard_catalog::visit(&mut gathered);
    gathered.0
});

impl<G: Game> Typed for Kit<G> {
    fn read_and_play(&self, map: &str, flags: &[&str], bot: u8) -> Option<()> {
        let mut config = G::Config::default();
        if !map.is_empty() {
            (self.maps.read)(&mut config, map).ok()?;
        }
        let readers = self.flags.iter().filter_map(|flag| match flag.effect {
            FlagEffect::Parses(read) | FlagEffect::Reads { read, .. } => Some(read),
            FlagEffect::Sets(_) => None,
        });
        for (read, text) in readers.zip(flags).filter(|(_, text)| !text.is_empty()) {
            read(&mut config, text).ok()?;
        }
        play_a_little(self, &config, bot, |_| {})?;
        let written = (self.maps.write)(&config, SEED).expect("a map that can be played can be written");
        (self.maps.read)(&mut config, &written).expect("a map that was written can be read");
        Some(())
    }

    fn play(&self, config: Value, bot: u8) -> Option<()> {
        play_a_little(self, &serde_json::from_value(config).unwrap(), bot, |_| {})
    }

    fn replies(&self, config: Value, speaks: Speaks) -> Option<Vec<u8>> {
        let mut client: Box<dyn Client<G>> = match speaks {
            Speaks::Wire => self.wire.as_ref()?.client?(),
            Speaks::Http if self.http.is_none() => return None,
            _ => Box::new(JsonClient::default()),
        };
        let notes = json!({ "log": "text", "draw": [{ "kind": "circle", "x": 1, "y": 2, "radius": 3 }] });
        let with_notes = |mut reply: Value| {
            reply.as_object_mut().unwrap().extend(notes.as_object().unwrap().clone());
            reply
        };
        let mut outbox = Outbox::default();
        let config = serde_json::from_value(config).unwrap();
        play_a_little(self, &config, 1, |said| match (said, speaks) {
            (Said::Setup(_), Speaks::Http) => {}
            (Said::Setup(setup), _) => {
                client.hello("bot", &mut outbox);
                client.ready(setup, &mut outbox);
            }
            (Said::Action(_, action), Speaks::Wire) => client.act(Some(action), &mut outbox),
            (Said::Action(_, action), Speaks::Http) => outbox.push_json(&with_notes(json!(action))),
            (Said::Action(step, action), Speaks::Json) => {
                outbox.push_json(&with_notes(json!({ "step": step, "action": action })));
            }
        })?;
        Some(Vec::from_iter(outbox.messages()).join(&b'\n'))
    }
}

enum Said<'a, G: Game> {
    Setup(Option<&'a G::Setup>),
    Action(usize, &'a G::Action),
}

/// The first steps of a filmed duel between two copies of a house bot.
fn play_a_little<G: Game>(
    kit: &Kit<G>,
    config: &G::Config,
    bot: u8,
    mut overhear: impl FnMut(Said<G>),
) -> Option<()> {
    let mut game = G::new(config, &[0, 1], SEED).ok()?;
    let mut report = Report { film: Some(Film::default()), ..Report::default() };
    let starts = [0, 1].map(|seat| Start {
        seat,
        seed: SEED.for_seat(seat),
        brief: game.brief(seat),
        params: [].into(),
    });
    let mut bots = starts.map(|start| {
        let mut bot = (crate::choose(&kit.house, bot).new)(&start);
        let setup = bot.setup();
        overhear(Said::Setup(setup.as_ref()));
        setup.inspect(|setup| game.equip(start.seat, setup, &mut report));
        bot
    });
    Scene::drawn_by(|scene| game.backdrop(scene));
    let mut obs = G::Obs::default();
    for step in 0..STEPS {
        if game.outcome().is_some() {
            break;
        }
        let mut inputs = [Input::Idle, Input::Idle];
        for seat in game.to_act().iter() {
            game.observe(seat, &mut obs);
            let action = bots[seat].act(&obs, &mut Notebook::default());
            assert!(G::is_finite(&action), "a house bot's action is not finite");
            overhear(Said::Action(step, &action));
            inputs[seat] = Input::Act { action, work: 0 };
        }
        game.step(&inputs, &mut report);
    }
    Scene::of(&game);
    Some(())
}
