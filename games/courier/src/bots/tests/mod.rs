//! The bots are tested in real games, on boards that are drawn in each test.

mod bad_input;
mod champion;
mod radical;

use botyard_core::{Bot, Game, Input, Keep, Notebook, Report, Seed, Start};

use crate::{Action, Config, Courier, MapKind, Obs, Square};

/// Where a package begins, its destination and its weight. Its id is its place in the list.
type Order = ([u16; 2], [u16; 2], u32);

/// The rows run north first, and a digit is an open square on which that robot starts.
fn scenario(rows: &[&str], orders: &[Order]) -> Config {
    let mut starts = Vec::new();
    for (y, row) in (1..).zip(rows.iter().rev()) {
        let robots = (1..).zip(row.chars()).filter(|(_, tile)| tile.is_ascii_digit());
        starts.extend(robots.map(|(x, id)| (id, [x, y])));
    }
    starts.sort();
    let piles = orders.iter().enumerate().map(|(id, ([x, y], [to_x, to_y], weight))| {
        format!("(({x},{y}),[Mk {{uid={id}, dest=({to_x},{to_y}), weight={weight}}}])")
    });
    Config {
        map: MapKind::Custom,
        rows: rows.iter().map(|row| row.replace(|tile: char| tile.is_ascii_digit(), ".")).collect(),
        starts: starts.into_iter().map(|(_, start)| start).collect(),
        packages: format!("[{}]", Vec::from_iter(piles).join(",")),
        ..Config::default()
    }
}

/// Says its lines in turn, and then repeats the last.
struct Script(Vec<String>);

impl Bot<Courier> for Script {
    fn act(&mut self, obs: &Obs, _: &mut Notebook) -> Action {
        Action::from_line(&self.0[(obs.turn as usize).min(self.0.len() - 1)]).unwrap()
    }
}

struct Table {
    game: Courier,
    bots: Vec<Box<dyn Bot<Courier>>>,
    /// These are the first robot's.
    said: Vec<Action>,
    trail: Vec<Square>,
    notebook: Notebook,
    report: Report,
}

impl Table {
    /// A player is a house bot with any parameters, as in `radical close=0`, or a script, as in `1 Move N; 1 Drop`.
    fn new(config: &Config, players: &[&str]) -> Self {
        Self::seeded(config, players, Seed(1))
    }

    fn seeded(config: &Config, players: &[&str], seed: Seed) -> Self {
        let game = Courier::new(config, &Vec::from_iter(0..players.len()), seed).unwrap();
        let bot = |(seat, player): (usize, &&str)| -> Box<dyn Bot<Courier>> {
            let name = player.split(' ').next();
            let Some(house) = super::house().into_iter().find(|house| Some(house.name) == name) else {
                return Box::new(Script(player.split(';').map(String::from).collect()));
            };
            let settings = player.split(' ').filter_map(|word| word.split_once('='));
            let params = settings.map(|(key, value)| (key.into(), value.parse().unwrap())).collect();
            (house.new)(&Start { seat, seed: seed.for_seat(seat), brief: game.brief(seat), params })
        };
        let (bots, notebook) = (players.iter().enumerate().map(bot).collect(), Notebook::new(Keep::Notes));
        Self { game, bots, said: Vec::new(), trail: Vec::new(), notebook, report: Report::default() }
    }

    /// Plays until the game ends, or for this many turns.
    fn play(mut self, turns: usize) -> Self {
        for _ in 0..turns {
            if self.is_over() {
                break;
            }
            let mut inputs = vec![Input::Idle; self.bots.len()];
            for seat in self.game.to_act().iter() {
                let (obs, mut unread) = (self.obs(seat), Notebook::default());
                self.notebook.turn_to(obs.turn);
                let action =
                    self.bots[seat].act(&obs, if seat == 0 { &mut self.notebook } else { &mut unread });
                if seat == 0 {
                    self.said.push(action.clone());
                    self.trail.push(obs.at);
                }
                inputs[seat] = Input::Act { action, work: 0 };
            }
            self.game.step(&inputs, &mut self.report);
        }
        self
    }

    #[track_caller]
    fn finish(self, most_turns: usize) -> Self {
        let table = self.play(most_turns);
        assert!(table.is_over(), "it is still going after {most_turns} turns");
        table
    }

    fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    fn obs(&self, seat: usize) -> Obs {
        let mut obs = Obs::default();
        self.game.observe(seat, &mut obs);
        obs
    }

    fn score(&self) -> u64 {
        self.game.world.robots[0].score
    }

    fn last(&self) -> String {
        self.said.last().unwrap().to_string()
    }

    fn carried(&self) -> Vec<u32> {
        let mut ids = Vec::from_iter(self.obs(0).carrying.iter().map(|package| package.id));
        ids.sort();
        ids
    }
}

/// What the first player says on a turn, counted from 1.
fn says(config: &Config, players: &[&str], turn: usize) -> String {
    Table::new(config, players).play(turn).last()
}
