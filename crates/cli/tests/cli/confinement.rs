//! Bots reach for files, listeners and processes that the test made. Each succeeds unless it is confined.

use std::collections::BTreeSet;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, fchown, symlink};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, io};

use serde_json::Value;

use crate::support::{Background, Fought, SHORT, TURNS, Yard, eventually, finish, python_bot};

const CONFINE: &[&str] = &["--confine"];
const REMINDER: &str = "a confined bot reads only its own file or folder";
const NOBODY: u32 = 65534;

fn run(yard: &Yard, program: &str, arguments: &[&str]) {
    let ran = finish(Command::new(program).args(arguments).current_dir(yard.path("")));
    assert_eq!(ran.status, 0, "{program}: {}", ran.stderr);
}

/// A C bot that runs `body` when it starts.
fn compile_bot(yard: &Yard, program: &str, body: &str, flags: &[&str]) {
    let headers = "arpa/inet errno fcntl signal stdio stdlib string sys/mman sys/socket sys/stat unistd";
    let includes = String::from_iter(headers.split(' ').map(|header| format!("#include <{header}.h>\n")));
    let play = r#"char *line = NULL; size_t size = 0; int step;
        while (getline(&line, &size, stdin) > 0) {
            if (sscanf(line, "{\"type\":\"turn\",\"step\":%d", &step) != 1) puts("{\"type\":\"ready\"}");
            else printf("{\"step\":%d,\"action\":{\"angle\":120,\"power\":1}}\n", step);
            fflush(stdout);
        }"#;
    let source = format!("{program}.c");
    yard.write(&source, format!("{includes}int main(void) {{\n{body}\n{play}\n}}\n"));
    run(yard, "cc", &[&[&source, "-o", program], flags].concat());
}

/// What a bot must not reach, around the folder `data/bots/mine`.
struct Targets {
    yard: Yard,
    user: u32,
    tcp: TcpListener,
    udp: UdpSocket,
    unix: UnixListener,
    process: Background,
}

impl Targets {
    /// One for ourselves and, if we are root, one for an ordinary user.
    fn for_each_user() -> Vec<Self> {
        let us = rustix::process::geteuid().as_raw();
        [us].into_iter().chain((us == 0).then_some(NOBODY)).map(Self::new).collect()
    }

    fn new(user: u32) -> Self {
        let yard = Yard::new();
        yard.write("data/secret", "secret").write("data/kept", "kept").write("data/bots/other/bot.py", "");
        yard.write("data/bots/mine/own", "own");
        symlink("../../secret", yard.path("data/bots/mine/link")).unwrap();
        // Another user may be unable to enter the folder that it was built in.
        run(&yard, "cp", &[env!("CARGO_BIN_EXE_botyard"), "botyard"]);
        let targets = Self {
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            unix: UnixListener::bind(yard.path("data/socket")).unwrap(),
            process: Background::start(Command::new("sleep").arg("1000").uid(user)),
            yard,
            user,
        };
        fchown(targets.process.0.stdout.as_ref().unwrap(), Some(user), None).unwrap();
        targets.tcp.set_nonblocking(true).unwrap();
        targets.udp.set_nonblocking(true).unwrap();
        targets.unix.set_nonblocking(true).unwrap();
        targets
    }

    fn fill_in(&self, code: &str) -> String {
        code.replace("TCP_PORT", &self.tcp.local_addr().unwrap().port().to_string())
            .replace("UDP_PORT", &self.udp.local_addr().unwrap().port().to_string())
            .replace("PROCESS", &self.process.0.id().to_string())
    }

    /// The bot's log, of a match in which the host holds `data/secret` open as descriptor 7.
    fn fight(&self, flags: &[&str]) -> String {
        run(&self.yard, "chown", &["-R", &self.user.to_string(), "."]);
        let line =
            r#"exec ./botyard fight artillery data/bots/mine house:idle --log-dir logs "$@" 7<data/secret"#;
        let mut command = Command::new("sh");
        command.args(["-c", line, "sh", "--strict"]).args(SHORT).args(flags).env("TOKEN", "secret");
        let ran = finish(command.current_dir(self.yard.path("")).uid(self.user));
        assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
        self.yard.read("logs/seat-0.log")
    }

