//! The situations that a bot is put in. They come from the game's kit and settings, never from its id.

use botyard_core::{Seed, SetupError};
use botyard_runner::{AnyGame, MapChoice, Setting, Settings, Timeout};
use serde_json::Value;

use super::{Check, Kind, Severity};

/// Ends at once, so that each of its turns is a fault.
const ALWAYS_FAILS: &str = "cmd:false";
/// Changing every setting at once would make a match in which nothing happens.
const SETTINGS_GROUPS: usize = 3;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub about: String,
    /// `None` is the bot that is being checked.
    pub lineup: Vec<Option<&'static str>>,
    pub team_size: usize,
    pub seed: Seed,
    pub map: Option<&'static str>,
    pub assignments: Vec<String>,
    pub twist: Twist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// An ordinary match, in which a slow bot is given longer.
    Ordinary,
    Edge,
    LostTurns,
    OtherMap,
    UnusualSettings,
    /// A native bot's time is not charged, so that chance in its timing cannot change the match.
    FreeThought,
}

pub fn all(&Check { game, ref settings, team_size, seed, .. }: &Check) -> Result<Vec<Case>, SetupError> {
    let info = game.info();
    let usual_bots = 2.max(*info.teams.start());
    let against =
        |opponent, bots: usize| Vec::from_iter((0..bots).map(|team| (team > 0).then_some(opponent)));
    let last_of = |bots| Vec::from_iter(against("house:rookie", bots).into_iter().rev());
    let usual = Case {
        name: String::new(),
        about: String::new(),
        lineup: against("house:rookie", usual_bots),
        team_size,
        seed,
        map: None,
        assignments: Vec::new(),
        twist: Twist::Edge,
    };
    game.arena(settings)?.check(usual_bots, usual.team_size, seed)?;

    let mut cases = Vec::<Case>::new();
    // Of the choices, it takes the first that the game allows.
    let mut add = |name: &str, about: &str, choices: &mut dyn Iterator<Item = Case>| {
        let seed = Seed(seed.0.wrapping_add(cases.len() as u128));
        let mut named = choices.map(|case| Case { name: name.into(), about: about.into(), seed, ..case });
        cases.extend(named.find(|case| case.is_legal(game, settings)));
    };
    let one = |case| std::iter::once(case);
    let with = |lineup, twist| one(Case { lineup, twist, ..usual.clone() });
    let versus = |opponent| with(against(opponent, usual_bots), Twist::Edge);

    add("first-seat", "in the first seat", &mut with(usual.lineup.clone(), Twist::Ordinary));
    add("last-seat", "in the last seat", &mut with(last_of(usual_bots), Twist::Ordinary));
    add("champion", "against the strongest house bot", &mut versus("house:champion"));
    add("random", "against an opponent that does anything", &mut versus("house:random"));
    add("idle", "against an opponent that does nothing", &mut versus("house:idle"));
    add("failing", "against an opponent that fails every turn", &mut versus(ALWAYS_FAILS));
    add("mirror", "against a copy of itself", &mut with(vec![None; usual_bots], Twist::Edge));
    add(
        "lost-turns",
        "after turns whose answers were lost",
        &mut with(usual.lineup.clone(), Twist::LostTurns),
    );
    add("alone", "with no opponent", &mut with(vec![None], Twist::Edge));
    let crowds = (usual_bots + 1..=*info.teams.end()).rev();
    add("crowd", "among the most bots", &mut crowds.flat_map(|bots| with(last_of(bots), Twist::Edge)));
    let sizes = (usual.team_size + 1..=*info.team_size.end()).rev();
    add("team", "as the largest team", &mut sizes.map(|team_size| Case { team_size, ..usual.clone() }));
    for &map in game.maps().iter().filter(|_| settings.map.is_none()) {
        let mut case = one(Case { map: Some(map), twist: Twist::OtherMap, ..usual.clone() });
        add(&format!("map-{map}"), &format!("on the map `{map}`"), &mut case);
    }

    let is_given = |key: &str| settings.assignments.iter().any(|given| given.split('=').next() == Some(key));
    for (direction, factor) in [("low", 0.5), ("high", 2.0)] {
        let changes = game.settings().into_iter().filter(|setting| !is_given(&setting.key));
        let changes = Vec::from_iter(changes.filter_map(|setting| assignment(&setting, factor)));
        for group in 0..SETTINGS_GROUPS {
            let mut case = Case { twist: Twist::UnusualSettings, ..usual.clone() };
            for change in changes.iter().skip(group).step_by(SETTINGS_GROUPS) {
                case.assignments.push(change.clone());
                if !case.is_legal(game, settings) {
                    case.assignments.pop();
                }
            }
            let (name, about) = (format!("{direction}-{}", group + 1), format!("with {direction} settings"));
            add(&name, &about, &mut one(case).filter(|case| !case.assignments.is_empty()));
        }
    }
    Ok(cases)
}

