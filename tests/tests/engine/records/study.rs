//! Review and practice as the window uses them.

use std::ops::ControlFlow;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use heibai_protocol::Dialect;
use heibai_protocol::client::{Client, Engine, Setup};
use heibai_records::{Collection, NodeId};
use heibai_rules::{Color, Variant};
use heibai_study::{Deck, Effort, Recall, Review};
use heibai_tests::program;

use super::review::ENDGAME;

fn client() -> Client {
    let engine = Engine::new(program("heibai-engine", "heibai-engine"), Dialect::Ugi);
    Client::start(&engine, Setup::default()).unwrap()
}

fn waiting_review() -> Review {
    let tree = Collection::from_pasted(ENDGAME, Variant::default()).unwrap().game(0).unwrap();
    Review::new(&tree, tree.end_of(NodeId::ROOT))
}

fn finished_review(client: &mut Client) -> Review {
    let mut review = waiting_review();
    review.run(client, &Effort::Quick, &mut |_| ControlFlow::Continue(())).unwrap();
    review
}

fn minute(number: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(60 * number)
}

#[test]
fn a_review_goes_backwards_and_resumes_after_a_cancel() {
    let (client, mut review) = (&mut client(), waiting_review());
    let until_three = &mut |review: &Review| match review.progress() {
        (3, _) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    review.run(client, &Effort::Quick, until_three).unwrap();
    let known: Vec<_> = review.values().map(|(_, value)| value.is_some()).collect();
    assert!(!review.is_complete() && known.ends_with(&[false, true, true, true]));

    review.run(client, &Effort::Quick, until_three).unwrap();
    assert!(review.is_complete() && review.values().eq(finished_review(client).values()));
    assert!(review.mistakes().is_sorted_by(|a, b| a.loss >= b.loss));
}

#[test]
fn a_problem_is_solved_by_any_move_as_good_as_the_best() {
    let client = &mut client();
    let mut deck = Deck::default();
    let review = finished_review(client);
    let mut has_second_solution = false;
    for id in Color::BOTH
        .into_iter()
        .flat_map(|color| deck.add(&review, color, minute(0)))
        .collect::<Vec<_>>()
    {
        let problem = deck.get(id).unwrap();
        for attempt in problem.game().position().legal_moves() {
            let verdict = problem.judge(client, &Effort::Quick, attempt).unwrap();
            assert_eq!(verdict.is_good, verdict.loss == Some(0.0));
            assert!(attempt != problem.played() || verdict.loss == Some(problem.loss()));
            assert!(attempt != problem.better()[0] || verdict.is_good);
            has_second_solution |= verdict.is_good && attempt != problem.better()[0];
        }
    }
    assert!(has_second_solution);
}

#[test]
fn missed_problems_return_at_growing_intervals() {
    let review = finished_review(&mut client());
    let mut deck = Deck::default();
    let ids = deck.add(&review, Color::Black, minute(0));
    let fresh = deck.clone();
    assert!(ids.len() > 1 && deck.due(minute(0)) == ids);
    ids[1..].iter().for_each(|&id| deck.record(id, Recall::Found, minute(0)));
    deck.record(ids[0], Recall::Missed, minute(0));
    deck.record(ids[0], Recall::Found, minute(1));
    assert_eq!(deck.add(&review, Color::Black, minute(2)), ids);
    deck.merge(fresh.clone());
    assert_eq!((deck.due(minute(9)), deck.due(minute(10))), (vec![], vec![ids[0]]));

    let (mut now, mut waits) = (minute(0), Vec::new());
    while let Some(due) = deck.next_due() {
        waits.push(due.duration_since(now).unwrap().as_secs() / 3600);
        now = due;
        deck.record(ids[0], Recall::Found, now);
        deck = serde_json::from_str(&serde_json::to_string(&deck).unwrap()).unwrap();
    }
    assert_eq!(waits, [0, 1, 3, 7, 21, 60].map(|days| 24 * days));
    let mut stale = fresh;
    stale.merge(deck.clone());
    assert_eq!(stale, deck);

    let stored = serde_json::to_string(&deck).unwrap();
    let refusal =
        |from, to| serde_json::from_str::<Deck>(&stored.replace(from, to)).unwrap_err().to_string();
    assert!(refusal("\"version\":1", "\"version\":2").contains("has version 2"));
    assert!(refusal("GM[2]", "GM[3]").contains("chess"));
}
