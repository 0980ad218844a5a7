//! A seat's view as numbers, and numbers as an action, for learning.

use serde::{Deserialize, Serialize};

use crate::{Game, Seat};

/// Features and actions are made from observations only, so they cannot leak hidden state.
pub trait Encode: Game {
    const FEATURES: usize;
    const CONTROLS: &'static [Control];
    const REWARD_PARTS: &'static [RewardPart];
    /// How many numbers a continuous action has.
    const WIDTH: usize = Control::total_width(Self::CONTROLS);

    /// One for each feature, in order.
    fn feature_names() -> Vec<String>;

    /// Writes `FEATURES` numbers, each from -1 to 1.
    fn features(obs: &Self::Obs, features: &mut [f32]);

    /// Reads `WIDTH` numbers from -1 to 1, all of which give an action that is not a fault.
    fn action(obs: &Self::Obs, controls: &[f32]) -> Self::Action;

    /// Writes what the seat gained between two of its observations, one number for each of `REWARD_PARTS`. A loss
    /// is negative.
    fn reward(before: &Self::Obs, after: &Self::Obs, parts: &mut [f32]);

    /// For a part of the reward that a seat is not told of: its index, and its total so far.
    #[inline]
    fn untold_reward(&self, _seat: Seat) -> Option<(usize, f32)> {
        None
    }
}

