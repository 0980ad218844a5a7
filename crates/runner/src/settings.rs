//! Turns what a user wrote into a game's config. The config's schema is the only home of keys and bounds.

use botyard_core::{Flag, FlagEffect, Game, Kit, SetupError, json_error, text};
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::Value;

/// Later sources win: defaults, the file, assignments, the map, flags.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// TOML.
    pub file: Option<TextFile>,
    /// Each is `KEY=VALUE`.
    pub assignments: Vec<String>,
    pub map: Option<MapChoice>,
    /// The game's own flags, by their long names. A value that is not a file is named after its flag.
    pub flags: Vec<(&'static str, TextFile)>,
}

#[derive(Clone, Debug)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum MapChoice {
    Named(&'static str),
    File(TextFile),
}

/// One value of a config.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    /// Dotted, as in TOML.
    pub key: String,
    pub default: Value,
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    pub about: String,
}

impl Settings {
    pub(crate) fn resolve<G: Game>(&self, kit: &Kit<G>) -> Result<G::Config, SetupError> {
        let mut draft = Draft::of::<G>();
        if let Some(TextFile { name, text }) = &self.file {
            draft.read_file::<G>(text).map_err(within(name))?;
        }
        for assignment in &self.assignments {
            let source = format!("--set {}", text::shorten(assignment, 80));
            draft.assign::<G>(assignment).map_err(within(&source))?;
        }
        let given = |flag: &Flag<G>| self.flags.iter().find(|(long, _)| *long == flag.long);
        let flags = || kit.flags.iter().filter_map(|flag| Some((&flag.effect, &given(flag)?.1)));
        for (effect, TextFile { name, text }) in flags() {
            if let FlagEffect::Sets(key) = effect {
                draft.assign::<G>(&format!("{key}={text}")).map_err(within(name))?;
            }
        }
        let mut config = draft.typed::<G>().map_err(SetupError)?;
        match &self.map {
            Some(MapChoice::Named(name)) => (kit.maps.choose)(&mut config, name),
            Some(MapChoice::File(TextFile { name, text })) => {
                (kit.maps.read)(&mut config, text).map_err(|error| within(name)(error.0))?;
            }
            None => {}
        }
        for (effect, TextFile { name, text }) in flags() {
            if let FlagEffect::Parses(read) | FlagEffect::Reads { read, .. } = effect {
                read(&mut config, text).map_err(|error| within(name)(error.0))?;
            }
        }
        Ok(config)
    }
}

/// A config that came out of a file, such as a replay, is held to the same bounds as a user's.
pub(crate) fn check<G: Game>(config: &Value) -> Result<G::Config, SetupError> {
    let mut draft = Draft::of::<G>();
    let table = toml::Table::try_from(config).map_err(|error| SetupError(error.to_string()))?;
    draft.merge("", table.into()).and_then(|()| draft.typed::<G>()).map_err(SetupError)
}

pub(crate) fn list<G: Game>() -> Vec<Setting> {
    Draft::of::<G>().settings
}

/// The tail of an error about a misspelt name.
pub fn did_you_mean<'a>(written: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let written = text::shorten(written, 100).to_lowercase();
    let likeness = |name: &str| {
        let last_part = name.rsplit('.').next().unwrap_or(name);
        strsim::jaro_winkler(&written, name).max(strsim::jaro_winkler(&written, last_part))
    };
    let nearest = names.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest
        .filter(|name| likeness(name) > 0.7)
        .map_or_else(String::new, |name| format!(" (did you mean `{name}`?)"))
}

/// It quotes the line before it gives the cause, and the line may be the whole file.
fn describe_toml_error(error: toml::de::Error) -> String {
    let whole = error.to_string();
    if whole.len() <= 600 {
        return whole;
    }
    format!("{}: {}", whole.lines().next().unwrap_or_default(), text::shorten(error.message(), 300))
}

fn within(source: &str) -> impl Fn(String) -> SetupError {
    move |problem| SetupError(format!("{source}: {problem}"))
}

struct Draft {
    game: &'static str,
    settings: Vec<Setting>,
    config: Value,
}

