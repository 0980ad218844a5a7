//! A tick, phase by phase.

use std::ops::RangeInclusive;
use std::sync::Arc;

use botyard_core::cache::prefetch;
use botyard_core::math::wrap;
use botyard_core::scene::Scene;
use botyard_core::{
    Digest, Game, Info, Input, Limits, NoSetup, Outcome, Report, Seat, SeatSet, Seed, SetupError, Team,
};

use crate::ground::Ground;
use crate::gun::{Shell, Shot};
use crate::rover::{Mishap, Rover};
use crate::scanner::Sweep;
use crate::{Action, Brief, Config, Message, Obs, draw, maps, view};

#[derive(Clone, Debug)]
pub struct Assembler {
    pub(crate) config: Arc<Config>,
    pub(crate) ground: Arc<Ground>,
    /// Without the start letters, which would tell a bot where the others are.
    pub(crate) map: Arc<Vec<String>>,
    pub(crate) rovers: Vec<Rover>,
    pub(crate) shells: Vec<Shell>,
    pub(crate) tick: u32,
    pub(crate) alive: SeatSet,
    /// The seats that scanned in the latest tick.
    pub(crate) scanning: SeatSet,
    /// Indexed by team.
    pub(crate) members: Vec<SeatSet>,
    shells_fired: u32,
}

impl Game for Assembler {
    const INFO: Info = Info {
        id: "assembler",
        title: "Assembler arena",
        summary: "Teams of rovers, programmed in assembler, hunt each other by scanner and radio",
        rules: 1,
        teams: 2..=4,
        team_size: 1..=8,
        step_seconds: 0.02,
        limits: Limits { turn_work: 20_000_000, ..Limits::USUAL },
    };
    type Config = Config;
    type Brief = Brief;
    type Setup = NoSetup;
    type Obs = Obs;
    type Action = Action;

    fn new(config: &Config, teams: &[Team], seed: Seed) -> Result<Self, SetupError> {
        let rows = maps::rows(config, seed)?;
        let mut members = vec![SeatSet::NONE; teams.iter().max().map_or(0, |last| last + 1)];
        let mut rovers = Vec::new();
        for (&team, start) in teams.iter().zip(maps::starts(&rows, teams, config, seed)?) {
            let id = members[team].iter().count();
            members[team] = members[team].with(rovers.len());
            rovers.push(Rover::new(team, id, start, config));
        }
        Ok(Self {
            config: Config { tiles: Vec::new(), ..config.clone() }.into(),
            ground: Ground::new(&rows, config.tile_size()).into(),
            map: Vec::from_iter(rows.iter().map(|row| row.replace(['A', 'B', 'C', 'D'], "."))).into(),
            alive: (0..rovers.len()).collect(),
            rovers,
            shells: Vec::new(),
            tick: 0,
            scanning: SeatSet::NONE,
            members,
            shells_fired: 0,
        })
    }

    fn brief(&self, seat: Seat) -> Brief {
        Brief {
            id: self.rovers[seat].id,
            team_size: self.team_of(seat).iter().count(),
            teams: self.members.len(),
            rules: self.config.clone(),
            map: self.map.clone(),
        }
    }

    #[inline]
    fn to_act(&self) -> SeatSet {
        self.alive.iter().filter(|&seat| self.rovers[seat].wakes_at <= self.tick).collect()
    }

    fn is_out(&self, seat: Seat) -> bool {
        !self.alive.contains(seat)
    }

    #[inline]
    fn observe(&self, seat: Seat, obs: &mut Obs) {
        view::observe(self, seat, obs);
    }

    #[inline]
    fn is_finite(action: &Action) -> bool {
        action.is_finite()
    }

    fn step(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        let asked = self.to_act();
        asked.iter().for_each(|seat| self.rovers[seat].inbox.clear());
        self.scanning = SeatSet::NONE;
        for seat in asked.iter() {
            if let Input::Act { action, .. } = &inputs[seat] {
                self.take_orders(seat, action, report);
            }
        }
        self.tick += 1;
        let fallen = self.drive(report);
        self.burst_shells(report);
        self.remove_the_dead(fallen, report);
        self.scan();
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let teams_left = self.members.iter().filter(|team| !team.within(self.alive).is_empty()).count();
        let is_late = self.time() >= i64::from(self.config.time_limit_s) * 1000;
        (teams_left < 2 || is_late).then(|| self.ranking(teams_left >= 2))
    }

    #[inline]
    fn digest(&self, digest: &mut Digest) {
        digest.int(u64::from(self.tick) << 32 | u64::from(self.shells_fired));
        for rover in self.alive.iter().map(|seat| &self.rovers[seat]) {
            let Rover { position, speed, direction, damage, last_shot, last_scan, .. } = *rover;
            digest.floats(&[position.x, position.y, speed, direction, damage, last_scan.distance]);
            digest.floats(&[last_shot.direction, last_shot.range]);
            for &value in rover.inbox.channels().iter().flatten() {
                digest.floats(&[value.into()]);
            }
        }
    }

    #[inline]
    fn prefetch(&self) {
        prefetch(&*self.config);
        prefetch(&self.rovers[..]);
        prefetch(&self.shells[..]);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::scene(self, scene);
    }

    fn backdrop(&self, scene: &mut Scene) {
        draw::backdrop(self, scene);
    }
}

impl Assembler {
    /// In milliseconds.
    pub(crate) fn time(&self) -> i64 {
        i64::from(self.tick) * i64::from(self.config.tick_ms)
    }

    pub(crate) fn team_of(&self, seat: Seat) -> SeatSet {
        self.members[self.rovers[seat].team]
    }

