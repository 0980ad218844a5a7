//! No process outlives its match, however that ends.

use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::support::{Background, SHORT, TURNS, Yard, eventually, python_bot};

/// A child that ignores signals, and a daemon that has left both its parent and its session.
const BREED: &str = "subprocess.Popen(['sh', '-c', 'trap \"\" TERM INT HUP; sleep 1000 & sleep 1000'])\n\
                     subprocess.run(['sh', '-c', 'sleep 1000 &'], start_new_session=True)";

#[test]
fn children_and_daemons_end_with_the_match() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot(BREED)).fight("mine.py", &[]).has(TURNS, [0, 0, 0]);
    yard.write("mine.py", python_bot(&format!("{BREED}\nos._exit(1)")))
        .fight("mine.py", &[])
        .has(0, [0, 0, TURNS]);
    let lingering = python_bot(BREED) + "def end(result): time.sleep(1000)\n";
    yard.write("mine.py", lingering).fight("mine.py", &[]).has(TURNS, [0, 0, 0]);
}

#[test]
fn a_bot_that_kills_its_own_group_harms_only_itself() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot(&format!("{BREED}\nos.kill(0, signal.SIGKILL)")));
    yard.fight("mine.py", &[]).has(0, [0, 0, TURNS]).because("SIGKILL");
}

#[test]
fn one_match_ending_leaves_the_daemons_of_another_alone() {
    let yard = Yard::new();
    let body = "global daemon\n\
                if turn == 0: daemon = int(subprocess.check_output('sleep 1000 >/dev/null & echo $!', shell=True, start_new_session=True))\n\
                time.sleep(0.02); os.kill(daemon, 0)";
    yard.write("mine.py", python_bot(body));
    let result = yard.json(
        &[&["tournament", "artillery", "mine.py", "house:idle", "--games", "8", "-j", "3"], &SHORT[..]]
            .concat(),
    );
    assert!(
        result["standings"].as_array().unwrap().iter().all(|bot| bot["faults"]["crash"] == 0),
        "{result:#}"
    );
    assert_eq!(yard.processes(), [] as [u32; 0]);
}

#[test]
fn the_tree_ends_when_the_host_is_interrupted_or_killed() {
    for (command, signal) in [
        ("fight", Signal::INT),
        ("tournament", Signal::INT),
        ("fight", Signal::TERM),
        ("fight", Signal::KILL),
    ] {
        let yard = Yard::new();
        yard.write("mine.py", python_bot(&format!("{BREED}\nopen('bred', 'w').close()\ntime.sleep(1000)")));
        let host = Background::start(
            yard.command(&[command, "artillery", "mine.py", "mine.py", "--no-timeout"]).process_group(0),
        );
        eventually(|| yard.path("bred").exists());
        assert!(yard.processes().len() >= 7);
        kill_process_group(Pid::from_child(&host.0), signal).unwrap();
        eventually(|| yard.processes().is_empty());
    }
}