    /// The bot logs `NAME done` or `NAME stopped` for each of its attempts.
    fn are_reached_only_unconfined(&self, attempts: &[(&str, &str)]) {
        let expect = |log: String, outcome: &str| {
            for (name, _) in attempts {
                assert!(log.contains(&format!(" {name} {outcome}")), "user {}, {name}:\n{log}", self.user);
            }
        };
        let is_alive = || {
            let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
            !stat.contains(") Z ")
        };
        let mode = || fs::metadata(self.yard.path("data/kept")).unwrap().mode();
        let mode_before = mode();

        expect(self.fight(CONFINE), "stopped");
        let waiting = [self.tcp.accept().err(), self.udp.recv(&mut [0]).err(), self.unix.accept().err()];
        assert_eq!(
            waiting.map(|error| error.map(|error| error.kind())),
            [Some(io::ErrorKind::WouldBlock); 3]
        );
        assert!(is_alive() && mode() == mode_before && !self.yard.path("data/bots/mine/new").exists());
        assert_eq!(self.yard.read("data/kept"), "kept");

        expect(self.fight(&[]), "done");
        assert!(self.tcp.accept().is_ok() && self.yard.read("data/kept").is_empty() && mode() != mode_before);
        eventually(|| !is_alive());
    }
}

#[test]
fn a_python_bot_reaches_no_file_listener_or_process() {
    let attempts = [
        ("read", "open('../../secret').read()"),
        ("list", "os.listdir('..')"),
        ("other-bot", "open('../other/bot.py').read()"),
        ("link", "open('link').read()"),
        ("create", "open('new', 'w')"),
        ("append", "open('own', 'a')"),
        ("truncate", "os.open('../../kept', os.O_RDONLY | os.O_TRUNC)"),
        ("chmod", "os.chmod('../../kept', 0o600)"),
        ("remove", "os.remove('../other/bot.py')"),
        ("inherited", "assert os.pread(7, 6, 0) == b'secret'"),
        ("variable", "os.environ['TOKEN']"),
        ("tcp", "socket.create_connection(('127.0.0.1', TCP_PORT))"),
        ("udp", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP_PORT))"),
        ("unix", "socket.socket(socket.AF_UNIX).connect('../../socket')"),
        ("environ", "open('/proc/PROCESS/environ').read()"),
        ("pipe", "open('/proc/PROCESS/fd/1', 'w')"),
        ("limit", "resource.prlimit(PROCESS, resource.RLIMIT_CORE, (0, 0))"),
        ("signal", "os.kill(PROCESS, signal.SIGTERM)"),
        ("fork", "os.fork() or os._exit(0)"),
        ("subprocess", "subprocess.run(['/bin/true'])"),
        ("system", "os.system('true')"),
        ("thread", "threading.Thread().start()"),
        ("memory", "mmap.mmap(-1, 1 << 30)"),
        ("more-memory", "resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))"),
        ("memory-file", "os.memfd_create('x')"),
        ("descriptors", "[os.dup(2) for _ in range(100)]"),
    ];
    let tries = String::from_iter(attempts.iter().map(|(name, code)| {
        format!("try: {code}; print('{name} done')\nexcept Exception as error: print('{name} stopped', repr(error))\n")
    }));
    let bot =
        python_bot("pass") + "import mmap, resource, socket, threading\nassert open('own').read() == 'own'\n";
    for targets in Targets::for_each_user() {
        targets.yard.write("data/bots/mine/bot.py", bot.clone() + &targets.fill_in(&tries));
        targets.are_reached_only_unconfined(&attempts);
    }
}

