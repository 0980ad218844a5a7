use std::fs;
use std::path::Path;

use botyard_core::Seed;
use botyard_league::{Folder, Format, LeagueError, Manifest, Replays, Tournament};
use serde_json::{Value, json};

use crate::simulation::{Simulation, seeding};

fn manifest() -> Manifest {
    let (plan, timeout) = (Value::Null, Value::Null);
    Manifest {
        game: "simulation".into(),
        rules: 1,
        seed: Seed(1),
        plan,
        bots: Vec::new(),
        team_size: 1,
        timeout,
        maps: Vec::new(),
    }
}

/// Gives the result, and how many matches had to be played for it.
fn swiss(path: &Path, fuse: usize) -> Result<(Value, usize), LeagueError> {
    let mut simulation = Simulation { fuse, ..Simulation::of(&[0.0, 50.0, 100.0, 150.0, 200.0]) };
    let tournament = Tournament {
        names: &simulation.names(),
        format: Format::Swiss { rounds: 3 },
        games: 4,
        seeding: seeding(1),
    };
    let result = tournament
        .play(&mut Folder::open(path, &manifest(), Replays::None)?.resume(&mut simulation, &|_| ()))?;
    Ok((json!(result), simulation.played.len()))
}

#[test]
fn a_run_that_is_cut_off_at_any_byte_resumes_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let (path, file) = (folder.path(), folder.path().join("results.jsonl"));
    swiss(path, 10).unwrap_err();
    let (result, played) = swiss(path, 100).unwrap();
    assert_eq!((played, &result), (14, &swiss(&path.join("afresh"), 100).unwrap().0));
    let whole = fs::read(&file).unwrap();
    for length in (0..whole.len()).step_by(97).chain([whole.len() - 1, whole.len()]) {
        fs::write(&file, &whole[..length]).unwrap();
        let kept = whole[..length].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(swiss(path, 100).unwrap(), (result.clone(), 24 - kept));
        assert_eq!(fs::read(&file).unwrap(), whole);
    }
}

#[test]
fn a_damaged_line_is_named_and_nothing_is_thrown_away() {
    let folder = tempfile::tempdir().unwrap();
    swiss(folder.path(), 100).unwrap();
    let file = folder.path().join("results.jsonl");
    let damaged = fs::read_to_string(&file).unwrap().replace(r#"{"match":5,"#, r#"{"match":6,"#);
    fs::write(&file, &damaged).unwrap();
    assert!(swiss(folder.path(), 100).unwrap_err().to_string().contains("line 6 is damaged"));
    assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
}

#[test]
fn a_folder_that_is_in_use_or_has_other_files_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let held = Folder::open(&folder.path().join("run"), &manifest(), Replays::None).unwrap();
    assert!(swiss(&held.path, 100).unwrap_err().to_string().contains("in use by another run"));
    assert!(swiss(folder.path(), 100).unwrap_err().to_string().contains("has other files in it"));
}