/// `KEY=VALUE`, with the default scaled by `factor`. Going down it is 0 if it may be, to find divisions by it.
fn assignment(setting: &Setting, factor: f64) -> Option<String> {
    fn scale(setting: &Setting, value: &Value, factor: f64) -> Value {
        let (low, high) = (setting.minimum.unwrap_or(f64::MIN), setting.maximum.unwrap_or(f64::MAX));
        let scaled = match (value, value.as_f64()) {
            (Value::Bool(_), _) => return (factor > 1.0).into(),
            (Value::Array(values), _) => {
                return values.iter().map(|value| scale(setting, value, factor)).collect();
            }
            (_, None) => return value.clone(),
            _ if factor < 1.0 && low == 0.0 => 0.0,
            (_, Some(0.0)) => setting.maximum.map_or(1.0, |high| high / 10.0),
            (_, Some(number)) => (number * factor).clamp(low, high),
        };
        if value.is_f64() { scaled.into() } else { (scaled.ceil() as i64).into() }
    }
    let value = scale(setting, &setting.default, factor);
    (value != setting.default).then(|| format!("{}={value}", setting.key))
}

impl Case {
    pub fn settings(&self, given: &Settings) -> Settings {
        let mut settings = given.clone();
        settings.assignments.extend_from_slice(&self.assignments);
        settings.map = self.map.map(MapChoice::Named).or(settings.map);
        settings
    }

    pub fn is_legal(&self, game: &dyn AnyGame, given: &Settings) -> bool {
        let arena = game.arena(&self.settings(given));
        arena.and_then(|arena| arena.check(self.lineup.len(), self.team_size, self.seed)).is_ok()
    }

    /// A bot need not be made for settings that nobody asked for, nor be quick enough for such a map.
    pub fn severity(&self, kind: Kind) -> Severity {
        match (self.twist, kind) {
            (Twist::UnusualSettings, _) | (_, Kind::NearLimit) => Severity::Warning,
            (Twist::OtherMap, Kind::Timeout | Kind::Budget) => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

impl Check<'_> {
    /// A line for a shell that plays the case again. `fight` cannot lose a turn on purpose.
    pub(super) fn command(&self, case: &Case) -> String {
        let bot = crate::without_password(self.bot);
        let mut words = vec!["botyard".to_owned()];
        let id = self.game.info().id.to_owned();
        let mut flags = if case.twist == Twist::LostTurns {
            words.extend(["check".into(), id, bot]);
            vec![("only", case.name.clone()), ("seed", self.seed.to_string())]
        } else {
            words.extend(["fight".into(), id]);
            words.extend(case.lineup.iter().map(|other| other.unwrap_or(&bot).to_owned()));
            vec![("seed", case.seed.to_string())]
        };
        flags.extend((case.team_size > 1).then(|| ("team-size", case.team_size.to_string())));

        let Settings { file, assignments, map, flags: of_game } = case.settings(&self.settings);
        flags.extend(map.map(|map| match map {
            MapChoice::Named(name) => ("map", name.into()),
            MapChoice::File(file) => ("map", file.name),
        }));
        flags.extend(file.map(|file| ("config", file.name)));
        flags.extend(assignments.into_iter().map(|assignment| ("set", assignment)));
        for (long, value) in of_game {
            let names_a_file = self.game.flags().iter().any(|flag| flag.long == long && flag.names_a_file);
            flags.push((long, if names_a_file { value.name } else { value.text }));
        }
        if let Timeout::PerTurn(time) = self.timeout {
            flags.push(("timeout", time.as_millis().to_string()));
        }
        words.extend(flags.into_iter().flat_map(|(flag, value)| [format!("--{flag}"), value]));
        words.extend(matches!(self.timeout, Timeout::Never).then(|| "--no-timeout".into()));
        words.extend(self.confine.then(|| "--confine".into()));
        shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).expect("NUL is allowed")
    }
}
