use crate::support::{SHORT, TURNS, Yard, finish, python_bot};

fn fight(source: &str) -> crate::support::Fought {
    Yard::new().write("mine.py", source).fight("mine.py", &[])
}

#[test]
fn whatever_a_bot_prints_goes_to_its_log_and_it_plays_on() {
    let body = "print({'step': 0})\nos.write(1, b'{\"raw\": \\xff}\\n')\nprint('\\x1b[2Jé', file=sys.stderr)\nsys.stdin.read()";
    let fought = fight(&python_bot(body));
    fought
        .has(TURNS, [0, 0, 0])
        .logged(": {'step': 0}\n")
        .logged(": {\"raw\": \u{fffd}}\n")
        .logged(": \u{fffd}[2Jé\n");
    let steps = Vec::from_iter(fought.log.lines().step_by(3).map(|line| line.split_once(':').unwrap().0));
    assert!(steps == ["0", "2", "4", "6"] || steps == ["1", "3", "5", "7"], "{steps:?}");
    assert_eq!(fought.bot["name"], "mine");
}

#[test]
fn an_endless_source_is_refused_unread() {
    let yard = Yard::new();
    std::os::unix::fs::symlink("/dev/zero", yard.path("mine.py")).unwrap();
    yard.refuses(&["fight", "artillery", "mine.py", "house:idle"], "a regular file of at most 32 MiB");
}

#[test]
fn an_exception_costs_one_turn_and_names_its_line() {
    fight(&python_bot("if turn == 1: obs['nothing']"))
        .has(TURNS - 1, [0, 0, 1])
        .because("KeyError: 'nothing' (mine.py, line 9)")
        .logged("if turn == 1: obs['nothing']");
}

#[test]
fn a_file_that_cannot_load_is_explained() {
    fight("def act(obs)\n    pass\n")
        .has(0, [0, 0, TURNS + 1])
        .because("start-up")
        .because("line 1")
        .because("SyntaxError");
    fight("import no_such_module\n").because("No module named 'no_such_module'");
    fight("def play(obs): pass\n").because("has no `def act(obs)`");
}

#[test]
fn what_is_not_an_action_is_explained() {
    fight("def act(obs): pass\n").has(0, [0, 0, TURNS]).because("returned None");
    fight("def act(obs): return {'angle': float('nan')}\n").has(0, [0, TURNS, 0]).because("NaN or infinite");
    fight("def act(obs): return {'buy': {1}}\n").because("an action cannot hold a set");
    fight("def act(obs): return 45\n").because("expected a JSON object");
}

#[test]
fn start_and_end_are_called_and_start_up_has_its_own_allowance() {
    let hooks = "burn(0.6)\ndef start(info): print(info['game'], info['seat'])\ndef end(result): print('rank', result['rank'])\n";
    let yard = Yard::new();
    yard.write("mine.py", python_bot("pass") + hooks);
    yard.fight("mine.py", &["--timeout", "200"])
        .has(TURNS, [0, 0, 0])
        .logged("0: artillery 0\n")
        .logged(": rank ");
}

#[test]
fn a_file_saved_on_windows_plays_beside_modules_with_awkward_names() {
    let yard = Yard::new();
    yard.write("json.py", "raise SystemExit('shadowed')").write("my bot/aim.py", "ANGLE = 120");
    let source = "\u{feff}# é\r\nimport aim\r\ndef act(obs):\r\n\tprint(open('aim.py').read())\r\n\treturn {'angle': aim.ANGLE, 'power': 1}";
    let fought = yard.write("my bot/bot.py", source).fight("my bot/", &[]);
    fought.has(TURNS, [0, 0, 0]).logged("ANGLE = 120");
    assert_eq!(fought.bot["name"], "my bot");
    yard.write("sub/plain.py", python_bot("pass")).fight("sub/plain.py", &[]).has(TURNS, [0, 0, 0]);
}

#[test]
fn a_bots_randomness_follows_the_seed_and_not_its_opponent() {
    let yard = Yard::new();
    yard.write("dice.py", python_bot("import random\nprint(random.random(), list({'a', 'b', 'c', 'd'}))"));
    yard.write("meddler.py", python_bot("import random\nrandom.seed(1)"));
    let log = |opponent, seed| {
        yard.json(
            &[&["fight", "artillery", "dice.py", opponent, "--log-dir", ".", "--seed", seed], &SHORT[2..]]
                .concat(),
        );
        Vec::from_iter(yard.read("seat-0.log").lines().map(|line| line.split_once(' ').unwrap().1.to_owned()))
    };
    assert_eq!(log("house:idle", "1"), log("meddler.py", "1"));
    assert_ne!(log("house:idle", "1"), log("house:idle", "2"));
}

#[test]
fn a_missing_interpreter_is_bad_input() {
    let yard = Yard::new();
    yard.write("mine.py", "");
    let ran = finish(
        yard.command(&["fight", "artillery", "mine.py", "house:idle"]).env("BOTYARD_PYTHON", "python9"),
    );
    assert!(ran.status == 2 && ran.stderr.contains("`python9` was not found"), "{}", ran.stderr);
}
