//! What happened in a match, read from its events. It needs no engine.

use std::collections::BTreeMap;

use botyard_core::{Seat, Team};
use serde::{Deserialize, Serialize};

use super::limits::MAX_MOMENTS;
use super::{BeatRecord, Replay, ReplayError};

#[derive(Debug, Default, Serialize)]
pub struct Story {
    pub blows: Vec<Blows>,
    pub deliveries: Vec<Deliveries>,
    pub moments: Vec<Moment>,
}

/// All that one bot did to another, or to its own side.
#[derive(Debug, Default, Serialize)]
pub struct Blows {
    /// `None` is the arena itself.
    pub by: Option<Team>,
    pub to: Team,
    pub hits: u64,
    /// The hits that a shield took.
    pub absorbed: u64,
    pub damage: f64,
    pub pushes: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct Deliveries {
    pub by: Team,
    pub packages: u64,
    pub weight: u64,
}

/// A death, or the end of a round. With a seat, the text follows that seat's name.
#[derive(Debug, Serialize)]
pub struct Moment {
    pub step: u32,
    pub seat: Option<Seat>,
    pub text: String,
    /// Who caused a death, if another seat did.
    pub by: Option<Seat>,
}

#[derive(Deserialize)]
struct Seen {
    seat: Option<Seat>,
    #[serde(flatten)]
    event: Event,
}

/// The part of [`botyard_core::scene::Event`] that a story tells.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Event {
    Hit {
        target: Seat,
        damage: f64,
        absorbed: bool,
    },
    Push {
        target: Seat,
    },
    Cargo {
        handling: String,
        count: u64,
        weight: u64,
    },
    Destroyed {
        target: Seat,
    },
    Banner {
        text: String,
    },
    Caption {
        text: String,
    },
    #[serde(other)]
    Scenery,
}

impl Replay {
    pub fn story(&self) -> Result<Story, ReplayError> {
        let teams = self.header.seats.iter().map(|seat| seat.team).collect();
        let mut teller = Teller { teams, ..Teller::default() };
        for block in self.blocks() {
            let (first_step, block) = block?;
            for (step, record) in (first_step..).zip(block.steps) {
                record.beats.iter().try_for_each(|beat| teller.hear(step, beat))?;
            }
        }
        Ok(Story {
            blows: teller.blows.into_values().collect(),
            deliveries: teller.deliveries.into_values().collect(),
            moments: teller.moments,
        })
    }
}

#[derive(Default)]
struct Teller {
    teams: Vec<Team>,
    blows: BTreeMap<(Option<Team>, Team), Blows>,
    deliveries: BTreeMap<Team, Deliveries>,
    moments: Vec<Moment>,
    /// Who hit each seat last, and when.
    last_blows: BTreeMap<Seat, (u32, Option<Seat>)>,
}

impl Teller {
    fn hear(&mut self, step: u32, beat: &BeatRecord) -> Result<(), ReplayError> {
        let mut events = beat.events.iter().map(|event| serde_json::from_str::<Seen>(event.get())).peekable();
        while let Some(seen) = events.next() {
            let Seen { seat, event } = seen.map_err(|error| ReplayError::Damaged(error.to_string()))?;
            let by = seat.map(|seat| self.team(seat)).transpose()?;
            match event {
                Event::Hit { target, damage, absorbed } => {
                    let blows = self.blows(by, target)?;
                    blows.hits += 1;
                    blows.absorbed += u64::from(absorbed);
                    blows.damage += if absorbed { 0.0 } else { damage };
                    self.last_blows.insert(target, (step, seat));
                }
                Event::Push { target } => self.blows(by, target)?.pushes += 1,
                Event::Cargo { handling, count, weight } if handling == "delivered" => {
                    let Some(by) = by else { continue };
                    let total = self.deliveries.entry(by).or_insert(Deliveries { by, ..Default::default() });
                    total.packages = total.packages.saturating_add(count);
                    total.weight = total.weight.saturating_add(weight);
                }
                Event::Destroyed { target } => {
                    self.team(target)?;
                    let text = match events.peek() {
                        Some(Ok(Seen { seat, event: Event::Caption { text } })) if *seat == Some(target) => {
                            text
                        }
                        _ => "is destroyed",
                    };
                    let struck_by = self.last_blows.get(&target).filter(|(when, _)| *when == step);
                    let culprits = [seat, struck_by.and_then(|&(_, by)| by)];
                    let by = culprits.into_iter().flatten().find(|&by| by != target);
                    self.moments.push(Moment { step, seat: Some(target), text: text.into(), by });
                }
                Event::Banner { text } => self.moments.push(Moment { step, seat, text, by: None }),
                Event::Cargo { .. } | Event::Caption { .. } | Event::Scenery => {}
            }
            if self.moments.len() > MAX_MOMENTS {
                return Err(ReplayError::Damaged(format!(
                    "it has over {MAX_MOMENTS} deaths and ends of rounds"
                )));
            }
        }
        Ok(())
    }

    fn blows(&mut self, by: Option<Team>, target: Seat) -> Result<&mut Blows, ReplayError> {
        let to = self.team(target)?;
        Ok(self.blows.entry((by, to)).or_insert(Blows { by, to, ..Blows::default() }))
    }

    fn team(&self, seat: Seat) -> Result<Team, ReplayError> {
        let stranger = || ReplayError::Damaged("an event speaks of a seat that it does not have".into());
        self.teams.get(seat).copied().ok_or_else(stranger)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::replay::opaque;

    #[test]
    fn a_story_of_countless_moments_is_refused() {
        let events = vec![opaque(&json!({ "kind": "banner", "text": "" })); MAX_MOMENTS];
        let (mut teller, beat) =
            (Teller::default(), BeatRecord { seconds: 1.0, events, set: Vec::new(), remove: Vec::new() });
        teller.hear(0, &beat).unwrap();
        assert!(
            teller.hear(1, &beat).unwrap_err().to_string().ends_with("over 100000 deaths and ends of rounds")
        );
    }
}
