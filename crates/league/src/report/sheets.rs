use std::io::{self, Write};

use crate::{Folder, Manifest, Standing, TournamentResult};

/// A spreadsheet would run a cell such as `=1+1`, and takes a leading apostrophe to mean text.
pub fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

pub fn standings(result: &TournamentResult, file: &mut dyn Write) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(file);
    let header =
        "bot,rating,rating_low,rating_high,best_rank,worst_rank,wins,draws,losses,corrections,faults";
    sheet.write_record(header.split(','))?;
    for Standing { name, conduct, rating, .. } in &result.standings {
        let (record, faults) = (conduct.record, conduct.faults.total());
        let counts = [record.wins, record.draws, record.losses, conduct.corrections, faults];
        sheet.serialize((
            spreadsheet_text(name),
            rating.rating,
            rating.rating_interval,
            rating.rank_range,
            counts,
        ))?;
    }
    sheet.flush()
}

/// A row for each bot in each match.
pub fn matches(folder: &Folder, manifest: &Manifest, file: &mut dyn Write) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(file);
    sheet.write_record("match,seed,map,steps,seat,bot,rank,score,commands,corrections,faults".split(','))?;
    for entry in folder.entries()? {
        let entry = entry?;
        let map = manifest.maps.get(entry.map).and_then(|map| map.name.as_deref()).map(spreadsheet_text);
        let game = (entry.number, entry.result.seed, map, entry.result.steps);
        for (seat, bot) in entry.result.bots.iter().enumerate() {
            let counts = [bot.commands, bot.corrections, bot.faults.total()];
            sheet.serialize((&game, seat, spreadsheet_text(&bot.name), bot.rank, bot.score, counts))?;
        }
    }
    sheet.flush()
}
