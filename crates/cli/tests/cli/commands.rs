use serde_json::{Value, json};

use crate::support::{SHORT, Yard, python_bot};

const DUEL: [&str; 4] = ["fight", "artillery", "house:rookie", "house:rookie"];

#[test]
fn a_result_has_the_documented_shape() {
    let result = Yard::new().json(&[&DUEL[..], &["--seed", "7"]].concat());
    let head = ["game", "rules", "seed", "repeatable"].map(|key| result[key].clone());
    assert_eq!(head, [json!("artillery"), json!(1), json!("7"), json!(true)]);
    let [first, second] = [0, 1].map(|seat| &result["bots"][seat]);
    assert_eq!((&first["name"], &second["name"]), (&json!("house:rookie"), &json!("house:rookie#2")));
    assert_eq!(first["faults"], json!({ "timeout": 0, "malformed": 0, "crash": 0, "budget": 0 }));
    assert_eq!(result["steps"], first["commands"].as_u64().unwrap() + second["commands"].as_u64().unwrap());
}

#[test]
fn a_seed_that_nobody_chose_is_long_and_repeats_the_match() {
    let yard = Yard::new();
    let (first, second) = (yard.json(&DUEL), yard.json(&DUEL));
    let seed = first["seed"].as_str().unwrap();
    assert!(seed.parse::<u128>().unwrap() > 1 << 80 && first["seed"] != second["seed"]);
    assert_eq!(yard.json(&[&DUEL[..], &["--seed", seed]].concat()), first);
}

#[test]
fn a_tournament_adds_up_and_is_the_same_for_any_number_of_jobs() {
    let play = |jobs| {
        let bots = ["house:random", "house:veteran", "house:rookie"];
        Yard::new().json(
            &[&["tournament", "artillery", "--games", "60", "--seed", "3", "--jobs", jobs], &bots[..]]
                .concat(),
        )
    };
    let result = play("1");
    assert_eq!(result, play("2"));
    assert_eq!(result, play("16"));
    let standings = result["standings"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(standings.iter().map(|bot| &bot["name"])),
        ["house:veteran", "house:rookie", "house:random"]
    );
    let number = |value: &Value| value.as_u64().unwrap();
    let total = |key| standings.iter().map(|bot| number(&bot[key])).sum::<u64>();
    let (decided, draws) =
        (number(&result["seat_wins"][0]) + number(&result["seat_wins"][1]), number(&result["draws"]));
    assert_eq!((number(&result["matches"]), decided + draws), (180, 180));
    assert_eq!([total("wins"), total("losses"), total("draws")], [decided, decided, 2 * draws]);
}

#[test]
fn a_fault_does_not_end_a_tournament_and_its_match_can_be_played_again() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("os._exit(9)"));
    let result = yard.json(&["tournament", "artillery", "mine.py", "house:rookie", "--games", "4"]);
    let mine = &result["standings"][1];
    assert_eq!(
        (&result["matches"], &mine["losses"], &result["repeatable"]),
        (&json!(4), &json!(4), &json!(false))
    );
    let again = yard.json(&[
        "fight",
        "artillery",
        "mine.py",
        "house:rookie",
        "--seed",
        mine["first_fault"]["seed"].as_str().unwrap(),
    ]);
    assert_eq!(again["bots"][0]["first_fault"]["step"], mine["first_fault"]["step"]);
}

#[test]
fn a_correction_is_counted_and_logged_and_strict_stops_at_it() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("if turn == 1: return {'weapon': 'nuke', 'angle': 120, 'power': 1}"));
    let fought = yard.fight("mine.py", &[]);
    assert_eq!(fought.logged(": [correction] ").logged("nuke").bot["corrections"], 1);

    let strict = yard.run(
        &[&["fight", "artillery", "mine.py", "house:idle", "--strict", "--replay", "r"], &SHORT[..]].concat(),
    );
    assert!(strict.status == 1 && strict.stdout.contains("nuke"), "{}", strict.stdout);
    assert_eq!(
        yard.json(&["replay", "info", "r"])["steps"],
        fought.bot["first_correction"]["step"].as_u64().unwrap() + 1
    );
    assert_eq!(yard.run(&[&DUEL[..], &["--strict"]].concat()).status, 0);
}

