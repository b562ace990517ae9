//! Time controls, and the clocks that run on them.

use std::time::Duration;

use heibai_rules::clock::{Clock, ClockError, TimeControl};

/// The reading after each of some turns, as seconds and periods.
fn readings(control: &str, turns: &[u64]) -> Vec<(u64, Option<u8>)> {
    let mut clock = Clock::new(control.parse().unwrap());
    let reading = |&seconds| {
        clock = clock.after(Duration::from_secs(seconds));
        clock.end_turn();
        assert_eq!(clock.to_string().parse(), Ok(clock));
        (clock.reading().time.as_secs(), clock.reading().periods)
    };
    turns.iter().map(reading).collect()
}

#[test]
fn sudden_death_only_runs_down() {
    assert_eq!(readings("60", &[10, 49, 5]), [(50, None), (1, None), (0, None)]);
}

#[test]
fn an_increment_follows_each_move_that_was_in_time() {
    assert_eq!(readings("60+5", &[1, 63, 6]), [(64, None), (6, None), (0, None)]);
}

#[test]
fn a_period_is_lost_only_when_it_is_used_up() {
    assert_eq!(
        readings("60+3x30", &[59, 20, 29, 61, 30]),
        [(1, None), (30, Some(3)), (30, Some(3)), (30, Some(1)), (0, Some(0))]
    );
}

#[test]
fn controls_read_back() {
    for text in [
        "600",
        "300+5",
        "0.25+0.001",
        "600+5x30",
        "0+1x10",
        "10+0",
        "0+25/300",
        "40/60",
        "40/60+0.5",
    ] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
    }
    assert_eq!(" 600 + 5 × 30 ".parse(), "600+5x30".parse::<TimeControl>());
}

#[test]
fn unplayable_controls_are_refused() {
    let refusal = |text: &str| text.parse::<TimeControl>().unwrap_err();
    assert_eq!(refusal("0+5"), ClockError::NoTime);
    assert_eq!(refusal("60+0x30"), ClockError::NoPeriod);
    assert_eq!(refusal("60+3x0"), ClockError::NoPeriod);
    assert_eq!(refusal("1+255x18446744073709551615"), ClockError::TooLong);
    for text in ["", "-1", "1e9", "5+", "5+x3", "5+300x3", "1.+2.-3", "1.0000000001"] {
        assert_eq!(refusal(text), ClockError::Unreadable(text.to_owned()));
    }
}

#[test]
fn the_longest_times_do_not_overflow() {
    for control in ["3600000+3600000", "3600000+255x3600000"] {
        let mut clock: Clock = format!("{}.999999999/{control}", u64::MAX).parse().unwrap();
        clock.end_turn();
        assert_eq!(clock.left(), Duration::MAX);
        assert!(clock.after(Duration::MAX).has_run_out());
    }
}

#[test]
fn a_period_for_several_moves_starts_again_after_them() {
    for (control, turns) in [
        ("10+2/20", [(4, "26"), (8, "18:1"), (5, "20:2"), (20, "0:2")]),
        ("2/60", [(10, "50:1"), (20, "90:2"), (5, "85:1"), (85, "0:1")]),
        ("1/10+1", [(10, "0:1"); 4]),
        ("2/10+1", [(5, "6:1"), (5, "12:2"), (0, "13:1"), (0, "24:2")]),
    ] {
        let mut clock = Clock::new(control.parse().unwrap());
        for (seconds, left) in turns {
            clock = clock.after(Duration::from_secs(seconds));
            clock.end_turn();
            assert_eq!(clock.to_string(), format!("{left}/{control}"));
            assert_eq!(clock.to_string().parse(), Ok(clock));
        }
    }
    for text in ["0/60", "60+0/30"] {
        assert_eq!(text.parse::<TimeControl>(), Err(ClockError::NoMoves));
    }
}