/// A part of an action. In a discrete action each is one whole number.
#[derive(Clone, Copy, Debug)]
pub enum Control {
    /// One number. A discrete action picks among `levels` values, evenly spaced from -1 to 1.
    Axis { name: &'static str, levels: usize },
    /// One number for each option, of which the greatest wins.
    Choice { name: &'static str, options: &'static [&'static str] },
}

#[derive(Clone, Copy, Debug)]
pub struct RewardPart {
    pub name: &'static str,
    /// What it counts for unless the user says otherwise.
    pub weight: f32,
}

impl RewardPart {
    pub const fn new(name: &'static str, weight: f32) -> Self {
        Self { name, weight }
    }
}

impl Control {
    const MOST_NUMBERS: usize = 32;

    pub const fn axis(name: &'static str, levels: usize) -> Self {
        assert!(levels >= 2);
        Self::Axis { name, levels }
    }

    /// On when positive.
    pub const fn switch(name: &'static str) -> Self {
        Self::axis(name, 2)
    }

    pub const fn name(self) -> &'static str {
        let (Self::Axis { name, .. } | Self::Choice { name, .. }) = self;
        name
    }

    /// How many values it has in a discrete action.
    pub const fn count(self) -> usize {
        match self {
            Self::Axis { levels, .. } => levels,
            Self::Choice { options, .. } => options.len(),
        }
    }

    const fn total_width(mut controls: &[Self]) -> usize {
        let mut width = 0;
        while let [control, rest @ ..] = controls {
            width += if let Self::Choice { options, .. } = control { options.len() } else { 1 };
            controls = rest;
        }
        assert!(width <= Self::MOST_NUMBERS);
        width
    }
}

/// Names features as `PREFIX.NAME`. `names` are set apart by spaces.
pub fn named(prefix: impl std::fmt::Display, names: &'static str) -> impl Iterator<Item = String> {
    names.split_whitespace().map(move |name| format!("{prefix}.{name}"))
}

/// Names `count` groups of features as `PREFIX0.NAME`, `PREFIX1.NAME` and so on.
pub fn numbered(prefix: &'static str, count: usize, names: &'static str) -> impl Iterator<Item = String> {
    (0..count).flat_map(move |index| named(format!("{prefix}{index}"), names))
}

/// Keeps the order of all numbers within -1 to 1, with `half` at a half.
#[inline]
pub fn squash(value: f64, half: f64) -> f64 {
    value / (value.abs() + half)
}

/// Stores values as features, and holds them to the range of one.
#[inline]
pub fn write<const COUNT: usize>(features: &mut [f32], values: [f64; COUNT]) {
    let features: &mut [f32; COUNT] = features.try_into().expect("there is a value for each feature");
    for (feature, value) in features.iter_mut().zip(values) {
        *feature = (value as f32).clamp(-1.0, 1.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    Continuous,
    Discrete,
}

impl Encoding {
    /// What each number of an action is called.
    pub fn names(self, controls: &[Control]) -> Vec<String> {
        let names = |control: &Control| match (self, control) {
            (Self::Continuous, Control::Choice { name, options }) => {
                options.iter().map(|option| format!("{name}.{option}")).collect()
            }
            _ => vec![control.name().to_owned()],
        };
        controls.iter().flat_map(names).collect()
    }
}

/// One action, or a run of them.
#[derive(Clone, Copy, Debug)]
pub enum Numbers<'a> {
    /// A number beyond -1 to 1 counts as the nearer of the two.
    Continuous(&'a [f32]),
    Discrete(&'a [i64]),
}

impl Numbers<'_> {
    /// One action of a run.
    #[inline]
    pub fn nth<G: Encode>(self, index: usize) -> Self {
        match self {
            Self::Continuous(values) => Self::Continuous(&values[index * G::WIDTH..][..G::WIDTH]),
            Self::Discrete(values) => {
                Self::Discrete(&values[index * G::CONTROLS.len()..][..G::CONTROLS.len()])
            }
        }
    }

    /// Whether this is a run of `count` actions that would each pass [`Self::check`].
    #[inline]
    pub fn are_sound<G: Encode>(self, count: usize) -> bool {
        // No early exit, so that the loops become vector instructions.
        match self {
            Self::Continuous(values) => {
                values.len() == count * G::WIDTH
                    && values.iter().fold(true, |sound, value| sound & value.is_finite())
            }
            Self::Discrete(values) => {
                let fits = |(&value, control): (&i64, &Control)| (value as u64) < control.count() as u64;
                let actions = values.chunks_exact(G::CONTROLS.len());
                values.len() == count * G::CONTROLS.len()
                    && actions.fold(true, |sound, action| sound & action.iter().zip(G::CONTROLS).all(fits))
            }
        }
    }

    /// Says what is wrong with one action.
    pub fn check<G: Encode>(self) -> Result<(), String> {
        if self.are_sound::<G>(1) {
            return Ok(());
        }
        let (names, given) = match self {
            Self::Continuous(values) => (Encoding::Continuous.names(G::CONTROLS), values.len()),
            Self::Discrete(values) => (Encoding::Discrete.names(G::CONTROLS), values.len()),
        };
        if given != names.len() {
            return Err(format!("expected {} numbers ({}), not {given}", names.len(), names.join(", ")));
        }
        let problem = |(index, name): (usize, &String)| match self {
            Self::Continuous(values) => {
                (!values[index].is_finite()).then(|| format!("`{name}` is {}", values[index]))
            }
            Self::Discrete(values) => {
                let last = G::CONTROLS[index].count() as i64 - 1;
                (!(0..=last).contains(&values[index]))
                    .then(|| format!("`{name}` must be 0 to {last}, not {}", values[index]))
            }
        };
        names.iter().enumerate().find_map(problem).map_or(Ok(()), Err)
    }

    /// Takes one action that has passed [`Self::check`].
    #[inline(always)]
    pub fn action<G: Encode>(self, obs: &G::Obs) -> G::Action {
        let mut buffer = [-1.0; Control::MOST_NUMBERS];
        let controls = &mut buffer[..G::WIDTH];
        match self {
            Self::Continuous(values) => {
                controls
                    .iter_mut()
                    .zip(values)
                    .for_each(|(control, value)| *control = value.clamp(-1.0, 1.0));
            }
            Self::Discrete(values) => {
                let mut place = 0;
                for (control, &value) in G::CONTROLS.iter().zip(values) {
                    if let Control::Choice { options, .. } = control {
                        controls[place + value as usize] = 1.0;
                        place += options.len();
                    } else {
                        controls[place] = 2.0 * value as f32 / (control.count() - 1) as f32 - 1.0;
                        place += 1;
                    }
                }
            }
        }
        G::action(obs, controls)
    }
}
