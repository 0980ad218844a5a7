use super::Run;
use crate::LeagueError;

/// Gives the number of rounds that each bot came through.
pub fn play(run: &mut Run) -> Result<Vec<usize>, LeagueError> {
    let bots = run.plan.names.len();
    let (mut field, mut stages) = (bracket(bots), vec![0; bots]);
    while field.len() > 1 {
        let draw = Vec::from_iter(field.chunks(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]));
        let (pairs, walkovers): (Vec<_>, Vec<_>) = draw.iter().partition(|[_, lower]| *lower < bots);
        let byes = Vec::from_iter(walkovers.iter().map(|[higher, _]: &[usize; 2]| *higher));
        // A level meeting goes to the greater total of the game's own points, and then to the higher seed.
        let winners = run.duels(&pairs, &byes, |[higher, lower]| Some(usize::from(lower > higher)))?;
        field.retain(|&bot| byes.contains(&bot) || winners.contains(&Some(bot)));
        field.iter().for_each(|&bot| stages[bot] += 1);
    }
    Ok(stages)
}

/// Seeds in the order of the bracket, so that the best meet last. Those from `bots` up are empty places.
fn bracket(bots: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < bots {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    order
}