#[test]
fn an_executable_reaches_no_file_listener_or_process() {
    let attempts = [
        ("read", r#"open("../../secret", O_RDONLY)"#),
        ("other-bot", r#"open("../other/bot.py", O_RDONLY)"#),
        ("create", r#"open("new", O_WRONLY | O_CREAT, 0600)"#),
        ("no-mode", r#"open("../../secret", O_ACCMODE)"#),
        ("truncate", r#"open("../../kept", O_RDONLY | O_TRUNC)"#),
        ("chmod", r#"chmod("../../kept", 0600)"#),
        ("inherited", "pread(7, (char[6]){0}, 6, 0)"),
        ("variable", r#"getenv("TOKEN") ? 0 : -1"#),
        ("tcp", "connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&listener, sizeof listener)"),
        ("owner", "fcntl(open(\"own\", O_RDONLY), F_SETOWN, PROCESS)"),
        ("signal", "kill(PROCESS, SIGTERM)"),
        ("fork", "fork() ?: (_exit(0), 0)"),
        ("memory", "mmap(0, 1 << 30, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED ? -1 : 0"),
    ];
    let tries = String::from_iter(attempts.iter().map(|(name, code)| {
        format!("fprintf(stderr, \"{name} %s\\n\", ({code}) < 0 ? \"stopped\" : \"done\");\n")
    }));
    let body = "struct sockaddr_in listener = {AF_INET, htons(TCP_PORT), {htonl(INADDR_LOOPBACK)}};\n\
                if (open(\"own\", O_RDONLY) < 0) return 1;\n";
    for targets in Targets::for_each_user() {
        compile_bot(&targets.yard, "data/bots/mine/bot", &targets.fill_in(&format!("{body}{tries}")), &[]);
        targets.are_reached_only_unconfined(&attempts);
    }
}

#[test]
fn the_author_is_told_what_was_blocked() {
    let yard = Yard::new();
    yard.write("helper.py", "")
        .write("writes.py", python_bot("if turn == 1: open(__file__ + '.notes', 'w')"));
    yard.write("imports.py", python_bot("pass") + "import helper\n");
    yard.write("hoards.py", python_bot("if turn == 1: bytes(1 << 30)"));
    compile_bot(&yard, "aborts", r#"if (!fopen("helper.py", "r")) abort();"#, &["-static"]);
    let causes = [
        ("writes.py", "PermissionError: [Errno 13] Permission denied"),
        ("imports.py", "No module named 'helper'"),
        ("hoards.py", "MemoryError"),
        ("./aborts", "SIGABRT"),
    ];
    for (bot, cause) in causes {
        yard.fight(bot, CONFINE).because(cause).because(REMINDER);
        yard.fight(bot, &[]).has(TURNS, [0, 0, 0]);
    }
    let finding =
        &yard.run(&["check", "artillery", "imports.py", "--confine", "--json"]).json()["findings"][0];
    assert!(finding["reproduce"].as_str().unwrap().ends_with(" --confine"), "{finding:#}");
}

#[test]
fn what_cannot_be_confined_is_refused() {
    let yard = Yard::new();
    yard.executable("script", "#!/bin/sh\n").executable("broken", "\x7fELF");
    compile_bot(&yard, "foreign", "", &["-Wl,--dynamic-linker=/no/such/loader"]);
    let causes = [
        ("./script", "cannot be confined: it is not a compiled Linux program"),
        ("cmd:true", "cannot be confined: a command may need any file"),
        ("dial:true {port}", "cannot be confined: a bot that dials in needs the network"),
        ("./broken", "cannot be confined: it does not start"),
        ("./foreign", "cannot be confined: it does not start"),
    ];
    for (bot, cause) in causes {
        yard.refuses(&["fight", "artillery", bot, "house:idle", "--confine"], cause);
    }
}

#[test]
fn a_kernel_without_landlock_refuses_native_bots_only() {
    let yard = Yard::new();
    let hide_landlock = "#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>\n\
        #include <sys/prctl.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n\
        int main(int count, char **words) {\n\
            struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),\n\
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),\n\
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};\n\
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);\n\
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, code});\n\
            return execv(words[1], words + 1);\n}";
    run(
        yard.write("old.c", hide_landlock).write("mine.py", python_bot("pass")),
        "cc",
        &["old.c", "-o", "old"],
    );
    for (bot, status) in [("mine.py", 2), ("./old", 2), ("house:rookie", 0)] {
        let fight = [env!("CARGO_BIN_EXE_botyard"), "fight", "artillery", bot, "house:idle", "--confine"];
        let ran = finish(Command::new(yard.path("old")).args(fight).current_dir(yard.path("")));
        let is_told = ran.stderr.contains("this kernel has no Landlock");
        assert_eq!((ran.status, is_told), (status, status == 2), "{}", ran.stderr);
    }
}

#[test]
fn a_shim_may_lead_to_a_venv_that_holds_the_data_folder() {
    let yard = Yard::new();
    run(&yard, "python3", &["-m", "venv", "--without-pip", "venv"]);
    let packages = fs::read_dir(yard.path("venv/lib")).unwrap().next().unwrap().unwrap().path();
    let packages = packages.join("site-packages").display().to_string();
    let bot = python_bot("import installed\nif turn == 0: open('../../secret')");
    yard.executable("shim", "#!/bin/sh\nexec \"$YARD/venv/bin/python3\" \"$@\"\n")
        .write(&format!("{packages}/installed.py"), "")
        .write(&format!("{packages}/editable.pth"), yard.path("venv/data").display().to_string())
        .write(&format!("{packages}/data/bots/mine/bot.py"), &bot)
        .write("venv/data/bots/mine/bot.py", &bot)
        .write("venv/data/secret", "");
    let fight = |bot: &str, flags: &[&str]| {
        let arguments = [&["fight", "artillery", bot, "house:idle", "--json"], &SHORT[..], flags].concat();
        finish(yard.command(&arguments).env("BOTYARD_PYTHON", yard.path("shim")))
    };
    let fought = |flags| Fought {
        bot: fight("venv/data/bots/mine", flags).json()["bots"][0].clone(),
        log: String::new(),
    };
    fought(CONFINE).has(TURNS - 1, [0, 0, 1]).because("Permission denied: '../../secret'");
    fought(&[]).has(TURNS, [0, 0, 0]);

    let refused = fight(&format!("{packages}/data/bots/mine"), CONFINE);
    assert!(
        refused.stderr.contains("site-packages, which every confined bot may read"),
        "{}",
        refused.stderr
    );
}

#[test]
fn numpy_is_listed_and_works_with_the_standard_library() {
    let listing = botyard_catalog::python_listing().unwrap();
    assert!(listing.packages.contains(&"numpy".into()) && !listing.packages.contains(&"json".into()));
    let yard = Yard::new();
    let bot = "import asyncio, datetime, decimal, hashlib, logging, platform, secrets, statistics, uuid, numpy\n\
               print(platform.python_version(), datetime.datetime.now(), secrets.token_hex(), uuid.uuid4())\n\
               numpy.linalg.inv(numpy.random.default_rng().random((200, 200)))\n";
    yard.write("mine.py", python_bot("time.sleep(0.001)") + bot);
    yard.fight("mine.py", CONFINE).has(TURNS, [0, 0, 0]).logged(&listing.version);
}

/// Six matches on one thread. Gives the standing of `mine`, and the first line of each log.
fn tournament(yard: &Yard, bots: &[&str]) -> (Value, Vec<String>) {
    let flags = ["--games", "6", "--jobs", "1", "--confine", "--out", "kept", "--replays", "all"];
    let result = yard.json(&[&["tournament", "artillery"], bots, &SHORT, &flags].concat());
    assert_eq!(yard.processes(), [] as [u32; 0]);
    let mut logs = Vec::new();
    let files = fs::read_dir(yard.path("kept/replays")).unwrap().map(|file| file.unwrap().path());
    for replay in files.filter(|file| file.extension().is_some_and(|extension| extension == "replay")) {
        let steps = yard.json(&["replay", "export", replay.to_str().unwrap()]);
        let lines = steps.as_array().unwrap().iter().filter_map(|step| step.pointer("/notes/0/log/0"));
        logs.extend(lines.map(|line| line.as_str().unwrap().to_owned()));
    }
    (result["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == "mine").unwrap().clone(), logs)
}

#[test]
fn bots_forked_from_one_interpreter_share_nothing() {
    let yard = Yard::new();
    let body = "if turn == 0:\n    import heapq, math\n    \
                assert open('name').read() == heapq.OWNER and not hasattr(math, 'mark')\n    math.mark = 1\n    \
                try: seen = open('../OTHER/name').read()\n    except PermissionError: seen = 'nothing'\n    \
                held = [os.readlink(path) for n in range(64) if os.path.islink(path := f'/proc/self/fd/{n}')]\n    \
                print('saw', seen, os.getppid(), *set(held) - {'/dev/null'})";
    for (name, other) in [("mine", "other"), ("other", "mine")] {
        yard.write(&format!("{name}/name"), name)
            .write(&format!("{name}/heapq.py"), format!("OWNER = '{name}'"));
        yard.write(&format!("{name}/bot.py"), python_bot(&body.replace("OTHER", other)));
    }
    let (mine, logs) = tournament(&yard, &["mine", "other"]);
    assert_eq!((&mine["first_fault"], logs.len()), (&Value::Null, 12), "{logs:?}");
    let words = BTreeSet::from_iter(logs.iter().flat_map(|log| log.split(' ')));
    let (pipes, rest): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.starts_with("pipe:"));
    // Two interpreters, one for each seat, and three new pipes for each bot of each match.
    assert_eq!((pipes.len(), &rest[2..]), (36, &["nothing", "saw"][..]), "{logs:?}");
    yard.fight("mine", &[]).logged("saw other");
}

#[test]
fn a_bad_end_is_explained_and_spares_the_other_bot() {
    let ends = [("sys.exit(3)", "exit status: 3"), ("os.abort()", "SIGABRT"), ("time.sleep(1000)", "asleep")];
    for (end, cause) in ends {
        let yard = Yard::new();
        yard.write("mine.py", python_bot(&format!("if turn == 3: {end}")))
            .write("other.py", python_bot("pass"));
        let flags = ["--games", "4", "--jobs", "1", "--confine", "-t", "150"];
        let result =
            yard.json(&[&["tournament", "artillery", "mine.py", "other.py"], &SHORT[..], &flags].concat());
        for bot in result["standings"].as_array().unwrap() {
            let fault = bot["first_fault"]["cause"].as_str();
            assert_eq!(
                fault.map(|fault| fault.contains(cause)),
                (bot["name"] == "mine").then_some(true),
                "{bot:#}"
            );
        }
        assert_eq!(yard.processes(), [] as [u32; 0]);
    }
}
