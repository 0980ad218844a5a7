use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use botyard_core::Seat;
use botyard_runner::replay::{Blows, Deliveries, FORMAT, Header, Moment, Story};

use crate::output::{Output, counted, describe_match};
use crate::{Verdict, files};

/// Of each kind of line. The JSON has all of them.
const MOST_LINES: usize = 8;

pub fn run(file: &Path, output: Output) -> Result<Verdict> {
    let replay = files::read_replay(file)?;
    let (result, story) = (replay.result()?, replay.story()?);
    let mut value = serde_json::to_value(&result)?;
    value["format"] = FORMAT.into();
    value["story"] = serde_json::to_value(&story)?;
    value["config"] = replay.header.config.clone();
    output.print(&value, || tell(story, &replay.header) + &describe_match(&result))?;
    Ok(Verdict::Done)
}

fn tell(Story { mut blows, deliveries, moments }: Story, header: &Header) -> String {
    blows.sort_by_key(|blows| Reverse((blows.damage as u64, blows.hits + blows.pushes)));
    let mut lines = Vec::from_iter(blows.iter().take(MOST_LINES).map(|blows| tell_blows(blows, header)));
    let lesser = blows.len().saturating_sub(MOST_LINES);
    lines.extend((lesser > 0).then(|| format!("({} left out.)", counted(lesser as u64, "lesser exchange"))));
    lines.extend(deliveries.iter().take(MOST_LINES).map(|&Deliveries { by, packages, weight }| {
        let name = &header.result.bots[by].name;
        format!("{name} delivered {}, weighing {weight}.", counted(packages, "package"))
    }));
    let earlier = moments.len().saturating_sub(MOST_LINES);
    lines.extend((earlier > 0).then(|| format!("({} left out.)", counted(earlier as u64, "earlier moment"))));
    lines.extend(moments[earlier..].iter().map(|moment| tell_moment(moment, header)));
    if lines.is_empty() { "Nobody was hit.\n\n".into() } else { lines.join("\n") + "\n\n" }
}

fn tell_blows(&Blows { by, to, hits, absorbed, damage, pushes }: &Blows, header: &Header) -> String {
    let name = |team: usize| header.result.bots[team].name.as_str();
    let target = match by {
        Some(by) if by == to && has_teams(header) => "its own team",
        Some(by) if by == to => "itself",
        _ => name(to),
    };
    let mut deeds = Vec::new();
    if hits > 0 {
        let shielded = if absorbed > 0 { format!(" ({absorbed} on a shield)") } else { String::new() };
        deeds.push(format!("hit {target} {}{shielded}, for {damage:.0} damage", counted(hits, "time")));
    }
    if pushes > 0 {
        deeds.push(format!("pushed {target} {}", counted(pushes, "time")));
    }
    format!("{} {}.", by.map_or("The arena", name), deeds.join(", and "))
}

fn tell_moment(Moment { step, seat, text, by }: &Moment, header: &Header) -> String {
    let name = |seat: Seat| match &header.seats[seat].name {
        name if has_teams(header) => format!("{name} (seat {seat})"),
        name => name.clone(),
    };
    // A caption may begin by saying which of a team it is about, as the subject does here.
    let text = seat.and_then(|seat| text.strip_prefix(&format!("(seat {seat}) "))).unwrap_or(text);
    let subject = seat.map_or(String::new(), |seat| name(seat) + " ");
    let culprit = by.map_or(String::new(), |by| format!(" by {}", name(by)));
    format!("Step {step}: {subject}{text}{culprit}.")
}

fn has_teams(header: &Header) -> bool {
    header.seats.len() > header.result.bots.len()
}
