use proptest::prelude::*;

use super::*;
use crate::maps::{MAPS, layout};

const TYPED: &str = "\
S........S
..##..5...
..........
..........
..........
..........
..........
S........S
";

fn read(file: &str) -> Result<Config, String> {
    let mut config = Config::default();
    (MAPS.read)(&mut config, file).map(|()| config).map_err(|error| error.0)
}

/// Writes a patch into a bot's copy of the map, as a bot would.
fn paint(cells: &mut [u64], patch: &Value) {
    let number = |value: &Value| value.as_u64().unwrap();
    let rows = patch["rows"].as_array().unwrap();
    assert_eq!(rows.len() as u64, number(&patch["height"]));
    for (row, y) in rows.iter().zip(number(&patch["y"])..) {
        let runs = row.as_array().unwrap().chunks(2);
        let values = Vec::from_iter(runs.flat_map(|run| vec![number(&run[1]); number(&run[0]) as usize]));
        let start = (y * 1024 + number(&patch["x"])) as usize;
        cells[start..][..number(&patch["width"]) as usize].copy_from_slice(&values);
    }
}

#[test]
fn the_brief_has_a_cell_for_each_square_metre_with_y_rising() {
    let brief = json!(Laser::new(&read(TYPED).unwrap(), &[0, 1], Seed(1)).unwrap().brief(0));
    let mut cells = vec![7; 1024 * 1024];
    paint(&mut cells, &brief["map"]);
    assert_eq!((&brief["width"], &brief["height"]), (&json!(320.0), &json!(256.0)));
    assert_eq!(brief["map"]["rows"][192], json!([64, 0, 64, 100, 64, 0, 32, 50, 800, 0]));
    assert_eq!(cells.iter().sum::<u64>(), 250 * 32 * 32);
}

#[test]
fn wear_reaches_each_bot_once_as_a_patch_of_that_tile_alone() {
    let mut field = Field::duel().with_obstacle(10, 15);
    field.tick([fire(1.0)]);
    let patch = json!([{ "x": 320, "y": 480, "width": 32, "height": 32, "rows": vec![[32, 61]; 32] }]);
    assert_eq!([0, 1].map(|seat| json!(field.obs(seat).map_updates)), [patch.clone(), patch]);
    field.feed(&[Input::Failed(botyard_core::FaultKind::Timeout)]);
    assert_eq!([0, 1].map(|seat| field.obs(seat).map_updates.len()), [1, 0]);
}

#[test]
fn the_patches_keep_a_bots_map_true_however_slowly_it_thinks() {
    let config = Config { map: MapKind::Obstacles, ..plain() };
    let mut field = Field::new(&config, &[[380.0, 380.0, 0.0], [30.0, 30.0, 0.0]]);
    let (mut cells, mut truth) = (vec![0; 1024 * 1024], vec![0; 1024 * 1024]);
    paint(&mut cells, &json!(field.game.brief(1).map));
    let start = cells.clone();
    for tick in 0..1500 {
        if field.game.to_act().contains(1) {
            field.obs(1).map_updates.iter().for_each(|patch| paint(&mut cells, &json!(patch)));
        }
        let order =
            json!({ "turret": tick % 200, "fire": if tick < 1400 { field.obs(0).charge } else { 0.0 } });
        let slowly = Input::Act { action: Action::default(), work: tick % 40 * config.work_per_tick };
        field.feed(&[Input::Act { action: action(order), work: 0 }, slowly]);
    }
    paint(&mut truth, &json!(field.game.brief(1).map));
    assert!(cells == truth && cells != start);
}

#[test]
fn a_map_is_small_in_memory_and_on_the_wire() {
    let game = Laser::new(&Config::default(), &[0, 1], Seed(1)).unwrap();
    assert!(size_of_val(&game.terrain) < 500);
    assert!(json!(game.brief(0)).to_string().len() < 32_000);
}

#[test]
fn open_is_empty_obstacles_is_fixed_and_generated_follows_the_seed() {
    let written = |name, seed| {
        let mut config = read(TYPED).unwrap();
        (config.columns, config.rows) = (32, 32);
        (MAPS.choose)(&mut config, name);
        (MAPS.write)(&config, Seed(seed)).unwrap()
    };
    assert_eq!(written("open", 1), (".".repeat(32) + "\n").repeat(32));
    assert_eq!(written("obstacles", 1).matches('#').count(), 84);
    assert_eq!(written("obstacles", 1), written("obstacles", 2));
    assert_ne!(written("generated", 1), written("generated", 2));
}

