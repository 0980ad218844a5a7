//! Courier: the 2002 wire from both ends, and the judges' files and logs.

mod files;
mod logs;
mod wire;

use crate::support::Yard;

/// North first. The base is at (2,1).
const MAP: &str = "..#.\n.@.~\n";
const PACKAGES: &str =
    "[((2,1),[Mk {uid=3, dest=(1,1), weight=11},\n  Mk {uid=4, dest=(1,2), weight=45}])]\n";
const FILES: [&str; 4] = ["--map", "pond.map", "--packages", "pond.packs"];

fn yard() -> Yard {
    let yard = Yard::new();
    yard.write("pond.map", MAP).write("pond.packs", PACKAGES);
    yard
}

#[test]
fn two_starters_that_want_one_package_do_not_shove_each_other_for_ever() {
    let yard = Yard::new();
    yard.write("yard.map", ".....\n..@..\n.....\n")
        .write("yard.packs", "[((3,2),[Mk {uid=1, dest=(5,3), weight=9}])]");
    let scenario = ["--map=yard.map", "--packages=yard.packs", "--starts=[(2,2),(4,2)]", "--money=100"];
    for language in ["js", "python"] {
        yard.json(&["new", "courier", language, "--lang", language]);
        let result =
            yard.json(&[&["fight", "courier", language, language, "--seed=1"], &scenario[..]].concat());
        let score = |seat: usize| result["bots"][seat]["score"].as_u64().unwrap();
        assert_eq!(score(0) + score(1), 9, "{result}");
        // Here they meet with loads, and giving way on single turns falls into step with the shoving.
        let result = yard.json(&["fight", "courier", language, language, "--seed=7", "--money=1000"]);
        assert!(result["steps"].as_u64().unwrap() < 1000, "{result}");
    }
}
