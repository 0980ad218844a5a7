use std::io::{BufRead, BufReader, Write, read_to_string};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{FILES, yard};
use crate::support::{Background, Yard};

struct Host {
    process: Background,
    address: String,
}

impl Host {
    fn start(yard: &Yard, arguments: &[&str]) -> Self {
        let usual = ["-p", "0", "--no-open", "--json"];
        let mut process =
            Background::start(&mut yard.command(&[&["host", "courier"], arguments, &usual].concat()));
        let address = process.stderr_line().strip_prefix("listening on ").unwrap().into();
        Self { process, address }
    }

    /// Robots in the order of their ids, each of which has been told the pond's board and its own line.
    fn seat<const N: usize>(&self, purse: &str) -> [Peer; N] {
        let mut robots = [(); N].map(|()| {
            let mut robot = Peer::new(TcpStream::connect(&self.address).unwrap());
            robot.says("Player");
            robot
        });
        for (id, robot) in (1..).zip(&mut robots) {
            robot.hears(&["4 2", ".@.~", "..#.", &format!("{id} {purse}")]);
        }
        robots
    }

    fn result(&mut self) -> Value {
        serde_json::from_str(&self.process.stdout_line()).unwrap()
    }
}

struct Peer(BufReader<TcpStream>);

impl Peer {
    fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Self(BufReader::new(stream))
    }

    fn says(&mut self, line: &str) -> &mut Self {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn hears(&mut self, lines: &[&str]) -> &mut Self {
        for expected in lines {
            let mut line = String::new();
            self.0.read_line(&mut line).unwrap();
            assert_eq!(line, format!("{expected}\n"));
        }
        self
    }

    #[track_caller]
    fn is_hung_up_on(&mut self) {
        assert_eq!(read_to_string(&mut self.0).unwrap(), "");
    }
}

#[test]
fn a_game_with_the_judges_flags_goes_line_for_line() {
    let yard = yard();
    let flags = "-m pond.map -k pond.packs -f 400 -c 15 -i (1,1) -j [(2,1)] -t 60000 -o 2";
    let mut host = Host::start(&yard, &Vec::from_iter(flags.split(' ')));
    let [mut one, mut two] = host.seat("15 400");
    one.hears(&["#1 X 2 Y 1 #2 X 1 Y 1", "3 1 1 11 4 1 2 45"]).says("1 Pick 4 3 \r");
    two.hears(&["#1 X 2 Y 1 #2 X 1 Y 1", ""]).says("1 Drop ");
    one.hears(&["#1 P 3 #2", "4 1 2 45"]).says("-1 Move W");
    two.hears(&["#1 P 3 #2", ""]).says("1  Move E");
    one.hears(&["#1 D 3 E #2 E", ""]).says("1 Move W");
    two.hears(&["#1 D 3 E #2 E", "4 1 2 45 3 1 1 11"]).says("2 Move E");
    one.hears(&["#1 #2 E"]).is_hung_up_on();
    two.hears(&["#1 #2 E", ""]).says("1 Move W");
    two.hears(&["#2 W", "4 1 2 45 3 1 1 11"]).says("1 Pick 3");
    two.hears(&["#2 P 3", "4 1 2 45"]).says("1 Move W");
    two.hears(&["#2 W", ""]).says("1 Drop 3");
    two.hears(&["#2 D 3", ""]).says("393 Drop");
    two.hears(&["#2"]).is_hung_up_on();
    let result = host.result();
    assert_eq!([&result["bots"][0]["score"], &result["bots"][1]["score"], &result["steps"]], [0, 11, 8]);
}

#[test]
fn a_malformed_line_a_disconnection_and_a_timeout_each_kill() {
    let yard = yard();
    let mut host = Host::start(&yard, &[&FILES[..], &["-o", "3", "-t", "1000"]].concat());
    let [mut rude, gone, mut slow] = host.seat("50 5000");
    let start = ["#1 X 1 Y 1 #2 X 1 Y 1 #3 X 1 Y 1", ""];
    drop(gone);
    rude.hears(&start).says("1 Dance").hears(&["#1 #2 #3"]).is_hung_up_on();
    slow.hears(&start).hears(&["#1 #2 #3"]).is_hung_up_on();
    let result = host.result();
    assert_eq!(
        [0, 1, 2].map(|seat| &result["bots"][seat]["first_fault"]["kind"]),
        ["malformed", "crash", "timeout"]
    );
    assert_eq!(result["steps"], 1);
}

#[test]
fn with_n_a_new_game_begins_for_each_robot_and_commands_may_be_sent_ahead() {
    let yard = yard();
    let mut host = Host::start(&yard, &[&FILES[..], &["-n", "1"]].concat());
    for _ in 0..2 {
        let [mut robot] = host.seat("50 5000");
        robot.says("1 Move N\n0 Drop").hears(&["#1 X 1 Y 1", "", "#1 N", "", "#1"]).is_hung_up_on();
        assert_eq!(host.result()["steps"], 2);
    }
}

#[test]
fn a_bot_plays_the_same_game_in_process_through_connect_and_as_a_dial_bot() {
    let (yard, flags) = (yard(), ["--seed=5", "--no-timeout"]);
    let fight = |bot| yard.json(&[&["fight", "courier", "house:rookie", bot], &flags[..]].concat());
    let local = fight("house:rookie");
    assert!(local["bots"][1]["score"].as_u64() > Some(0));

    let mut host = Host::start(&yard, &[&["house:rookie", "-o", "1"], &flags[..]].concat());
    let visit = yard.json(&["connect", "courier", &host.address, "house:rookie"]);
    assert_eq!(host.result()["digest"], local["digest"]);
    assert_eq!(
        (&visit["score"], &visit["commands"]),
        (&local["bots"][1]["score"], &local["bots"][1]["commands"])
    );

    let dial =
        format!("dial:'{}' connect courier {{host}}:{{port}} house:rookie", env!("CARGO_BIN_EXE_botyard"));
    assert_eq!(fight(&dial)["digest"], local["digest"]);
    let series =
        |bot| yard.json(&[&["tournament", "courier", "house:random", bot, "--games=4"], &flags[..]].concat());
    let (dialled, typed) = (series(&dial), series("house:rookie"));
    assert_eq!([&dialled["steps"], &dialled["seat_wins"]], [&typed["steps"], &typed["seat_wins"]]);
}

#[test]
fn connect_plays_on_another_server_at_no_more_than_its_rate() {
    let (yard, listener) = (yard(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap().to_string();
    let command = ["connect", "courier", &address, "house:rookie", "--rate=10", "--json"];
    let mut client = Background::start(&mut yard.command(&command));
    let mut robot = Peer::new(listener.accept().unwrap().0);
    robot.hears(&["Player"]);
    let began = Instant::now();
    robot.says("4 1\n@...\n68 50 100\n#68 X 1 Y 1 \n5 4 1 9 ").hears(&["1 Pick 5"]);
    robot.says("#68 P 5 #9 X 2 Y 1\n").hears(&["1 Move E"]);
    robot.says("#9 #68 X 3 Y 1\r\n\r").hears(&["1 Move E"]);
    robot.says("#68 E\n").hears(&["1 Drop 5"]);
    assert!(began.elapsed() >= Duration::from_millis(300));
    robot.says("#68 D 5");
    drop(robot);
    let visit: Value = serde_json::from_str(&client.stdout_line()).unwrap();
    assert_eq!([&visit["score"], &visit["commands"]], [9, 4]);
}