impl Draft {
    fn of<G: Game>() -> Self {
        let generator =
            SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
        let schema = generator.into_root_schema_for::<G::Config>();
        let config = serde_json::to_value(G::Config::default()).expect("a config is plain data");
        let mut settings = Vec::new();
        collect_settings("", schema.as_value(), &config, &mut settings);
        Self { game: G::INFO.id, settings, config }
    }

    fn read_file<G: Game>(&mut self, text: &str) -> Result<(), String> {
        let table: toml::Table = text.parse().map_err(describe_toml_error)?;
        self.merge("", table.into())?;
        self.typed::<G>().map(drop)
    }

    fn assign<G: Game>(&mut self, assignment: &str) -> Result<(), String> {
        let (key, written) = assignment.split_once('=').ok_or("expected KEY=VALUE")?;
        let (key, written) = (key.trim(), written.trim());
        // The shell strips quotes, so what is not TOML is taken as a string, and the type check judges it.
        self.merge(key, written.parse().unwrap_or_else(|_| toml::Value::String(written.into())))?;
        self.typed::<G>().map(drop)
    }

    fn merge(&mut self, key: &str, value: toml::Value) -> Result<(), String> {
        let Some(setting) = self.settings.iter().find(|setting| setting.key == key) else {
            return match value {
                toml::Value::Table(table) if !table.is_empty() || self.is_group(key) => {
                    table.into_iter().try_for_each(|(name, value)| self.merge(&join(key, &name), value))
                }
                _ => Err(format!(
                    "unknown setting `{}`{}; `botyard rules {}` lists them all",
                    text::shorten(key, 100),
                    did_you_mean(key, self.settings.iter().map(|setting| &*setting.key)),
                    self.game,
                )),
            };
        };
        setting.check_bounds(&value)?;
        let slot = key.split('.').fold(&mut self.config, |group, name| &mut group[name]);
        *slot = serde_json::to_value(value).map_err(|error| error.to_string())?;
        Ok(())
    }

    fn is_group(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.key.starts_with(&join(key, "")))
    }

    fn typed<G: Game>(&self) -> Result<G::Config, String> {
        serde_path_to_error::deserialize(&self.config).map_err(|error| {
            format!("`{}`: {}", error.path(), text::shorten(&json_error::explain(error.inner()), 300))
        })
    }
}

impl Setting {
    fn check_bounds(&self, value: &toml::Value) -> Result<(), String> {
        let number = match value {
            toml::Value::Array(values) => {
                return values.iter().try_for_each(|value| self.check_bounds(value));
            }
            toml::Value::Integer(number) => *number as f64,
            toml::Value::Float(number) => *number,
            _ => return Ok(()),
        };
        let bounds = self.minimum.unwrap_or(f64::MIN)..=self.maximum.unwrap_or(f64::MAX);
        if bounds.contains(&number) {
            return Ok(());
        }
        let wanted = self.bounds().unwrap_or_else(|| "a finite number".into());
        Err(format!("`{}` must be {wanted}, not {value}", self.key))
    }

    /// The allowed numbers, in words.
    pub fn bounds(&self) -> Option<String> {
        match (self.minimum, self.maximum) {
            (Some(low), Some(high)) => Some(format!("{low} to {high}")),
            (Some(low), None) => Some(format!("at least {low}")),
            (None, Some(high)) => Some(format!("at most {high}")),
            (None, None) => None,
        }
    }
}

fn collect_settings(key: &str, schema: &Value, default: &Value, settings: &mut Vec<Setting>) {
    if let Some(properties) = schema["properties"].as_object() {
        for (name, schema) in properties {
            collect_settings(&join(key, name), schema, &default[name], settings);
        }
        return;
    }
    let mut element = schema;
    while let Some(items) = element.get("items") {
        element = items;
    }
    settings.push(Setting {
        key: key.into(),
        default: default.clone(),
        minimum: element["minimum"].as_f64(),
        maximum: element["maximum"].as_f64(),
        about: schema["description"].as_str().unwrap_or_default().replace('\n', " "),
    });
}

fn join(group: &str, name: &str) -> String {
    if group.is_empty() { name.into() } else { format!("{group}.{name}") }
}