#[test]
fn games_rules_and_maps_can_be_read_by_people_and_programs() {
    let yard = Yard::new();
    assert!(yard.run(&["games"]).stdout.contains("house:champion"));
    assert_eq!(yard.json(&["games"])[0]["id"], "artillery");
    let rules = yard.run(&["rules", "artillery"]).stdout;
    assert!(["| `gravity` | `9.8` |", "## The protocol", "def act("].iter().all(|part| rules.contains(part)));
    assert_eq!(yard.json(&["rules", "artillery"])["text"], rules);
    assert!(
        yard.run(&["rules", "artillery", "--schema"]).json()["action"]["properties"]["angle"].is_object()
    );

    yard.write("mine.map", yard.run(&["map", "artillery", "ridge", "--seed", "1"]).stdout)
        .write("mine.toml", "rounds = 1");
    yard.json(&[&DUEL[..], &["--map", "mine.map", "--config", "mine.toml", "--replay", "r"]].concat());
    let config = &yard.json(&["replay", "info", "r"])["config"];
    assert_eq!((&config["rounds"], config["heights"].as_array().unwrap().len()), (&json!(1), 200));
}

#[test]
fn bad_input_names_its_cause() {
    let yard = Yard::new();
    yard.write("notes.txt", "hello").write("utf16.toml", b"\xff\xfer\0").write("empty/readme", "");
    yard.write("hunter.py", "").write("loose.c", "").write("rover/bot.asm", "");
    yard.json(&["new", "artillery", "in-c", "--lang", "c"]);
    yard.json(&["new", "artillery", "in-ts", "--lang", "ts"]);
    yard.refuses(&["fight", "artilery", "house:idle", "house:idle"], "did you mean `artillery`?");
    yard.refuses(&DUEL[..3], "artillery takes 2 bots, not 1");
    yard.refuses(&["tournament", "artillery", "house:idle"], "at least two bots");
    for (bot, cause) in [
        ("house:rooky", "did you mean `rookie`?"),
        ("rookie", "did you mean `house:rookie`?"),
        ("localhost:8001", "did you mean `http://localhost:8001`?"),
        ("missing.py", "bot `missing.py`: No such file"),
        ("hunter", "did you mean `hunter.py`?"),
        ("hunter.py@aim", "params are written `BOT@NAME=NUMBER"),
        ("notes.txt", "chmod +x"),
        ("in-c", "`bot.c` must be built: run `make`"),
        ("in-ts/bot.ts", "`bot.ts` must be built: run `npm run build`"),
        ("loose.c", "`loose.c` must be built: name the executable"),
        ("rover", "plays only assembler"),
        ("empty", "has no `bot.py`"),
        ("cmd:", "the command is empty"),
        ("cmd:no-such-program", "`no-such-program` is not a program"),
        ("cmd:sh 'open", "quotation mark"),
        ("cmd:true && true", "`&&` needs a shell"),
        ("http://", "not a valid URL"),
        ("http://127.0.0.1:99999/", "port"),
    ] {
        yard.refuses(&["fight", "artillery", "house:idle", bot], cause);
    }
    for (flag, value, cause) in [
        ("--set", "gravty=1", "did you mean `gravity`?"),
        ("--seed", "seven", "a seed is a whole number"),
        ("--map", "flta", "did you mean `flat`?"),
        ("--map", "notes.txt", "notes.txt: line 1"),
        ("--map", "/dev/zero", "larger than 4 MiB"),
        ("--config", "utf16.toml", "save it as UTF-8"),
        ("--team-size", "2", "a team size of 1, not 2"),
        ("--timeout", "0", "--timeout"),
    ] {
        yard.refuses(&[&DUEL[..], &[flag, value]].concat(), cause);
    }
    assert!(
        yard.run(&["rules", "chess", "--json"]).json()["error"].as_str().unwrap().contains("no game `chess`")
    );
}
