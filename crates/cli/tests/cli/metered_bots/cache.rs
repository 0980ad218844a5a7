//! The cache of compiled modules changes how soon a match starts, and nothing else.

use std::fs;
use std::path::PathBuf;

use super::work_by_step;
use crate::support::{SHORT, Yard, finish};

/// Plays with these environment variables in place of the tests' own cache, and gives the bot's fuel.
fn work(yard: &Yard, bot: &str, environment: &[(&str, PathBuf)]) -> Vec<u64> {
    let mut fight =
        yard.command(&[&["fight", "artillery", bot, "house:idle", "--replay=match"], &SHORT[..]].concat());
    let ran = finish(fight.env_remove("BOTYARD_CACHE").envs(environment.iter().cloned()));
    assert_eq!((ran.status, ran.stderr.contains("cache")), (0, false), "{}", ran.stderr);
    work_by_step(yard)
}

#[test]
fn fuel_is_the_same_with_a_cold_warm_damaged_or_unwritable_cache() {
    let yard = Yard::new();
    yard.write("mine.js", "const act = () => ({ angle: 90 + Math.random() })").write("file", "");
    let home = [("HOME", yard.path("home")), ("XDG_CACHE_HOME", yard.path("home/.cache"))];
    let cold = work(&yard, "mine.js", &home);
    assert!(cold.len() == 4 && cold[0] > 0);

    let entries = Vec::from_iter(fs::read_dir(yard.path("home/.cache/botyard/modules")).unwrap().flatten());
    let [entry] = &entries[..] else { panic!("{entries:?}") };
    let identity = || std::os::unix::fs::MetadataExt::ino(&fs::metadata(entry.path()).unwrap());
    let first = identity();
    assert_eq!(work(&yard, "mine.js", &home), cold);
    assert_eq!(identity(), first, "a warm start compiles nothing");

    let mut code = fs::read(entry.path()).unwrap();
    code[100_000..200_000].fill(0xcc);
    fs::write(entry.path(), code).unwrap();
    assert_eq!(work(&yard, "mine.js", &home), cold);
    assert_ne!(identity(), first, "a damaged entry is replaced");

    assert_eq!(work(&yard, "mine.js", &[("BOTYARD_CACHE", yard.path("file/below"))]), cold);
}

#[test]
fn a_match_with_no_metered_bot_leaves_the_cache_alone() {
    let yard = Yard::new();
    work(&yard, "house:rookie", &[("BOTYARD_CACHE", yard.path("cache"))]);
    assert!(!yard.path("cache").exists());
}