    fn take_orders(&mut self, seat: Seat, action: &Action, report: &mut Report) {
        let (time, config, rover) = (self.time(), &*self.config, &mut self.rovers[seat]);
        let mut limit = |what: &str, asked: f32, allowed: RangeInclusive<f64>| {
            let given = f64::from(asked).clamp(*allowed.start(), *allowed.end());
            if given as f32 != asked {
                report.correct(seat, format!("{what} {asked:?} was limited to {given}"));
            }
            given
        };
        if let Some(heading) = action.drive {
            rover.wanted_direction = wrap(heading.into());
        }
        if let Some(speed) = action.speed {
            rover.wanted_speed = limit("speed", speed, config.min_speed..=config.max_speed);
        }
        if let Some(fire) = action.fire.filter(|_| rover.reload(time, config) == 0) {
            let range = limit("range", fire.range, config.min_range..=config.max_range);
            let shot = Shot { time, direction: wrap(fire.direction.into()), range };
            rover.last_shot = shot;
            self.shells.push(Shell { number: self.shells_fired, owner: seat, shot, origin: rover.position });
            self.shells_fired += 1;
        }
        if let Some(scan) = action.scan {
            let width = limit("scan width", scan.width, 0.0..=config.scan_max_width);
            rover.last_scan = Sweep { direction: wrap(scan.direction.into()), width, distance: 0.0 };
            self.scanning = self.scanning.with(seat);
        }
        rover.wakes_at = (self.tick + 1).saturating_add(action.sleep);
        if !action.send.is_empty() {
            self.broadcast(seat, &action.send, report);
        }
    }

    fn broadcast(&mut self, seat: Seat, messages: &[Message], report: &mut Report) {
        let Config { radio_channels, radio_message_values, radio_messages_per_tick, .. } = *self.config;
        if messages.len() > radio_messages_per_tick {
            report.correct(seat, format!("only the first {radio_messages_per_tick} messages were sent"));
        }
        let hearers = self.team_of(seat).within(self.alive).without(SeatSet::only(seat));
        let mut used = 0u32;
        for &Message { channel, ref values } in messages.iter().take(radio_messages_per_tick) {
            if channel >= radio_channels {
                report.correct(seat, format!("there is no channel {channel}, so a message was dropped"));
                continue;
            }
            if values.len() > radio_message_values {
                report.correct(seat, format!("a message was cut to {radio_message_values} values"));
            }
            let values = &values[..values.len().min(radio_message_values)];
            hearers.iter().for_each(|hearer| self.rovers[hearer].inbox.hear(channel, values));
            used |= 1 << channel;
        }
        for channel in (0..radio_channels).filter(|channel| used >> channel & 1 == 1) {
            draw::radio(self, seat, channel, hearers, report);
        }
    }

    /// Gives the seats that fell into a hole.
    fn drive(&mut self, report: &mut Report) -> SeatSet {
        let mut fallen = SeatSet::NONE;
        for seat in self.alive.iter() {
            match self.rovers[seat].drive(&self.config, &self.ground) {
                Some(Mishap::Wall { damage }) => draw::crash(self, seat, damage, report),
                Some(Mishap::Hole) => fallen = fallen.with(seat),
                None => {}
            }
        }
        fallen
    }

    fn burst_shells(&mut self, report: &mut Report) {
        let (time, config) = (self.time(), &*self.config);
        for shell in self.shells.extract_if(.., |shell| shell.has_arrived(time, config)) {
            let centre = shell.position(time, config);
            let mut known_to = self.members[self.rovers[shell.owner].team];
            for seat in self.alive.iter() {
                let damage = config.blast.damage_at((self.rovers[seat].position - centre).length());
                if damage > 0.0 {
                    self.rovers[seat].damage += damage;
                    if self.rovers[seat].team != self.rovers[shell.owner].team {
                        self.rovers[shell.owner].dealt += damage;
                    }
                    let felt_by = self.members[self.rovers[seat].team];
                    known_to = felt_by.iter().fold(known_to, SeatSet::with);
                    draw::hit(shell.owner, seat, damage, felt_by, report);
                }
            }
            draw::blast(shell.owner, centre, config, known_to, report);
        }
    }

    fn remove_the_dead(&mut self, fallen: SeatSet, report: &mut Report) {
        for seat in self.alive.iter() {
            let rover = &mut self.rovers[seat];
            if fallen.contains(seat) || rover.damage > self.config.max_damage {
                rover.damage = rover.damage.max(self.config.max_damage);
                (rover.died_at, rover.speed) = (Some(self.tick), 0.0);
                self.alive = self.alive.without(SeatSet::only(seat));
                draw::death(self, seat, fallen.contains(seat), report);
            }
        }
    }

    fn scan(&mut self) {
        self.scanning = self.scanning.within(self.alive);
        for seat in self.scanning.iter() {
            let Rover { position, last_scan, .. } = self.rovers[seat];
            let others = self.alive.without(SeatSet::only(seat)).iter();
            let offsets = others.map(|other| self.rovers[other].position - position);
            self.rovers[seat].last_scan.distance = last_scan.nearest(offsets, &self.config);
        }
    }

    /// By survivors, then by their least damage. Teams with none rank by how long they lasted.
    #[cold]
    fn ranking(&self, by_limit: bool) -> Outcome {
        let standing = |team: &SeatSet| {
            let survivors = team.within(self.alive);
            let count = survivors.iter().count();
            let damage: f64 = survivors.iter().map(|seat| self.rovers[seat].damage).sum();
            let lasted = team.iter().map(|seat| self.rovers[seat].died_at.unwrap_or(u32::MAX)).max();
            ((count, -damage, lasted), count as i64)
        };
        Outcome::ranked(&Vec::from_iter(self.members.iter().map(standing)), by_limit)
    }
}
