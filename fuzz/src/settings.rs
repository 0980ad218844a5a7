//! Map files, config files, and the values of a game's own flags, such as Courier's package files.

use std::fmt::Write;
use std::sync::LazyLock;

use botyard_runner::{Settings, TextFile};

use crate::subject::{SEED, SUBJECTS, Subject};
use crate::{NEXT_FILE, choose};

/// In place of a bot's number, it says that the file is a config.
const CONFIG: u8 = b'=';

/// A byte for the game, a byte for the house bot, and the file.
pub fn feed_map(input: &[u8]) -> Option<()> {
    let (&[game, bot], file) = input.split_first_chunk()?;
    let (Subject { game, typed, .. }, text) = (choose(&SUBJECTS, game), str::from_utf8(file).ok()?);
    if bot != CONFIG {
        return typed.read_and_play(text, &[], bot);
    }
    let file = Some(TextFile { name: "config".into(), text: text.into() });
    let config = game.arena(&Settings { file, ..Settings::default() }).ok()?.config();
    game.arena_of(&config).expect("a replay can carry any config that was accepted");
    typed.play(config, 2)
}

pub fn map_samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for (index, Subject { game, small, .. }) in (0..).zip(SUBJECTS.iter()) {
        let map = small.map(SEED).unwrap();
        samples.extend([2, 4].map(|bot| [&[index, bot], map.as_bytes()].concat()));
        for settings in game.settings().chunks(4) {
            let mut config = String::new();
            for setting in settings {
                writeln!(config, "{} = {}", setting.key, setting.default).unwrap();
            }
            samples.push([&[index, CONFIG], config.as_bytes()].concat());
        }
    }
    samples
}

static WITH_FLAGS: LazyLock<Vec<&Subject>> =
    LazyLock::new(|| SUBJECTS.iter().filter(|subject| !subject.game.flags().is_empty()).collect());

/// A byte for the game, a byte for the house bot, a map, and a value for each flag.
pub fn feed_flags(input: &[u8]) -> Option<()> {
    let (&[game, bot], files) = input.split_first_chunk()?;
    let files = Vec::from_iter(str::from_utf8(files).ok()?.split(NEXT_FILE));
    choose(&WITH_FLAGS, game).typed.read_and_play(files[0], &files[1..], bot)
}

pub fn flag_samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for (index, Subject { game, small, .. }) in (0..).zip(WITH_FLAGS.iter()) {
        let mut files = vec![small.map(SEED).unwrap()];
        files.extend(small.map_companions(SEED).unwrap().into_iter().map(|file| file.text));
        let mut add = |bot, files: &[&str]| {
            samples.push([&[index, bot], files.join(NEXT_FILE).as_bytes()].concat());
        };
        add(4, &Vec::from_iter(files.iter().map(String::as_str)));
        if game.info().id == "courier" {
            let packages = "[((1,1),[Mk {uid=0, dest=(1,3), weight=11}, Mk {uid=7, dest=(3,2), weight=0}]),\n((2,2),[])]";
            (2..5).for_each(|bot| add(bot, &["..#\n~..\n@..\n", packages, "(2,1)", "[(1,1)]"]));
        }
    }
    samples
}
