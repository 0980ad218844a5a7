//! Reads a roster as spreadsheets save it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::name::fold;

pub const MOST_ROSTER_BYTES: usize = 8 << 20;
const MOST_PEOPLE: usize = 20_000;
const MOST_CELL_CHARACTERS: usize = 200;
/// A title and notes may stand above the header.
const MOST_ROWS_ABOVE: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Listed {
    pub name: String,
    pub email: String,
    /// The organiser's own id for them, such as a student number.
    pub reference: String,
    pub team: String,
}

#[derive(Debug)]
pub struct Sheet {
    /// Each with its line in the file.
    pub people: Vec<(u64, Listed)>,
    pub ignored_columns: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    FirstName,
    LastName,
    Email,
    Reference,
    Team,
}

impl Column {
    fn headed(header: &str) -> Option<Self> {
        Some(match fold(header).replace(|character: char| !character.is_alphanumeric(), "").as_str() {
            "name" | "fullname" | "student" | "studentname" | "participant" | "person" => Self::Name,
            "firstname" | "givenname" | "forename" => Self::FirstName,
            "lastname" | "familyname" | "surname" => Self::LastName,
            "email" | "emailaddress" | "mail" => Self::Email,
            "id" | "studentid" | "studentnumber" | "idnumber" | "reference" => Self::Reference,
            "team" | "teamname" => Self::Team,
            _ => return None,
        })
    }
}

type Row = (u64, Vec<String>);

pub fn read(bytes: &[u8]) -> Result<Sheet, String> {
    if bytes.len() > MOST_ROSTER_BYTES {
        return Err(format!("a roster has at most {} MiB", MOST_ROSTER_BYTES >> 20));
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    if is_garbled || text.contains('\0') {
        return Err(
            "this is not UTF-8 text, so its accents would be a guess; save it as \"CSV UTF-8\"".into()
        );
    }
    if text.matches('"').count() % 2 == 1 {
        return Err("a quotation mark is not closed, and would swallow the rows after it".into());
    }
    let known = |cells: &[String]| Vec::from_iter(cells.iter().filter_map(|cell| Column::headed(cell)));
    let headers = [b'\t', b';', b','].into_iter().filter_map(|delimiter| {
        let candidates = rows(&text, delimiter).take(MOST_ROWS_ABOVE).enumerate();
        let mut candidates = candidates.map(|(index, (_, cells))| (known(&cells), cells.len(), index));
        let has_names =
            |columns: &[Column]| columns.contains(&Column::Name) || columns.contains(&Column::LastName);
        candidates
            .find(|(columns, ..)| has_names(columns))
            .map(|(columns, width, index)| ((columns.len(), width), delimiter, index))
    });
    let (_, delimiter, index) = headers.max_by_key(|(fit, ..)| *fit).ok_or(
        "it has no header row: one column must be headed `name`, or two `first name` and `last name`; `email`, `id` and `team` are read too",
    )?;
    let mut rows = rows(&text, delimiter).skip(index);
    let (_, header) = rows.next().expect("it was found there");
    let columns = Vec::from_iter(header.iter().map(|cell| Column::headed(cell)));
    if let Some(twice) =
        (0..columns.len()).find(|&at| columns[at].is_some() && columns[..at].contains(&columns[at]))
    {
        return Err(format!(
            "the column `{}` says what an earlier one does; remove one of them",
            header[twice]
        ));
    }
    let people =
        rows.take(MOST_PEOPLE + 1).map(|row| person(row, &columns)).collect::<Result<Vec<_>, _>>()?;
    if !(1..=MOST_PEOPLE).contains(&people.len()) {
        return Err(format!("a roster has 1 to {MOST_PEOPLE} people under its header"));
    }
    let ignored =
        header.into_iter().zip(columns).filter(|(cell, column)| column.is_none() && !cell.is_empty());
    Ok(Sheet { people, ignored_columns: ignored.map(|(cell, _)| cell).collect() })
}

/// Those that are not blank, with their cells tidied.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut line, mut counted_to) = (1, 0);
    let row = move |record: csv::StringRecord| {
        // The reader's own count is one behind after a blank line, and with CRLF.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
        line += text[std::mem::replace(&mut counted_to, start)..start].matches('\n').count() as u64;
        (line, Vec::from_iter(record.iter().map(|cell| Vec::from_iter(cell.split_whitespace()).join(" "))))
    };
    reader.into_records().flatten().map(row).filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
}

