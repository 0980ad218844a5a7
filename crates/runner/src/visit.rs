//! A local bot plays one seat of a match that another program hosts.

use std::io;

use botyard_core::protocol::JsonClient;
use botyard_core::{Client, End, Fault, Game, Keep, Kit, Notebook, Outbox, Page, Placing, Told, text};
use serde::Serialize;

use crate::play::blame;
use crate::player::Player;
use crate::{Entrant, FaultCounts, PlayError, Timeout};

/// A connection to a host.
pub trait Channel {
    fn send(&mut self, outbox: &Outbox) -> io::Result<()>;
    /// Waits for a message. `None` once the host has hung up.
    fn receive(&mut self) -> io::Result<Option<&[u8]>>;
}

pub struct Visit<'a> {
    pub entrant: &'a Entrant,
    pub channel: &'a mut dyn Channel,
    /// Whether the host speaks the game's own wire, rather than the JSON protocol.
    pub on_wire: bool,
    pub timeout: Timeout,
    /// Is given the bot's log and faults as they come, and is called before each action is sent.
    pub before_acting: &'a mut dyn FnMut(Vec<Page>),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Visited {
    pub name: String,
    /// Not every wire tells it.
    pub rank: Option<u32>,
    pub score: i64,
    pub commands: u64,
    pub faults: FaultCounts,
}

#[derive(Debug, thiserror::Error)]
pub enum VisitError {
    #[error("the connection to the host failed: {0}")]
    Connection(#[from] io::Error),
    #[error("the host hung up before the match was over")]
    CutShort,
    #[error("the host could not be understood: {0}")]
    Gibberish(String),
    #[error(transparent)]
    Play(#[from] PlayError),
}

pub(crate) fn visit<G: Game>(kit: &Kit<G>, visit: Visit) -> Result<Visited, VisitError> {
    let Visit { entrant, channel, on_wire, timeout, before_acting } = visit;
    let mut client: Box<dyn Client<G>> = match kit.wire.as_ref().and_then(|wire| wire.client) {
        Some(new_client) if on_wire => new_client(),
        _ => Box::new(JsonClient::default()),
    };
    let (mut obs, mut outbox, mut notebook) =
        (G::Obs::default(), Outbox::default(), Notebook::new(Keep::Notes));
    let mut visited = Visited { name: entrant.name.clone(), ..Visited::default() };
    let mut seated: Option<Player<G>> = None;
    client.hello(&entrant.name, &mut outbox);
    loop {
        channel.send(&outbox)?;
        outbox.clear();
        let Some(message) = channel.receive()? else {
            visited.score = client.closed().ok_or(VisitError::CutShort)?;
            break;
        };
        let gibberish = |why| VisitError::Gibberish(format!("{why}; it said: {}", text::excerpt(message)));
        match (client.hear(message, &mut obs).map_err(gibberish)?, &mut seated) {
            (Told::Nothing, _) => continue,
            (Told::Start(mut start), None) => {
                start.params.clone_from(&entrant.params);
                let player = Player::new(kit, &G::Config::default(), entrant, &start, timeout);
                let player = seated.insert(player.map_err(blame(&entrant.name))?);
                let setup = player.start(&start, &mut notebook).map_err(blame(&entrant.name))?;
                client.ready(visited.note(setup, &mut notebook).flatten().as_ref(), &mut outbox);
            }
            (Told::Turn { step }, Some(player)) => {
                notebook.turn_to(step);
                player.pose(step, &obs, false);
                let action = player.act(step, &obs, &mut notebook).map_err(blame(&entrant.name))?;
                visited.commands += u64::from(action.is_ok());
                client.act(visited.note(action, &mut notebook).as_ref(), &mut outbox);
            }
            (Told::End(Placing { rank, score }), Some(_)) => {
                (visited.rank, visited.score) = (Some(rank), score);
                break;
            }
            _ => return Err(gibberish("a message came out of order".into())),
        }
        before_acting(notebook.take_pages());
    }
    if let Some(Player::Linked(linked)) = &mut seated {
        let placing = visited.rank.map(|rank| Placing { rank, score: visited.score });
        linked.finish(placing.map(|placing| End { placing, tied: false, obs: &obs }), &mut notebook);
    }
    before_acting(notebook.take_pages());
    Ok(visited)
}

impl Visited {
    pub fn with_teammate(mut self, other: Self) -> Self {
        self.commands += other.commands;
        other.faults.iter().for_each(|(kind, count)| self.faults.add(kind, count));
        self
    }

    fn note<T>(&mut self, answer: Result<T, Fault>, notebook: &mut Notebook) -> Option<T> {
        notebook.log_slips();
        let count = |fault: &Fault| {
            self.faults.add(fault.kind, 1);
            notebook.fault(fault);
        };
        answer.inspect_err(count).ok()
    }
}
