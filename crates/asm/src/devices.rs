//! The instructions that the host carries out: the rover's controls, the radio, and the higher mathematics.

use std::sync::Arc;

use botyard_assembler::{Action, Assembler, Config, Fire, Ground, Inbox, Message, Obs, Scan};
use botyard_core::math::{libm, sin_cos, wrap};
use botyard_core::{Rng, Start};

use crate::isa::{Error, Op};

pub struct Devices {
    /// What the program sees. Its own orders show here at once, before the game has heard them.
    pub view: Obs,
    /// This tick's orders.
    pub action: Action,
    pub printed: Vec<f32>,
    rules: Arc<Config>,
    ground: Ground,
    rng: Rng,
    inbox: Inbox,
    /// A bit for each channel.
    listening: u32,
    draft: Option<Message>,
}

impl Devices {
    pub fn new(start: &Start<Assembler>) -> Self {
        let rules = start.brief.rules.clone();
        Self {
            view: Obs::default(),
            action: Action::default(),
            printed: Vec::new(),
            ground: Ground::new(&start.brief.map, rules.tile_size()),
            rng: start.seed.stream("rand", 0),
            inbox: Inbox::new(&rules),
            listening: 0,
            draft: None,
            rules,
        }
    }

    #[inline]
    pub fn sense(&mut self, obs: &Obs) {
        self.view = Obs { radio: Vec::new(), ..*obs };
        self.printed.clear();
        for (channel, values) in obs.radio.iter().enumerate() {
            if !values.is_empty() && self.listening >> channel & 1 == 1 {
                self.inbox.hear(channel, values);
            }
        }
    }

    /// Whether the instruction changes `view`.
    pub fn is_felt(op: Op) -> bool {
        matches!(op, Op::Drive | Op::Speed | Op::Fire)
    }

    /// `a` and `b` are the operands that are read. Gives the destination's new value, if there is one.
    #[inline]
    pub fn carry_out(&mut self, op: Op, a: f32, b: f32) -> Result<f32, Error> {
        let (x, y) = (f64::from(a), f64::from(b));
        Ok(match op {
            Op::Exp => libm::expf(a),
            Op::Log => libm::logf(a),
            Op::Pow => libm::powf(a, b),
            Op::Sin => sin_cos(x).0 as f32,
            Op::Cos => sin_cos(x).1 as f32,
            Op::Tan => (sin_cos(x).0 / sin_cos(x).1) as f32,
            Op::Asin => libm::asin(x).to_degrees() as f32,
            Op::Acos => libm::acos(x).to_degrees() as f32,
            Op::Atan => libm::atan(x).to_degrees() as f32,
            Op::Atan2 => libm::atan2(x, y).to_degrees() as f32,
            Op::Rand => (self.rng.bits() >> 40) as f32 / (1 << 24) as f32,
            Op::Tile => {
                let square = [a, b].map(|value| if value >= 0.0 { value as i32 } else { -1 });
                (self.ground.tile(square) as u8).into()
            }
            Op::Count => self.inbox.channels()[self.channel(a)?].len() as f32,
            Op::Read => self.inbox.read(self.channel(a)?).ok_or(Error::NothingToRead)?,
            Op::Print => {
                self.printed.push(a);
                0.0
            }
            _ if !(a.is_finite() && b.is_finite()) => return Err(Error::NotFinite),
            Op::Open | Op::Write | Op::Close | Op::Listen => self.radio(op, a).map(|()| 0.0)?,
            _ => {
                self.order(op, a, b);
                0.0
            }
        })
    }

    /// Values go to the game as they are, so that it reports any that it has to limit.
    fn order(&mut self, op: Op, a: f32, b: f32) {
        let (rules, view, action) = (&*self.rules, &mut self.view, &mut self.action);
        let within = |value: f32, low: f64, high: f64| f64::from(value).clamp(low, high) as f32;
        match op {
            Op::Drive => (action.drive, view.wanted_direction) = (Some(a), Obs::angle(wrap(a.into()))),
            Op::Speed => {
                (action.speed, view.wanted_speed) = (Some(a), within(a, rules.min_speed, rules.max_speed))
            }
            Op::Fire if view.reload > 0 => {}
            Op::Fire => {
                action.fire = Some(Fire { direction: a, range: b });
                (view.reload, view.fire_time) = (rules.reload_ms.into(), view.time);
                view.fire_direction = Obs::angle(wrap(a.into()));
                view.fire_range = within(b, rules.min_range, rules.max_range);
            }
            Op::Scan => action.scan = Some(Scan { direction: a, width: b }),
            _ => unreachable!("`{}` is no order", op.spec().mnemonic),
        }
    }

    fn radio(&mut self, op: Op, value: f32) -> Result<(), Error> {
        match (op, &mut self.draft) {
            (Op::Listen, _) => self.listening |= 1 << self.channel(value)?,
            (Op::Open, None) => {
                self.draft = Some(Message { channel: self.channel(value)?, values: Vec::new() })
            }
            (Op::Open, Some(_)) => return Err(Error::AlreadyOpen),
            (_, None) => return Err(Error::NotOpen),
            (Op::Write, Some(draft)) if draft.values.len() < self.rules.radio_message_values => {
                draft.values.push(value)
            }
            (Op::Write, _) => return Err(Error::MessageFull),
            _ if self.action.send.len() == self.rules.radio_messages_per_tick => {
                return Err(Error::TooManyMessages);
            }
            _ => self.action.send.extend(self.draft.take()),
        }
        Ok(())
    }

    fn channel(&self, value: f32) -> Result<usize, Error> {
        let exists = (0.0..self.rules.radio_channels as f32).contains(&value);
        exists.then_some(value as usize).ok_or(Error::BadChannel)
    }
}
