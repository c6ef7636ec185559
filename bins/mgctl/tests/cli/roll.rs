use crate::shard::Shard;

#[test]
fn dice_need_no_root_and_are_worked_out_exactly() {
    let run = Shard::missing().run(&["roll", "2d6+3"]).succeeds();
    let run = run
        .prints("range  5 to 15\nmean   10.00\n")
        .prints(" 5    2.78%  #######\n");
    assert_eq!(run.prints("10   16.67%").err, "");
}

#[test]
fn many_results_are_grouped_and_too_many_are_sampled() {
    let shard = Shard::missing();
    shard
        .run(&["roll", "1d100"])
        .succeeds()
        .prints("97 to 100    4.00%");
    let run = shard
        .run(&["roll", "1d2000000000-1000000000"])
        .succeeds()
        .notes("estimated");
    assert!(
        run.prints("range  -999999999 to 1000000000")
            .out
            .lines()
            .count()
            <= 33
    );
}

#[test]
fn a_range_is_a_subtraction_and_bad_dice_exit_with_2() {
    let shard = Shard::missing();
    shard
        .run(&["roll", "10-20"])
        .succeeds()
        .prints("-10 to -10")
        .notes("1d11+9");
    shard.run(&["roll", "-3"]).succeeds().prints("mean   -3.00");
    for bad in ["d6", "", "999999d999999"] {
        shard.run(&["roll", bad]).exits(2).notes("cannot be rolled");
    }
    shard.run(&["roll"]).exits(2);
}

#[test]
fn a_loot_tables_odds_go_through_nested_tables() {
    let shard = Shard::new();
    let run = shard.run(&["roll", "--loot", "lucky_find"]).succeeds();
    run.prints("6.25%     0.219  garlic")
        .prints("1.00%     0.010  diamond")
        .prints("25.00%  ");
    shard
        .run(&["roll", "--loot", "lucky_fnd"])
        .exits(2)
        .notes("`lucky_find`");
}
