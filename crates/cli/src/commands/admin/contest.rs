use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use botyard_contest::admin::Desk;
use botyard_contest::{Contest, Map, Milestone, Spec};
use botyard_jobs::Kind;
use botyard_runner::AnyGame;
use clap::Args;
use serde_json::{Value, json};

use crate::files;
use crate::output::{Output, table};

/// What is not named stays as it is, or for a new contest as the game's open ladder has it.
#[derive(Args)]
pub struct Edit {
    /// Small letters, digits and hyphens
    id: String,
    /// Needed to make a contest
    #[arg(long)]
    game: Option<String>,
    #[arg(long)]
    title: Option<String>,
    /// The game's settings
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// May be repeated; files that go with a map file lie beside it, as `botyard map --out` writes them
    #[arg(long, short, value_name = "FILE|NAME", num_args = 0..)]
    map: Option<Vec<String>>,
    /// Any of python, js, wasm, asm, executable, remote and url
    #[arg(long, value_name = "KIND,…", value_delimiter = ',', value_parser = kind)]
    kinds: Option<Vec<Kind>>,
    /// The seats that each bot fills
    #[arg(long, value_name = "N")]
    team_size: Option<u32>,
    /// A version is settled once its rating's interval is this narrow
    #[arg(long, value_name = "ELO")]
    settle_width: Option<u32>,
    /// It is also settled after this many matches
    #[arg(long, value_name = "N")]
    settle_matches: Option<u32>,
    /// Such as Europe/Paris [default: this computer's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// Such as "2027-03-01 09:00", or none
    #[arg(long, value_name = "TIME")]
    opens: Option<String>,
    /// The same. Later submissions are practice
    #[arg(long, value_name = "TIME")]
    deadline: Option<String>,
    /// Such as rookie:7/10, to beat house:rookie on 7 of 10 seeds; may be repeated
    #[arg(long, value_name = "BOT:WINS/SEEDS", num_args = 0.., value_parser = milestone)]
    milestone: Option<Vec<Milestone>>,
    /// The matches of each pair in the finals' round robin
    #[arg(long, value_name = "N")]
    finals_games: Option<u32>,
    /// How many of the best go on to the bracket
    #[arg(long, value_name = "N")]
    bracket_size: Option<u32>,
    /// The matches of each meeting there
    #[arg(long, value_name = "N")]
    bracket_games: Option<u32>,
}

fn milestone(written: &str) -> Result<Milestone, &'static str> {
    let read = || {
        let (opponent, goal) = written.trim_start_matches("house:").split_once(':')?;
        let (wins, seeds) = goal.split_once('/')?;
        Some(Milestone { opponent: opponent.into(), wins: wins.parse().ok()?, seeds: seeds.parse().ok()? })
    };
    read().ok_or("write it as rookie:7/10")
}

fn kind(name: &str) -> Result<Kind, serde_json::Error> {
    serde_json::from_value(name.trim().to_lowercase().into())
}

impl Edit {
    pub fn run(self, desk: &Desk, output: Output) -> Result<()> {
        let before = desk.contests()?.into_iter().find(|contest| contest.id == self.id);
        let game = self.game.as_ref().or(before.as_ref().map(|contest| &contest.spec.game));
        let game = botyard_catalog::game(
            game.with_context(|| format!("there is no contest `{}`; --game makes it", self.id))?,
        )?;
        let old = before.as_ref().map_or_else(|| Spec::usual(game), |contest| contest.spec.clone());
        let maps = self.map.map(|maps| maps.iter().map(|map| read_map(game, map)).collect::<Result<_>>());
        let spec = Spec {
            game: game.info().id.into(),
            title: self.title.unwrap_or(old.title),
            config: self
                .config
                .as_deref()
                .map(files::read_text)
                .transpose()?
                .map_or(old.config, |file| file.text),
            maps: maps.transpose()?.unwrap_or(old.maps),
            kinds: self.kinds.map_or(old.kinds, FromIterator::from_iter),
            team_size: self.team_size.unwrap_or(old.team_size),
            settle_width: self.settle_width.unwrap_or(old.settle_width),
            settle_matches: self.settle_matches.unwrap_or(old.settle_matches),
            time_zone: self.time_zone.unwrap_or(old.time_zone),
            opens: self.opens.or(old.opens).filter(|time| time != "none"),
            deadline: self.deadline.or(old.deadline).filter(|time| time != "none"),
            milestones: self.milestone.unwrap_or(old.milestones),
            finals_games: self.finals_games.unwrap_or(old.finals_games),
            bracket_size: self.bracket_size.unwrap_or(old.bracket_size),
            bracket_games: self.bracket_games.unwrap_or(old.bracket_games),
        };
        let contest = match before {
            Some(before) if before.spec == spec => before,
            _ => desk.save_contest(&self.id, &spec)?,
        };
        Ok(output.print(&as_json(&contest), || describe(&contest))?)
    }
}

fn read_map(game: &dyn AnyGame, written: &str) -> Result<Map> {
    let path = Path::new(written);
    if game.maps().contains(&written) || !path.exists() {
        return Ok(Map { name: written.into(), text: None, files: Default::default() });
    }
    let beside =
        game.flags().into_iter().filter_map(|flag| Some((flag.long, path.with_extension(flag.file_ending?))));
    let companions = beside
        .filter(|(_, file)| file.exists())
        .map(|(flag, file)| Ok((flag.into(), files::read_text(&file)?.text)));
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok(Map { name, text: Some(files::read_text(path)?.text), files: companions.collect::<Result<_>>()? })
}

fn as_json(contest: &Contest) -> Value {
    json!({ "id": contest.id, "season": contest.season_number, "spec": contest.spec })
}

fn describe(Contest { id, spec, season_number, .. }: &Contest) -> String {
    let time = |time: &Option<String>| {
        time.as_ref().map_or("none".into(), |time| format!("{time} in {}", spec.time_zone))
    };
    let rows = [
        ("title", spec.title.clone()),
        ("game", spec.game.clone()),
        ("season", season_number.to_string()),
        ("maps", spec.map_names().join(", ")),
        ("kinds", Vec::from_iter(spec.kinds.iter().map(Kind::to_string)).join(", ")),
        ("team size", spec.team_size.to_string()),
        ("settles", format!("at {} Elo wide, or {} matches", spec.settle_width, spec.settle_matches)),
        ("opens", time(&spec.opens)),
        ("deadline", time(&spec.deadline)),
        ("milestones", Vec::from_iter(spec.milestones.iter().map(Milestone::to_string)).join("\n")),
        (
            "finals",
            format!(
                "{} matches a pair, then the best {} with {} a meeting",
                spec.finals_games, spec.bracket_size, spec.bracket_games
            ),
        ),
        ("config", spec.config.trim().into()),
    ];
    table(["contest", id], rows.map(|(name, value)| [name.into(), value]))
}

pub fn list(desk: &Desk, output: Output) -> Result<()> {
    let contests = desk.contests()?;
    let row = |contest: &Contest| {
        [
            contest.id.clone(),
            contest.spec.title.clone(),
            contest.spec.game.clone(),
            contest.season_number.to_string(),
        ]
    };
    let text = || table(["id", "title", "game", "season"], contests.iter().map(row));
    Ok(output.print(&Value::from_iter(contests.iter().map(as_json)), text)?)
}