fn person((line, cells): Row, columns: &[Option<Column>]) -> Result<(u64, Listed), String> {
    let cell = |wanted| {
        columns.iter().zip(&cells).find(|(column, _)| **column == Some(wanted)).map_or("", |(_, cell)| cell)
    };
    // Beside a first name, a column headed `name` holds the last name, and the other way round.
    let [whole, first, last] = [Column::Name, Column::FirstName, Column::LastName].map(cell);
    let name = match (first, last) {
        ("", last) if !whole.contains(last) => format!("{whole} {last}"),
        (first, "") if !whole.contains(first) => format!("{first} {whole}"),
        _ if whole.is_empty() => format!("{first} {last}"),
        _ => whole.into(),
    };
    let [email, reference, team] =
        [Column::Email, Column::Reference, Column::Team].map(|column| cell(column).to_string());
    let listed = Listed { name: name.trim().into(), email, reference, team };
    let is_too_long = |cell: &&String| cell.chars().count() > MOST_CELL_CHARACTERS;
    if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        Err(format!(
            "line {line} has more cells than the header; a name with a comma in it needs quotation marks"
        ))
    } else if !listed.name.contains(char::is_alphanumeric) {
        Err(format!("line {line} has no name"))
    } else if [&listed.name, &listed.email, &listed.reference, &listed.team].iter().any(is_too_long) {
        Err(format!(
            "line {line} has a cell of over {MOST_CELL_CHARACTERS} characters; is a quotation mark left open?"
        ))
    } else if cells.iter().any(|cell| cell.contains(char::is_control)) {
        Err(format!("line {line} has control characters"))
    } else if has_open_quote(&cells) {
        Err(format!("line {line} has a quotation mark in a cell; remove it, or the space before it"))
    } else {
        Ok((line, listed))
    }
}

/// After a space, a quotation mark does not quote, and the cells that follow may be shifted.
fn has_open_quote(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.starts_with('"') && cell.matches('"').count() % 2 == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(bytes: impl AsRef<[u8]>) -> Vec<Listed> {
        read(bytes.as_ref()).unwrap().people.into_iter().map(|(_, listed)| listed).collect()
    }

    #[test]
    fn a_sheet_reads_alike_however_it_was_saved() {
        let clean = people("name,email,team\nZoë Dubois,zoe@school.test,Red\n\"Li, Wei\",,\n");
        assert_eq!((clean[0].team.as_str(), clean[1].name.as_str()), ("Red", "Li, Wei"));
        let semicolons = "\u{feff}Class 4b, spring;;\r\n;;\r\n NAME ;E-Mail;Team;Notes\r\nZoë  Dubois ;zoe@school.test;Red;a, b\r\n\r\nLi, Wei;;\r\n;;;\r\n";
        let tabs = "\u{feff}sep=\t\nTeam\tFirst name\tSurname\tEmail address\nRed\tZoë\tDubois\tzoe@school.test\n\tLi,\tWei";
        assert_eq!(people(semicolons), clean);
        for header_and_row in
            ["Name,Surname\nAnn,Lee", "Name,First name\nLee,Ann", "Name,Surname\nAnn Lee,Lee"]
        {
            assert_eq!(people(header_and_row)[0].name, "Ann Lee");
        }
        assert_eq!(people(Vec::from_iter(tabs.encode_utf16().flat_map(u16::to_le_bytes))), clean);
        let sheet = read(semicolons.as_bytes()).unwrap();
        assert_eq!(
            (sheet.people[0].0, sheet.people[1].0, sheet.ignored_columns),
            (4, 6, vec!["Notes".to_string()])
        );
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        let refusals: [(&[u8], _); 9] = [
            (b"email,name\na@x,\"Ann\nb@x,Ben\n", "not closed"),
            (b"name\nAnn\n```\n", "line 3 has no name"),
            (b"name\nZo\xeb", "CSV UTF-8"),
            (b"Ann,ann@school.test\n", "no header row"),
            (b"name,email\n", "1 to 20000 people"),
            (b"name,team\nAnn,Red\nLi, Wei,Red\n", "line 3 has more cells"),
            (b"name,email\n\n,ann@school.test\n", "line 3 has no name"),
            (b"name,Full Name\nAnn,Ann\n", "`Full Name` says"),
            (b"id,name,team\n1, \"Li, Wei\"\n", "line 2 has a quotation mark"),
        ];
        for (bytes, cause) in refusals {
            assert!(read(bytes).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn any_roster_reads_back_and_no_damage_causes_a_panic() {
        const MARKS: [&str; 10] = [",", ";", "\t", "\"", "\r", "\n", " ", "é", "\u{feff}", "name"];
        let mut rng = botyard_core::Seed(1).stream("roster", 0);
        for _ in 0..1000 {
            let mut cell = || format!("A{}z", ["", ", ", ";", "\"", " é", "'"][rng.below(6)]);
            let mut listed = || Listed { name: cell(), email: cell(), reference: cell(), team: cell() };
            let written = [listed(), listed()];
            let delimiter = b",;\t"[rng.below(3)];
            let mut sheet = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            sheet.write_record(["Team", "Name", "ID", "Email"]).unwrap();
            for Listed { name, email, reference, team } in &written {
                sheet.write_record([team, name, reference, email]).unwrap();
            }
            let mut bytes = sheet.into_inner().unwrap();
            assert_eq!(people(&bytes), written);
            for _ in 0..4 {
                let place = rng.below(bytes.len());
                bytes.splice(place..place + rng.below(2), MARKS[rng.below(MARKS.len())].bytes());
                let read = read(&bytes).map_or(Vec::new(), |sheet| sheet.people);
                assert!(read.iter().all(|(line, listed)| *line > 0 && !listed.name.is_empty()));
            }
        }
    }
}
