//! The judges' package files: `[((x,y),[Mk {uid=0, dest=(4,11), weight=11}, …]), …]`.

use std::collections::BTreeMap;

use super::Scanner;
use crate::board::{Board, Square};
use crate::config::{MAX_AMOUNT, MAX_PACKAGES};
use crate::freight::Consignment;
use crate::view::Package;

/// Without a board, only what holds on any board is checked.
pub fn read(mut scanner: Scanner, board: Option<&Board>) -> Result<Vec<Consignment>, String> {
    let (mut consignments, mut offsets) = (Vec::new(), Vec::new());
    scanner.list(|scanner| {
        scanner.expect("(")?;
        let square = scanner.square()?;
        scanner.expect(",")?;
        scanner.list(|scanner| {
            let offset = scanner.here();
            if consignments.len() == MAX_PACKAGES {
                return Err(scanner.error_at(offset, format!("there may be at most {MAX_PACKAGES} packages")));
            }
            offsets.push(offset);
            consignments.push((square, package(scanner)?));
            Ok(())
        })?;
        scanner.expect(")")
    })?;
    scanner.finish()?;
    check(&consignments, board).map_err(|(index, problem)| scanner.error_at(offsets[index], problem))?;
    Ok(consignments)
}

fn package(scanner: &mut Scanner) -> Result<Package, String> {
    let offset = scanner.here();
    let (mut id, mut to, mut weight) = (None, None, None);
    scanner.expect("Mk")?;
    scanner.expect("{")?;
    loop {
        if id.is_none() && scanner.accept("uid") {
            scanner.expect("=")?;
            id = Some(scanner.number("an id from 0 to 4294967295")?);
        } else if to.is_none() && scanner.accept("dest") {
            scanner.expect("=")?;
            to = Some(scanner.square()?);
        } else if weight.is_none() && scanner.accept("weight") {
            scanner.expect("=")?;
            weight = Some(scanner.number("a weight from 0 to 1000000000")?);
        } else {
            return Err(scanner.expected("`uid`, `dest` and `weight`, once each"));
        }
        if !scanner.accept(",") {
            break;
        }
    }
    scanner.expect("}")?;
    match (id, to, weight) {
        (Some(id), Some(to), Some(weight)) => Ok(Package { id, to, weight }),
        _ => Err(scanner.error_at(offset, "a package needs `uid`, `dest` and `weight`")),
    }
}

/// Gives the index of the package at fault.
pub fn check(consignments: &[Consignment], board: Option<&Board>) -> Result<(), (usize, String)> {
    let mut ids = Vec::from_iter(consignments.iter().map(|(_, package)| package.id).zip(0..));
    ids.sort_unstable();
    if let Some(&[_, (id, index)]) = ids.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err((index, format!("the id {id} is used twice")));
    }
    for (index, &(at, Package { id, to, weight })) in consignments.iter().enumerate() {
        if weight > MAX_AMOUNT {
            return Err((index, format!("package {id} weighs {weight}, and the most is {MAX_AMOUNT}")));
        }
        let Some(board) = board else { continue };
        for (verb, square) in [("lies at", at), ("is addressed to", to)] {
            if let Some(objection) = board.objection_to(square) {
                let hint = upside_down_hint(consignments, board);
                return Err((index, format!("package {id} {verb} {square}, which is {objection}{hint}")));
            }
        }
    }
    Ok(())
}

fn upside_down_hint(consignments: &[Consignment], board: &Board) -> &'static str {
    let fits =
        |square: Square| board.is_land(Square { y: (board.height() + 1).saturating_sub(square.y), ..square });
    if consignments.iter().all(|&(at, package)| fits(at) && fits(package.to)) {
        "; the map's rows look upside down: bare rows run north first, and rows after `W H` south first"
    } else {
        ""
    }
}

/// `gap` goes between packages: a line end for a file, and nothing for a log.
pub fn write(consignments: &[Consignment], gap: &str) -> String {
    let mut piles = BTreeMap::<Square, Vec<String>>::new();
    for &(at, Package { id, to, weight }) in consignments {
        piles.entry(at).or_default().push(format!("Mk {{uid={id}, dest={to}, weight={weight}}}"));
    }
    let comma = format!(",{gap}");
    let piles = piles.iter().map(|(at, packages)| format!("({at},[{gap}{}])", packages.join(&comma)));
    format!("[{}]\n", Vec::from_iter(piles).join(&comma))
}
