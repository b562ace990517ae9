//! Short runs of the soak, and of damaged conversations through the whole engine.

use heibai_fuzz::Mangler;
use heibai_protocol::Dialect;
use heibai_tests::{Soak, engine, run};

#[test]
fn games_stay_legal_under_stops_and_option_changes() {
    let mut soak = Soak::start(1);
    (0..30).for_each(|_| soak.play_a_game());
    assert!(soak.tally.stops > 0 && soak.tally.option_changes > 0);
}

/// `HEIBAI_CONVERSATIONS` asks for more conversations in each dialect.
#[test]
fn no_damaged_conversation_ends_the_engine_badly() {
    let count = std::env::var("HEIBAI_CONVERSATIONS").map_or(25, |count| count.parse().unwrap());
    for dialect in Dialect::ALL {
        for mut input in Mangler::new(&format!("{dialect}_commands"), 2).take(count) {
            // A level bounds each search, and a frontend's last word ends any other work.
            input.extend(b"\nstop\nquit\nEND\n");
            let flags = ["--protocol", dialect.name(), "--level", "1"];
            let finished = run(engine().args(flags), &input);
            assert_eq!(finished.status, Some(0), "{} on {}", finished.errors, input.escape_ascii());
        }
    }
}
