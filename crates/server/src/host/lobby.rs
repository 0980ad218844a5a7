//! Bots that are ready, and wait for a match.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use botyard_core::text;
use botyard_links::{Socket, SocketLink};
use botyard_runner::{Connector, Entrant, Guest, Link, Source, Terms, Traits};
use serde_json::json;

use super::Plan;
use super::feed::Feeds;

const MAX_WAITING: usize = 256;
const NAME_BYTES: usize = 40;
/// How soon the lobby sees that somebody has left.
const ROUND_INTERVAL: Duration = Duration::from_millis(250);

pub struct Waiting {
    /// Counts connections as they came.
    ticket: u64,
    name: String,
    socket: Socket,
    guest: Option<Guest>,
}

impl Waiting {
    pub fn new(ticket: u64, name: Option<String>, socket: Socket, guest: Option<Guest>) -> Self {
        let name = name.unwrap_or_default().replace(char::is_control, " ");
        let name = if name.trim().is_empty() {
            "player".into()
        } else {
            text::shorten(name.trim(), NAME_BYTES).into()
        };
        Self { ticket, name, socket, guest }
    }
}

pub struct Lobby {
    plan: Arc<Plan>,
    feeds: Arc<Feeds>,
    /// In order of ticket.
    waiting: Mutex<Vec<Waiting>>,
    joined: Condvar,
}

impl Lobby {
    pub fn open(plan: Arc<Plan>, feeds: Arc<Feeds>) -> Arc<Self> {
        let lobby = Arc::new(Self { plan, feeds, waiting: Mutex::default(), joined: Condvar::new() });
        lobby.announce(&[]);
        let tended = lobby.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(ROUND_INTERVAL);
                let waiting = tended.joined.wait_while(tended.lock(), |waiting| waiting.is_empty());
                tended.tend(&mut waiting.expect("nothing panics in the lobby"));
            }
        });
        lobby
    }

    pub fn join(&self, bot: Waiting) -> Result<(), String> {
        let mut waiting = self.lock();
        if waiting.len() >= MAX_WAITING {
            return Err(format!("{MAX_WAITING} bots are waiting already"));
        }
        (self.plan.tell)(&format!("{} is ready", bot.name));
        let place = waiting.partition_point(|other| other.ticket < bot.ticket);
        waiting.insert(place, bot);
        self.announce(&waiting);
        self.joined.notify_all();
        Ok(())
    }

    /// Waits until a match can be filled, and takes the bots for it.
    pub fn seat(&self) -> Vec<Entrant> {
        let mut waiting = self.lock();
        let teams = loop {
            self.tend(&mut waiting);
            match self.choose(&waiting) {
                Some(teams) => break teams,
                None => waiting = self.joined.wait(waiting).expect("nothing panics in the lobby"),
            }
        };
        let mut bots = Vec::from_iter(waiting.drain(..).map(Some));
        let entrant = |team: Vec<usize>| {
            let members = VecDeque::from_iter(team.into_iter().filter_map(|place| bots[place].take()));
            Entrant::new(
                members[0].name.clone(),
                Source::Linked(Arc::new(Team { members: members.into(), greeted: None.into() })),
            )
        };
        let entrants = teams.into_iter().map(entrant).collect();
        waiting.extend(bots.into_iter().flatten());
        self.announce(&waiting);
        entrants
    }

    /// The places of each team's members. A team is a connection for each seat, all with one name.
    fn choose(&self, waiting: &[Waiting]) -> Option<Vec<Vec<usize>>> {
        let size = self.plan.options.team_size;
        let mut teams: Vec<Vec<usize>> = Vec::new();
        for (place, bot) in waiting.iter().enumerate() {
            match teams.iter_mut().find(|team| team.len() < size && waiting[team[0]].name == bot.name) {
                Some(team) => team.push(place),
                None => teams.push(vec![place]),
            }
        }
        let whole =
            Vec::from_iter(teams.into_iter().filter(|team| team.len() == size).take(self.plan.players));
        (whole.len() == self.plan.players).then_some(whole)
    }

    fn tend(&self, waiting: &mut Vec<Waiting>) {
        for gone in Vec::from_iter(waiting.extract_if(.., |bot| !bot.socket.tend())) {
            (self.plan.tell)(&format!("{} has left", gone.name));
            self.announce(waiting);
        }
    }

    fn announce(&self, waiting: &[Waiting]) {
        let Plan { game, named, players, options, .. } = &*self.plan;
        self.feeds.lobby(&json!({
            "type": "lobby",
            "game": game.info().id,
            "title": game.info().title,
            "seated": Vec::from_iter(named.iter().map(|bot| &bot.name)),
            "waiting": Vec::from_iter(waiting.iter().map(|bot| &bot.name)),
            "needed": players * options.team_size,
            "join": self.plan.join,
        }));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Waiting>> {
        self.waiting.lock().expect("nothing panics in the lobby")
    }
}

/// Hands its connections to one match.
struct Team {
    members: Mutex<VecDeque<Waiting>>,
    greeted: Mutex<Option<Guest>>,
}

impl Connector for Team {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let member = self.members.lock().expect("one match holds it").pop_front();
        let Waiting { socket, guest, .. } = member.expect("a team has a connection for each seat");
        *self.greeted.lock().expect("one match holds it") = guest;
        Ok(Box::new(SocketLink::new(socket, terms)))
    }

    fn traits(&self) -> Traits {
        Traits { remote: true, ..Traits::default() }
    }

    fn greeted(&self) -> Option<Guest> {
        self.greeted.lock().expect("one match holds it").take()
    }
}
