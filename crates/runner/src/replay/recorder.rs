use std::collections::BTreeMap;

use botyard_core::scene::{Event, Item, Scene};
use botyard_core::{Beat, FaultKind, Game, Input, Page, Report, Seat, Team};
use serde::Serialize;
use serde_json::Value;

use super::container::{Kind, Section};
use super::records::{Opaque, opaque};
use super::{
    BeatRecord, Block, Header, InputRecord, Mark, MarkKind, Opening, Replay, SeatRecord, StepRecord,
};
use crate::MatchResult;
use crate::referee::Referee;

/// Seeking decodes one block, so these bound its cost.
const BLOCK_STEPS: usize = 256;
const BLOCK_BYTES: usize = 4 << 20;

/// Builds a replay as the match goes, holding at most one block uncompressed.
pub(crate) struct Recorder {
    title: &'static str,
    config: Value,
    openings: Vec<Opening>,
    timeline: Timeline,
    scene: Scene,
    open: OpenBlock,
    blocks: Vec<Section>,
}

struct OpenBlock {
    first_step: u32,
    block: Block<Opaque>,
    bytes: usize,
}

impl OpenBlock {
    fn at(first_step: u32, scene: &Scene) -> Self {
        Self { first_step, block: Block { keyframe: opaque(&scene.items), steps: Vec::new() }, bytes: 0 }
    }

    fn is_full(&self) -> bool {
        self.block.steps.len() >= BLOCK_STEPS || self.bytes >= BLOCK_BYTES
    }

    fn pack(&self) -> Section {
        Section::pack(Kind::Block, self.first_step, &self.block)
    }
}

impl Recorder {
    pub fn new<G: Game>(config: &G::Config) -> Self {
        Self {
            title: G::INFO.title,
            config: serde_json::to_value(config).expect("a config is plain data"),
            openings: Vec::new(),
            timeline: Timeline::default(),
            scene: Scene::default(),
            open: OpenBlock::at(0, &Scene::default()),
            blocks: Vec::new(),
        }
    }

    pub fn opening(
        &mut self,
        seat: Seat,
        setup: Option<&impl Serialize>,
        fault: Option<FaultKind>,
        report: &Report,
    ) {
        let corrections: Vec<_> =
            report.corrections.iter().map(|correction| correction.cause.clone()).collect();
        if fault.is_some() {
            self.timeline.mark(0, MarkKind::Fault, seat);
        }
        if !corrections.is_empty() {
            self.timeline.mark(0, MarkKind::Correction, seat);
        }
        if setup.is_some() || fault.is_some() || !corrections.is_empty() {
            self.openings.push(Opening { seat, setup: setup.map(opaque), fault, corrections });
        }
    }

    /// Takes the first picture, once every seat is equipped.
    pub fn begin(&mut self, game: &impl Game) {
        self.scene = Scene::of(game);
        self.open = OpenBlock::at(0, &self.scene);
    }

    pub fn step<G: Game>(&mut self, step: u32, inputs: &[Input<G::Action>], referee: &mut Referee<G>) {
        if self.open.is_full() {
            self.blocks.push(self.open.pack());
            self.open = OpenBlock::at(step, &self.scene);
        }
        let film = referee.report.film.as_mut().expect("a recorded match is filmed");
        film.beat(G::INFO.step_seconds, &referee.game);
        let beats = film.beats.drain(..).map(|beat| self.beat(step, beat)).collect();
        let inputs =
            inputs.iter().enumerate().filter_map(|(seat, input)| self.input(step, seat, input)).collect();
        let corrections = referee.report.corrections.clone();
        for correction in &corrections {
            self.timeline.mark(step, MarkKind::Correction, correction.seat);
        }
        let record = opaque(&StepRecord { inputs, corrections, check: referee.check(), beats });
        self.open.bytes += record.get().len();
        self.open.block.steps.push(record);
    }

    pub fn finish(
        mut self,
        result: &MatchResult,
        teams: &[Team],
        notes: impl Iterator<Item = Vec<Page>>,
    ) -> Replay {
        self.blocks.push(self.open.pack());
        let mut result = result.clone();
        for first in result.bots.iter_mut().filter_map(|bot| bot.first_fault.as_mut()) {
            first.detail = None;
        }
        let header = Header {
            game: result.game.clone(),
            title: self.title.into(),
            rules: result.rules,
            seed: result.seed,
            config: self.config,
            seats: teams
                .iter()
                .map(|&team| SeatRecord { name: result.bots[team].name.clone(), team })
                .collect(),
            openings: self.openings,
            result,
            marks: self.timeline.marks,
        };
        let notes = (0..).zip(notes).filter(|(_, pages)| !pages.is_empty());
        let notes = notes.map(|(seat, pages)| Section::pack(Kind::Notes, seat, &pages)).collect();
        Replay { header, blocks: self.blocks, notes }
    }

    fn input(&mut self, step: u32, seat: Seat, input: &Input<impl Serialize>) -> Option<InputRecord> {
        match input {
            Input::Idle => None,
            Input::Act { action, work } => {
                Some(InputRecord { seat, action: Some(opaque(action)), work: *work, fault: None })
            }
            Input::Failed(kind) => {
                self.timeline.mark(step, MarkKind::Fault, seat);
                Some(InputRecord { seat, action: None, work: 0, fault: Some(*kind) })
            }
        }
    }

    fn beat(&mut self, step: u32, Beat { seconds, events, scene }: Beat) -> BeatRecord {
        for event in &events {
            match event.what {
                Event::Hit { target, .. } => self.timeline.mark(step, MarkKind::Hit, target),
                Event::Destroyed { target } => self.timeline.mark(step, MarkKind::Destroyed, target),
                _ => {}
            }
        }
        let before = std::mem::replace(&mut self.scene, scene);
        let changed = self.scene.items.iter().filter(|&item| find(&before, item.id) != Some(item));
        let gone = before.items.iter().map(|item| item.id).filter(|&id| find(&self.scene, id).is_none());
        BeatRecord {
            seconds,
            events: events.iter().map(opaque).collect(),
            set: changed.map(opaque).collect(),
            remove: gone.collect(),
        }
    }
}

fn find(scene: &Scene, id: u32) -> Option<&Item> {
    scene.items.binary_search_by_key(&id, |item| item.id).ok().map(|index| &scene.items[index])
}

#[derive(Default)]
struct Timeline {
    marks: Vec<Mark>,
    latest: BTreeMap<(Seat, MarkKind), u32>,
}

impl Timeline {
    /// A dead bot fails at every step, so an unbroken run gets one mark.
    fn mark(&mut self, step: u32, kind: MarkKind, seat: Seat) {
        let latest = self.latest.insert((seat, kind), step);
        let is_trouble = matches!(kind, MarkKind::Fault | MarkKind::Correction);
        if latest.is_none_or(|latest| step - latest > u32::from(is_trouble)) {
            self.marks.push(Mark { step, kind, seat });
        }
    }
}