#[test]
fn a_file_as_people_type_it_gives_the_same_map() {
    let clean = read(TYPED).unwrap();
    assert_eq!((MAPS.write)(&clean, Seed(1)).unwrap(), TYPED);
    for typed in [
        format!("\u{feff}{}", TYPED.replace('\n', "\r\n")),
        TYPED.replace('\n', "\r"),
        format!("\n\t{}", TYPED.replace('\n', " \n\n\t")),
        TYPED.trim_end().replace('.', "0").to_lowercase(),
    ] {
        assert_eq!(read(&typed).unwrap(), clean);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    for (file, problem) in [
        (String::new(), "a map needs 8 to 32 lines, and this has 0"),
        (TYPED.repeat(5), "a map needs 8 to 32 lines, and this has more"),
        ("...\n".repeat(8), "a map needs 8 to 32 tiles in a line, and this has 3"),
        (format!("\n{}", TYPED.replace("5.", "5")), "line 3 has 9 tiles, but the first has 10"),
        (TYPED.replace('5', "é"), "line 2, column 7: 'é' is not a tile; write `.` for open ground"),
        (TYPED.replace('5', " "), "line 2, column 7: ' ' is not a tile"),
    ] {
        let refusal = read(&file).unwrap_err();
        assert!(refusal.starts_with(problem), "{refusal}");
    }
}

#[test]
fn a_map_with_no_room_for_the_tanks_is_refused() {
    let refusal =
        |config: Config, tanks| Laser::new(&config, &Vec::from_iter(0..tanks), Seed(1)).err().unwrap().0;
    assert!(refusal(read(TYPED).unwrap(), 5).starts_with("5 tanks need 5 starts, and the map marks 4"));
    assert_eq!(
        refusal(read(&"########\n".repeat(8)).unwrap(), 2),
        "the map has too few open tiles for 2 tanks"
    );
    assert!(refusal(Config { rows: 9, ..read(TYPED).unwrap() }, 2).starts_with("`layout` is 10 by 8 tiles"));
}

#[test]
fn marked_starts_go_to_teams_in_groups_and_by_chance() {
    let mut northern = 0;
    for seed in 0..400 {
        let game = Laser::new(&read(TYPED).unwrap(), &[0, 0, 1, 1], Seed(seed)).unwrap();
        let y = Vec::from_iter(game.tanks.iter().map(|tank| tank.position.y));
        assert!(y == [240.0, 240.0, 16.0, 16.0] || y == [16.0, 16.0, 240.0, 240.0]);
        northern += u32::from(y[0] > 100.0);
    }
    assert!((170..230).contains(&northern), "{northern}");
}

proptest! {
    #![proptest_config(trials(300))]

    #[test]
    fn a_built_in_map_is_symmetric_and_connected_and_its_tanks_start_unharmed(
        seed: u128, columns in 8..=32usize, rows in 8..=32usize, obstacle_pairs in 0..=50u32, tanks in 2..=16usize,
        map in prop::sample::select(&[MapKind::Generated, MapKind::Obstacles][..]),
    ) {
        let config = Config { columns, rows, obstacle_pairs, map, ..Config::default() };
        let mut grid = layout(&config, Seed(seed)).unwrap().terrain.grid;
        for tile in Tile::all(columns, rows) {
            let twin = Tile::new(columns as i32 - 1 - tile.column, rows as i32 - 1 - tile.row);
            prop_assert_eq!(grid.is_blocked(tile), grid.is_blocked(twin));
        }
        let mut flood = vec![Tile::new(0, 0)];
        while let Some(tile) = flood.pop() {
            if !grid.is_blocked(tile) {
                grid.block(tile, 1, 1);
                flood.extend([(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| tile.offset(x, y)));
            }
        }
        prop_assert!(Tile::all(columns, rows).all(|tile| grid.is_blocked(tile)));

        let game = Laser::new(&config, &Vec::from_iter(0..tanks), Seed(seed)).unwrap();
        let mut field = Field { game, report: Report::default() };
        field.wait(1);
        prop_assert_eq!(field.game.alive.iter().count(), tanks);
    }
}
