//! What a game says about itself is true.

use botyard_core::Seed;
use botyard_runner::{MapChoice, Options, Settings, TextFile, erase};
use serde_json::Value;

use crate::for_every_game;
use crate::support::house;

for_every_game! {
    fn the_figures_in_the_rules_are_the_defaults(kit) {
        let (rules, settings) = (kit.rules, erase(kit).settings());
        let prose = rules.split("```").step_by(2);
        let spans = prose.flat_map(|prose| prose.split('`').skip(1).step_by(2));
        let mut checked = 0;
        for (key, written) in spans.filter_map(|span| span.split_once(" = ")) {
            let Ok(written) = written.parse::<toml::Value>() else { continue };
            let setting = settings.iter().find(|setting| setting.key == key);
            let default = &setting.unwrap_or_else(|| panic!("the rules give a figure for `{key}`, which is no setting")).default;
            let plain = |value: &Value| value.as_f64().map_or(value.clone(), Value::from);
            assert_eq!(plain(&serde_json::to_value(written).unwrap()), plain(default), "{key}");
            checked += 1;
        }
        assert!(checked > 0, "the rules give no figure");
    }

    fn every_setting_is_explained_and_every_number_is_bounded(kit) {
        for setting in erase(kit).settings() {
            assert!(!setting.about.is_empty(), "{}", setting.key);
            if let Some(default) = setting.default.as_f64() {
                let (low, high) = setting.minimum.zip(setting.maximum).unwrap_or_else(|| panic!("{} is unbounded", setting.key));
                assert!((low..=high).contains(&default), "{}", setting.key);
            }
        }
    }

    fn each_setting_at_either_bound_plays_or_is_refused(kit) {
        let bots = [&house(&kit, "champion"), &house(&kit, "random")];
        let game = erase(kit);
        let numbers = game.settings().into_iter().filter(|setting| setting.default.is_number());
        for setting in numbers {
            for bound in [setting.minimum, setting.maximum].into_iter().flatten() {
                let settings = Settings { assignments: vec![format!("{}={bound}", setting.key)], ..Settings::default() };
                if let Err(refusal) = game.arena(&settings).unwrap().play(&bots, Seed(3), Options::default()) {
                    assert!(refusal.to_string().contains(&setting.key), "{}={bound}: {refusal}", setting.key);
                }
            }
        }
    }

    fn every_map_plays_and_reads_back(kit) {
        let bots = [&house(&kit, "veteran"), &house(&kit, "rookie")];
        let game = erase(kit);
        let arena = |map| game.arena(&Settings { map: Some(map), ..Settings::default() }).unwrap();
        for &name in game.maps() {
            let text = arena(MapChoice::Named(name)).map(Seed(9)).unwrap();
            let as_windows_saves_it = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let from_file = arena(MapChoice::File(TextFile { name: name.into(), text: as_windows_saves_it }));
            assert_eq!(from_file.map(Seed(9)).unwrap(), text);
            let played = from_file.play(&bots, Seed(9), Options { record: true, ..Options::default() }).unwrap();
            game.verify(&played.replay.unwrap()).unwrap();
        }
    }
}
