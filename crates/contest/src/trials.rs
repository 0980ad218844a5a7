//! Trying a bot before submitting it. Each person's latest trial is kept in memory, and nowhere else.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use botyard_core::Seed;
use botyard_runner::random_bits;
use botyard_runner::replay::Replay;
use lru::LruCache;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::audition::{Audition, Problem};
use crate::contests::Contest;
use crate::http::{Download, Json, Member, Nothing, Upload, ViewerPage};
use crate::matches::{self, Outcome};
use crate::submissions::Candidate;
use crate::{Refusal, Result, Site};

const TIME: Duration = Duration::from_secs(15);
const KEPT: NonZeroUsize = NonZeroUsize::new(600).unwrap();

pub struct Trials(Mutex<LruCache<i64, Replay>>);

impl Default for Trials {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(KEPT)))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Trying {
    contest: String,
    /// The name of the file in the body. Its ending says what it is.
    file: String,
    /// A house bot, without `house:`. By default `rookie`.
    opponent: Option<String>,
    /// Counts from 0 among the contest's maps.
    map: Option<u32>,
    /// To play the same match again. By default a new one.
    seed: Option<String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Tried {
    /// Null if the bot could not be started, and then there is no replay.
    outcome: Option<Outcome>,
    steps: u32,
    seed: String,
    /// The bot was too slow to be asked to the end.
    cut_short: bool,
    problems: Vec<Problem>,
}

pub fn play(site: &Site, member: Member, trying: Trying, upload: Upload) -> Result<Json<Tried>> {
    let contest = site.store.read(|db| Contest::get(db, &trying.contest))?;
    let seed = trying
        .seed
        .map_or_else(|| Ok(Seed(random_bits())), |seed| seed.trim().parse())
        .map_err(Refusal::bad)?;
    let opponent = trying.opponent.as_deref().unwrap_or("rookie");
    let unstarted =
        |why| Ok(Json(Tried { problems: vec![Problem::new("load", why, None)], ..Tried::default() }));
    let loaded = match Candidate::of_upload(&contest, &trying.file, upload.content) {
        Ok(candidate) => candidate.load(site, &contest, member)?,
        Err(why) => return unstarted(why),
    };
    let bot = match &loaded.entrant {
        Ok(bot) => bot,
        Err(why) => return unstarted(why.clone()),
    };
    let map = trying.map.unwrap_or(0) as usize;
    let heard =
        match (Audition { contest: &contest, bot, opponent, side: 0, map, seed, time: TIME }).play()? {
            Ok(heard) => heard,
            Err(why) => return unstarted(why),
        };
    let (result, problems, cut_short) = (&heard.replay.header.result, heard.problems, heard.cut_short);
    let tried = Tried {
        outcome: Some(Outcome::of(result, 0)),
        steps: result.steps,
        seed: seed.to_string(),
        cut_short,
        problems,
    };
    site.trials.0.lock().expect("no panic").put(member.person, heard.replay);
    Ok(Json(tried))
}

fn latest(site: &Site, member: Member) -> Result<Replay> {
    let latest = site.trials.0.lock().expect("no panic").get(&member.person).cloned();
    latest.ok_or_else(|| Refusal::missing("you have no recent trial; play one"))
}

pub fn download(site: &Site, member: Member, _: Nothing, (): ()) -> Result<Download> {
    Ok(Download { name: "trial.replay".into(), content: latest(site, member)?.to_bytes() })
}

pub fn watch(site: &Site, member: Member, _: Nothing, (): ()) -> Result<ViewerPage> {
    Ok(matches::viewer(&latest(site, member)?))
}
