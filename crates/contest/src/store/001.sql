-- Times are seconds since 1970, in UTC. Ids that pages link to are never used twice.

CREATE TABLE site (
    -- Names the cookie, since browsers send a host's cookies to all of its ports.
    id TEXT NOT NULL,
    -- NULL once only claim codes let people in.
    join_code TEXT,
    -- A JSON list.
    allowed_hosts TEXT NOT NULL DEFAULT '[]',
    -- Goes up with whatever the scheduler must hear of, so that a command beside a running server is noticed.
    revision INTEGER NOT NULL DEFAULT 0,
    -- Goes up when a person is deleted, so that a running server drops what it has unpacked.
    erasures INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The name without case or stray spaces. NULL once the team has no members, which frees the name.
    folded TEXT UNIQUE,
    invite TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    password TEXT NOT NULL,
    team INTEGER NOT NULL REFERENCES teams,
    joined INTEGER NOT NULL
) STRICT;
CREATE INDEX people_by_team ON people (team);

-- Every team that a person has been in. Grades go by the one at the deadline.
CREATE TABLE memberships (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    team INTEGER NOT NULL REFERENCES teams,
    since INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX memberships_by_person ON memberships (person);
CREATE INDEX memberships_by_team ON memberships (team);

CREATE TRIGGER on_joining AFTER INSERT ON people
BEGIN INSERT INTO memberships (person, team) VALUES (new.id, new.team); END;
CREATE TRIGGER on_moving AFTER UPDATE OF team ON people
BEGIN INSERT INTO memberships (person, team) VALUES (new.id, new.team); END;

-- The team that was made for each one that the roster names.
CREATE TABLE roster_teams (
    folded TEXT PRIMARY KEY,
    team INTEGER NOT NULL REFERENCES teams
) STRICT;

CREATE TABLE roster (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- These four are as the organiser's sheet has them, and all but the first may be empty.
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    reference TEXT NOT NULL,
    team TEXT NOT NULL,
    -- A row has its code until it is claimed, and then its person.
    code TEXT UNIQUE,
    person INTEGER UNIQUE REFERENCES people ON DELETE CASCADE
) STRICT;

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    -- NULL is the admin.
    person INTEGER REFERENCES people ON DELETE CASCADE,
    expires INTEGER
) STRICT;
CREATE INDEX tokens_by_person ON tokens (person);

CREATE TABLE contests (
    id TEXT PRIMARY KEY,
    -- JSON.
    spec TEXT NOT NULL,
    secret TEXT NOT NULL
) STRICT;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest TEXT NOT NULL REFERENCES contests,
    number INTEGER NOT NULL,
    began INTEGER NOT NULL,
    team_size INTEGER NOT NULL,
    -- JSON: the names of its maps, and what its matches are played under.
    maps TEXT NOT NULL,
    rulebook TEXT NOT NULL,
    UNIQUE (contest, number)
) STRICT;

-- Apart from `seasons`, whose rows can be large, because these change with every result.
CREATE TABLE totals (
    season INTEGER PRIMARY KEY REFERENCES seasons,
    matches INTEGER NOT NULL DEFAULT 0,
    replay_bytes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE bundles (
    hash TEXT PRIMARY KEY,
    zip BLOB NOT NULL
) STRICT;

CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest TEXT NOT NULL REFERENCES contests,
    -- NULL, as is `kind`, for a house bot.
    team INTEGER REFERENCES teams,
    number INTEGER NOT NULL,
    kind TEXT,
    -- A bundle's hash, a URL, what a remote bot says its hash is, or a house bot's name.
    source TEXT NOT NULL,
    submitted INTEGER NOT NULL,
    UNIQUE (contest, team, number),
    UNIQUE (contest, team, kind, source)
) STRICT;

CREATE VIEW named_versions AS
SELECT versions.*, coalesce(teams.name, 'house:' || source) AS name
FROM versions LEFT JOIN teams ON teams.id = team;

-- Submissions that have arrived and have no verdict yet. Finals wait for those that were in time.
CREATE TABLE arrivals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL
) STRICT;

