//! What there is to fire, and how bots name it.

use std::ops::{Index, IndexMut};

use botyard_core::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::config::Weapons;

/// The count shown for standard shells, which never run out.
const UNLIMITED: u32 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    StandardShell,
    HeavyShell,
    DirtBomb,
    Shield,
    Mirv,
}

impl Weapon {
    pub const ALL: [Self; 5] =
        [Self::StandardShell, Self::HeavyShell, Self::DirtBomb, Self::Shield, Self::Mirv];
    pub const FOR_SALE: [Self; 4] = [Self::HeavyShell, Self::DirtBomb, Self::Shield, Self::Mirv];

    pub fn id(self) -> &'static str {
        match self {
            Self::StandardShell => "standard_shell",
            Self::HeavyShell => "heavy_shell",
            Self::DirtBomb => "dirt_bomb",
            Self::Shield => "shield",
            Self::Mirv => "mirv",
        }
    }

    /// Its name in a sentence.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::StandardShell => "shell",
            Self::HeavyShell => "heavy shell",
            Self::DirtBomb => "dirt bomb",
            Self::Shield => "shield",
            Self::Mirv => "MIRV",
        }
    }
}

/// A weapon id as a bot wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "String")]
#[schemars(with = "String", inline)]
pub enum WeaponName {
    Known(Weapon),
    Unknown(String),
}

impl WeaponName {
    const MAX_BYTES: usize = 32;

    /// Short enough to pass on to the opponent.
    pub(crate) fn bounded(&self) -> Self {
        match self {
            Self::Known(weapon) => Self::Known(*weapon),
            Self::Unknown(name) => Self::Unknown(text::shorten(name, Self::MAX_BYTES).into_owned()),
        }
    }
}

impl From<Weapon> for WeaponName {
    fn from(weapon: Weapon) -> Self {
        Self::Known(weapon)
    }
}

impl From<String> for WeaponName {
    fn from(name: String) -> Self {
        Weapon::ALL.into_iter().find(|weapon| weapon.id() == name).map_or(Self::Unknown(name), Self::Known)
    }
}

impl Serialize for WeaponName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Known(weapon) => weapon.id(),
            Self::Unknown(name) => name,
        })
    }
}

/// One value for each weapon id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PerWeapon_{T}")]
pub struct PerWeapon<T> {
    pub standard_shell: T,
    pub heavy_shell: T,
    pub dirt_bomb: T,
    pub shield: T,
    pub mirv: T,
}

impl<T> Index<Weapon> for PerWeapon<T> {
    type Output = T;

    fn index(&self, weapon: Weapon) -> &T {
        match weapon {
            Weapon::StandardShell => &self.standard_shell,
            Weapon::HeavyShell => &self.heavy_shell,
            Weapon::DirtBomb => &self.dirt_bomb,
            Weapon::Shield => &self.shield,
            Weapon::Mirv => &self.mirv,
        }
    }
}

impl<T> IndexMut<Weapon> for PerWeapon<T> {
    fn index_mut(&mut self, weapon: Weapon) -> &mut T {
        match weapon {
            Weapon::StandardShell => &mut self.standard_shell,
            Weapon::HeavyShell => &mut self.heavy_shell,
            Weapon::DirtBomb => &mut self.dirt_bomb,
            Weapon::Shield => &mut self.shield,
            Weapon::Mirv => &mut self.mirv,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spec {
    /// Price in gold.
    pub cost: u32,
    /// Hit points taken by a direct hit.
    pub damage: u32,
    /// Reach of the blast, in metres.
    pub radius: f64,
    /// Metres by which the ground rises at the centre of the blast. It is negative for a crater.
    pub ground_change: f64,
}

impl Spec {
    /// The damage to a hull that is `distance` metres from the blast.
    pub(crate) fn damage_at(&self, distance: f64) -> u32 {
        if distance >= self.radius {
            return 0;
        }
        (f64::from(self.damage) * (1.0 - distance / self.radius)).round() as u32
    }

    pub(crate) fn scaled(self, share: f64) -> Self {
        let damage = (f64::from(self.damage) * share).round() as u32;
        Self { damage, ground_change: self.ground_change * share, ..self }
    }
}

impl Weapons {
    pub(crate) fn specs(&self) -> PerWeapon<Spec> {
        let Self { standard_shell: standard, heavy_shell: heavy, dirt_bomb: dirt, shield, mirv } = self;
        let shell = |cost, damage, radius, depth: f64| Spec { cost, damage, radius, ground_change: -depth };
        PerWeapon {
            standard_shell: shell(0, standard.damage, standard.radius, standard.depth),
            heavy_shell: shell(heavy.cost, heavy.damage, heavy.radius, heavy.depth),
            dirt_bomb: Spec { cost: dirt.cost, damage: 0, radius: dirt.radius, ground_change: dirt.height },
            shield: Spec { cost: shield.cost, ..Spec::default() },
            mirv: shell(mirv.cost, mirv.damage, mirv.radius, mirv.depth),
        }
    }

    pub(crate) fn starting_ammo(&self) -> PerWeapon<u32> {
        PerWeapon {
            standard_shell: UNLIMITED,
            heavy_shell: self.heavy_shell.ammo,
            dirt_bomb: self.dirt_bomb.ammo,
            shield: self.shield.ammo,
            mirv: self.mirv.ammo,
        }
    }
}
