use botyard_core::FaultKind;

use super::*;

const TICK: u64 = 1_500_000;

fn thought(json: Value, work: u64) -> [Input<Action>; 1] {
    [Input::Act { action: action(json), work }]
}

#[test]
fn an_answer_lands_as_many_ticks_late_as_it_took_and_the_bot_is_not_asked_meanwhile() {
    for (work, delay) in [(0, 0), (TICK - 1, 0), (TICK, 1), (7 * TICK / 2, 3)] {
        let mut field = Field::duel();
        field.feed(&thought(fire(1.0), work));
        for _ in 0..delay {
            assert_eq!((field.obs(0).score, Vec::from_iter(field.game.to_act().iter())), (0, vec![1]));
            field.wait(1);
        }
        assert!(field.obs(0).score == 26 && field.game.to_act().contains(0));
    }
}

#[test]
fn a_thinking_tank_carries_on_with_its_last_orders() {
    let mut field = Field::duel().with_obstacle(10, 15);
    field.tick([json!({ "speed": 6 })]);
    field.feed(&thought(json!({ "speed": 0 }), 30 * TICK));
    assert_eq!(field.finish(), [2, 1]);
    assert!(field.game.tick < 30);
}

#[test]
fn a_slow_thinker_misses_no_hit_and_no_patch() {
    let mut field = Field::duel().with_obstacle(10, 15);
    field.feed(&thought(json!({}), 100 * TICK));
    for _ in 0..4 {
        field.tick([json!({}), fire(1.0)]);
        field.wait(24);
    }
    let obs = field.obs(0);
    assert!(field.game.to_act().contains(0));
    assert_eq!((obs.hit_from, obs.map_updates.len(), obs.map_updates[0].strength), (Some(0.0), 1, 0));
}

#[test]
fn a_thought_without_end_never_lands() {
    let mut field = Field::duel();
    field.wait(5);
    field.feed(&thought(fire(1.0), u64::MAX));
    assert_eq!((field.finish(), field.obs(0).score), (vec![1, 1], 0));
}

#[test]
fn a_fault_costs_as_much_time_as_the_longest_thought() {
    let (mut failing, mut slow) = (Field::duel(), Field::duel());
    failing.feed(&[Input::Failed(FaultKind::Crash)]);
    slow.feed(&thought(json!({}), Laser::INFO.limits.turn_work));
    for field in [&mut failing, &mut slow] {
        field.wait(39);
        assert!(!field.game.to_act().contains(0));
        field.wait(1);
        assert!(field.game.to_act().contains(0));
    }
}

#[test]
fn of_two_equal_bots_the_one_that_works_more_gets_fewer_commands_and_loses_more() {
    let (config, quick) = (Config::default(), house("veteran"));
    let mut previous = 0.45;
    for ticks in [1, 4] {
        let slow = Player { extra_work: ticks * TICK, ..house("veteran") };
        for seed in 0..20 {
            let commands = play(&config, &[&slow, &quick], 1, Seed(seed)).commands;
            assert_eq!(commands[0], commands[1].div_ceil(ticks as u32 + 1));
        }
        let score = score(&config, &slow, &quick, 400);
        assert!(score < previous, "{ticks} ticks late, it scores {score}");
        previous = score;
    }
}

#[test]
fn house_bots_pay_for_their_work_and_the_cleverer_pay_more() {
    let game = Laser::new(&Config::default(), &[0, 1], Seed(1)).unwrap();
    let (start, mut obs) =
        (Start { seat: 0, seed: Seed(2), brief: game.brief(0), params: [].into() }, Obs::default());
    game.observe(0, &mut obs);
    let work = Vec::from_iter(crate::kit().house.iter().map(|bot| {
        let mut notebook = Notebook::default();
        (bot.new)(&start).act(&obs, &mut notebook);
        notebook.take_work()
    }));
    assert!(work[0] > 0 && work[1] < work[2] && work[3] < work[4] && work[4] < TICK, "{work:?}");

    let hurried = Config { work_per_tick: 10_000, ..Config::default() };
    let played = play(&hurried, &[&house("idle"), &house("champion")], 1, Seed(1));
    assert!(played.commands[1] < played.commands[0] && played.commands[0] < played.game.tick / 2);
}