-- Each time that a team chose its entry. The latest is the one on the ladder.
CREATE TABLE choices (
    id INTEGER PRIMARY KEY,
    contest TEXT NOT NULL REFERENCES contests,
    team INTEGER NOT NULL REFERENCES teams,
    version INTEGER NOT NULL REFERENCES versions,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX choices_by_team ON choices (contest, team, at);

-- Where a team stands with the organiser in one contest.
CREATE TABLE rulings (
    contest TEXT NOT NULL REFERENCES contests,
    team INTEGER NOT NULL REFERENCES teams,
    rejections INTEGER NOT NULL DEFAULT 0,
    extension INTEGER,
    disqualified INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest, team)
) STRICT, WITHOUT ROWID;

-- How a version did at a milestone's matches.
CREATE TABLE attempts (
    season INTEGER NOT NULL REFERENCES seasons,
    version INTEGER NOT NULL REFERENCES versions,
    opponent TEXT NOT NULL,
    seeds INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (season, version, opponent, seeds)
) STRICT, WITHOUT ROWID;

-- Their matches are two tournament folders, in `finals/ID`.
CREATE TABLE finals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest TEXT NOT NULL UNIQUE REFERENCES contests,
    -- JSON: the entries, the schedule and the rules, as they were frozen.
    plan TEXT NOT NULL,
    -- Goes up with each ruling that changes the field, so that an outcome for another field is not kept.
    attempt INTEGER NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    failure TEXT,
    -- JSON, and secret but for the stages that are revealed. NULL until it is worked out.
    outcome TEXT,
    revealed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE drafts (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    contest TEXT NOT NULL REFERENCES contests,
    file TEXT NOT NULL,
    text TEXT NOT NULL,
    saved INTEGER NOT NULL,
    PRIMARY KEY (person, contest, file)
) STRICT;

-- The matches of two versions on one seed, from their booking until their results are stored.
CREATE TABLE bouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season INTEGER NOT NULL REFERENCES seasons,
    first INTEGER NOT NULL REFERENCES versions,
    second INTEGER NOT NULL REFERENCES versions,
    map INTEGER NOT NULL,
    seed TEXT NOT NULL,
    legs INTEGER NOT NULL,
    -- The team that asked for it. NULL for a rated bout.
    challenger INTEGER REFERENCES teams,
    -- Why a challenge could not be played.
    failure TEXT
) STRICT;

CREATE TABLE matches (
    -- Twice its bout's id, and one more for the second leg.
    id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL REFERENCES seasons,
    rated INTEGER NOT NULL,
    -- In the order of their seats.
    first INTEGER NOT NULL REFERENCES versions,
    second INTEGER NOT NULL REFERENCES versions,
    map INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    -- JSON, with nothing private in it.
    result TEXT NOT NULL
) STRICT;
CREATE INDEX matches_by_season ON matches (season, id);

CREATE TABLE replays (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    replay BLOB NOT NULL
) STRICT;

-- Each match again from each side, so that a bot's page reads only that bot's rows.
CREATE TABLE sides (
    season INTEGER NOT NULL,
    version INTEGER NOT NULL,
    match INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    faulty INTEGER NOT NULL,
    map INTEGER NOT NULL,
    PRIMARY KEY (season, version, rated, match)
) STRICT, WITHOUT ROWID;

-- All that ratings need, from each side, so that starting up does not read every match.
CREATE TABLE tallies (
    season INTEGER NOT NULL,
    version INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    -- The matches in which the version had a fault.
    faulty INTEGER NOT NULL,
    -- Summed over bouts: matches squared, matches times score, and score squared.
    mm REAL NOT NULL,
    ms REAL NOT NULL,
    ss REAL NOT NULL,
    PRIMARY KEY (season, version, opponent)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_by_matches ON tallies (season, version, wins + draws + losses);

CREATE TABLE ratings (
    season INTEGER NOT NULL,
    version INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    at INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    low INTEGER NOT NULL,
    high INTEGER NOT NULL,
    PRIMARY KEY (season, version, matches)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    -- `web` or `shell`.
    way TEXT NOT NULL,
    -- It speaks of a person or a team as `{}`, so that no name outlives its owner.
    deed TEXT NOT NULL,
    person INTEGER,
    team INTEGER
) STRICT;
