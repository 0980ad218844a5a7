//! What the caller tells a seat to do, which may stand for several of that seat's turns.

use botyard_core::Encode;
use botyard_core::encode::Numbers;

pub enum Order<'a, G: Encode> {
    Numbers(Numbers<'a>),
    Action(&'a G::Action),
}

/// Numbers are kept as numbers, since what they mean may depend on each turn's observation.
#[derive(Clone)]
enum Kept<G: Encode> {
    Continuous(Vec<f32>),
    Discrete(Vec<i64>),
    Action(Box<G::Action>),
}

#[derive(Clone)]
pub struct Standing<G: Encode> {
    order: Kept<G>,
    turns_left: u32,
}

impl<G: Encode> Order<'_, G> {
    #[inline(always)]
    fn action(&self, obs: &G::Obs) -> G::Action {
        match *self {
            Self::Numbers(numbers) => numbers.action::<G>(obs),
            Self::Action(action) => action.clone(),
        }
    }
}

impl<G: Encode> Standing<G> {
    pub const NONE: Self = Self { order: Kept::Continuous(Vec::new()), turns_left: 0 };

    pub fn is_in_force(&self) -> bool {
        self.turns_left > 0
    }

    /// Gives the action of the first of the order's turns.
    #[inline(always)]
    pub fn begin(&mut self, order: Order<G>, turns: u32, obs: &G::Obs) -> G::Action {
        if turns > 1 {
            self.turns_left = turns - 1;
            self.order = match order {
                Order::Numbers(Numbers::Continuous(values)) => Kept::Continuous(values.into()),
                Order::Numbers(Numbers::Discrete(values)) => Kept::Discrete(values.into()),
                Order::Action(action) => Kept::Action(action.clone().into()),
            };
        }
        order.action(obs)
    }

    pub fn repeat(&mut self, obs: &G::Obs) -> G::Action {
        self.turns_left -= 1;
        let order: Order<G> = match &self.order {
            Kept::Continuous(values) => Order::Numbers(Numbers::Continuous(values)),
            Kept::Discrete(values) => Order::Numbers(Numbers::Discrete(values)),
            Kept::Action(action) => Order::Action(&**action),
        };
        order.action(obs)
    }
}
