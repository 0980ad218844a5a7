use std::collections::BTreeMap;

use botyard_core::scene::Scene;
use botyard_core::{FaultKind, Game, Input, Page, Report, Seat, Team};
use serde::Serialize;
use serde_json::Value;

use super::camera::OnMark;
use super::container::{Kind, Section};
use super::records::{Opaque, opaque};
use super::{Block, Camera, Header, Mark, MarkKind, Opening, Replay, SeatRecord, StepRecord};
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
    backdrop: Vec<Opaque>,
    minutes: Option<Opaque>,
    camera: Camera,
    open: OpenBlock,
    blocks: Vec<Section>,
}

struct OpenBlock {
    first_step: u32,
    block: Block<Opaque>,
    bytes: usize,
}

impl OpenBlock {
    fn at(first_step: u32, camera: &Camera) -> Self {
        Self { first_step, block: Block { keyframe: camera.keyframe(), steps: Vec::new() }, bytes: 0 }
    }

    /// A large keyframe waits for as many bytes of steps, so that a step costs no more in a crowded scene.
    fn is_full(&self) -> bool {
        let is_worth_a_keyframe = self.bytes >= self.block.keyframe.get().len();
        (self.block.steps.len() >= BLOCK_STEPS && is_worth_a_keyframe) || self.bytes >= BLOCK_BYTES
    }

    fn pack(&self) -> Section {
        Section::pack(Kind::Block, self.first_step, &self.block)
    }
}

impl Recorder {
    pub fn new<G: Game>(config: &G::Config) -> Self {
        Self::titled(G::INFO.title, serde_json::to_value(config).expect("a config is plain data"))
    }

    pub fn titled(title: &'static str, config: Value) -> Self {
        Self {
            title,
            config,
            openings: Vec::new(),
            timeline: Timeline::default(),
            backdrop: Vec::new(),
            minutes: None,
            camera: Camera::default(),
            open: OpenBlock::at(0, &Camera::default()),
            blocks: Vec::new(),
        }
    }

    pub fn opening(
        &mut self,
        seat: Seat,
        setup: Option<&impl Serialize>,
        work: u64,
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
        if setup.is_some() || work > 0 || fault.is_some() || !corrections.is_empty() {
            self.openings.push(Opening { seat, setup: setup.map(opaque), work, fault, corrections });
        }
    }

    /// Takes the first picture, once every seat is equipped.
    pub fn begin<G: Game>(&mut self, referee: &mut Referee<G>) {
        let backdrop = Scene::drawn_by(|scene| referee.game.backdrop(scene));
        self.begin_with(&backdrop, Camera::on(referee), referee.game.minutes());
    }

    pub fn begin_with(&mut self, backdrop: &Scene, camera: Camera, minutes: Option<Opaque>) {
        self.backdrop = backdrop.items.iter().map(opaque).collect();
        (self.camera, self.minutes) = (camera, minutes);
        self.open = OpenBlock::at(0, &self.camera);
    }

    pub fn step<G: Game>(&mut self, step: u32, inputs: &[Input<G::Action>], referee: &mut Referee<G>) {
        let minutes = referee.game.minutes();
        self.add(step, |camera, mark| StepRecord { minutes, ..camera.shoot(inputs, referee, mark) });
    }

    pub fn add(&mut self, step: u32, shoot: impl FnOnce(&mut Camera, OnMark) -> StepRecord) {
        if self.open.is_full() {
            self.blocks.push(self.open.pack());
            self.open = OpenBlock::at(step, &self.camera);
        }
        let record = opaque(&shoot(&mut self.camera, &mut |kind, seat| self.timeline.mark(step, kind, seat)));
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
        let result = result.clone().without_details();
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
            backdrop: self.backdrop,
            openings: self.openings,
            result,
            marks: self.timeline.marks,
            minutes: self.minutes,
        };
        let notes = (0..).zip(notes).filter(|(_, pages)| !pages.is_empty());
        let notes = notes.map(|(seat, pages)| Section::pack(Kind::Notes, seat, &pages)).collect();
        Replay { header, blocks: self.blocks, notes }
    }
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
