use crate::support::{TURNS, Yard, python_bot};

fn dial(game: &str, address: &str, bot: &str) -> String {
    format!("dial:{} connect {game} {address} {bot}", env!("CARGO_BIN_EXE_botyard"))
}

#[test]
fn a_client_enters_a_fight_and_its_output_is_its_log() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("print('turn', turn)"));
    yard.fight(&dial("artillery", "{host}:{port}", "mine.py"), &[]).has(TURNS, [0, 0, 0]).logged("turn 3\n");
}

#[test]
fn a_client_of_a_games_own_wire_enters_a_tournament() {
    let yard = Yard::new();
    let play =
        |bot: &str| yard.json(&["tournament", "courier", bot, "house:idle", "--games", "4", "--seed", "3"]);
    let dialled = play(&dial("courier", "{host}:{port}", "house:rookie"));
    assert_eq!(
        (&dialled["standings"][0]["wins"], &dialled["standings"][0]["first_fault"]),
        (&4.into(), &().into())
    );
    assert_eq!(yard.processes(), [] as [u32; 0]);
}

#[test]
fn a_client_that_never_connects_is_explained() {
    let yard = Yard::new();
    let fought = yard.fight("dial:sh -c 'echo no route to {port}; exit 3'", &[]);
    fought.has(0, [0, 0, TURNS + 1]).because("it did not connect (exit status: 3)").because("no route to");
    yard.refuses(&["fight", "artillery", "dial:true", "house:idle"], "must have {port}");
}

#[test]
fn a_client_that_hangs_is_stopped() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("if turn == 1: burn(1000)"));
    let fought = yard.fight(&dial("artillery", "{host}:{port}", "mine.py --no-timeout"), &["-t", "200"]);
    fought.has(1, [TURNS - 1, 0, 0]).because("more than its 200 ms of CPU time");
}
