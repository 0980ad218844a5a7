use std::io;
use std::sync::Arc;

use botyard_core::protocol::JsonClient;
use botyard_core::{Bot, Client, Game, Kit, NewBot, Notebook, Outbox, Seed, Told};
use botyard_runner::{
    Connector, Entrant, Hear, Link, LinkError, Options, Played, Source, Stage, Terms, Traits,
};
use serde_json::Value;

pub const TIERS: [&str; 5] = ["idle", "random", "rookie", "veteran", "champion"];

pub fn seeds(count: u64) -> impl Iterator<Item = Seed> {
    (0..count).map(|index| Seed(2027).nth(index))
}

fn position<G: Game>(kit: &Kit<G>, name: &str) -> usize {
    kit.house.iter().position(|bot| bot.name == name).unwrap_or_else(|| panic!("there is no house:{name}"))
}

pub fn house<G: Game>(kit: &Kit<G>, name: &str) -> Entrant {
    Entrant::new(name, Source::House(position(kit, name)))
}

pub fn maker<G: Game>(kit: &Kit<G>, name: &str) -> NewBot<G> {
    kit.house[position(kit, name)].new
}

pub fn play<G: Game>(kit: &Kit<G>, bots: [&Entrant; 2], seed: Seed, record: bool) -> Played {
    botyard_runner::play(kit, &G::Config::default(), &bots, seed, Options { record, ..Options::default() })
        .unwrap()
}

/// Sees each request, and may rewrite the reply to it.
type Meddle = dyn Fn(&str, Option<Value>) -> Option<Value> + Send + Sync;

/// A house bot that is spoken to only through the JSON protocol.
pub fn over_json<G: Game>(
    kit: &Kit<G>,
    name: &str,
    meddle: impl Fn(&str, Option<Value>) -> Option<Value> + Send + Sync + 'static,
) -> Entrant {
    Entrant::new(
        name,
        Source::Linked(Arc::new(OverJson { new_bot: maker(kit, name), meddle: Arc::new(meddle) })),
    )
}

struct OverJson<G: Game> {
    new_bot: NewBot<G>,
    meddle: Arc<Meddle>,
}

impl<G: Game> Connector for OverJson<G> {
    fn connect(&self, _: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(JsonLink {
            client: Box::new(JsonClient::default()),
            new_bot: self.new_bot,
            bot: None,
            meddle: self.meddle.clone(),
        }))
    }

    fn traits(&self) -> Traits {
        Traits { repeatable: true, ..Traits::default() }
    }
}

struct JsonLink<G: Game> {
    client: Box<dyn Client<G>>,
    new_bot: NewBot<G>,
    bot: Option<Box<dyn Bot<G>>>,
    meddle: Arc<Meddle>,
}

impl<G: Game> JsonLink<G> {
    fn reply(&mut self, outbox: &Outbox, notebook: &mut Notebook) -> Option<Value> {
        let request = outbox.messages().next()?;
        let (mut obs, mut replies) = (G::Obs::default(), Outbox::default());
        match self.client.hear(request, &mut obs).unwrap() {
            Told::Start(start) => {
                self.client.ready(self.bot.insert((self.new_bot)(&start)).setup().as_ref(), &mut replies);
            }
            Told::Turn { .. } => {
                self.client.act(Some(&self.bot.as_mut().unwrap().act(&obs, notebook)), &mut replies);
            }
            Told::End(_) | Told::Nothing => {}
        }
        let reply = replies.messages().next().map(|reply| serde_json::from_slice(reply).unwrap());
        (self.meddle)(str::from_utf8(request).unwrap(), reply)
    }
}

impl<G: Game> Link for JsonLink<G> {
    fn ask(
        &mut self,
        _: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        let reply = self.reply(outbox, notebook).unwrap();
        assert!(hear(reply.to_string().as_bytes(), notebook));
        Ok(())
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        self.reply(outbox, notebook);
    }
}
