//! Whatever a person does in whatever order, nothing panics and the next start shows the same.

use super::*;
use crate::app::model::Edit;
use crate::flow::Step;

const ROUNDS: usize = 20;
const ACTIONS: usize = 12;

fn any_action(app: &App, rng: &mut fastrand::Rng) -> Action {
    let points = app.flow().game().variant().points();
    let anywhere = rng.choice(points.collect::<Vec<_>>()).unwrap();
    let steps = [Step::Start, Step::Back, Step::Forward, Step::End, Step::Above, Step::Below];
    let others = [
        Action::Click(anywhere),
        Action::Resign,
        Action::AcceptCount,
        Action::ResumePlay,
        Action::Undo,
        Action::Redo,
        Action::ToggleStudy,
        Action::PlayFromHere,
        Action::Promote,
        Action::RemoveNode,
        Action::Comment(app.flow().node(), "a ] note".into()),
        Action::OpenEditor,
        Action::Edit(Edit::Brush(Some(Color::White))),
        Action::Edit(Edit::Turn(Color::White)),
        Action::FinishEditing,
        Action::CloseOverlay,
    ];
    match rng.u8(..10) {
        0..4 => Action::Click(rng.choice(app.playable_points()).unwrap_or(anywhere)),
        4 => Action::Pass,
        5 => Action::Go(rng.choice(steps).unwrap()),
        _ => rng.choice(others).unwrap(),
    }
}

fn answer_any_request(app: &mut App, rng: &mut fastrand::Rng) {
    let Some(id) = app.flow().request().map(|request| request.id) else { return };
    match rng.choice(app.flow().game_in_play().position().legal_moves()) {
        Some(played) => {
            app.handle_event(EngineRole::Opponent, Event::Answer(id, Answer::Play(played)))
        }
        None => app.current.flow.propose_dead(id, &[]),
    }
}

fn seen(app: &App) -> impl PartialEq + std::fmt::Debug + use<> {
    let flow = app.flow();
    let boards = [flow.game(), flow.game_in_play()].map(|game| game.position().fen());
    let lead = flow.count().map(|count| count.black_lead());
    let state = (flow.is_studied(), flow.is_counting(), flow.result(), lead, flow.local_side());
    (flow.tree().to_sgf(), boards, state)
}

#[test]
fn any_game_comes_back_after_any_actions() {
    let games = [
        "--game reversi --mode two-player",
        "--game gomoku --size 6 --rules renju --human white",
        "--game go --size 3 --rules japanese --mode two-player",
        "--game go --size 2 --rules tromp-taylor",
        "--game go --size 4 --handicap 2 --clock 200",
    ];
    for (seed, flags) in (0..).zip(games) {
        let (mut rng, (mut app, dir)) = (fastrand::Rng::with_seed(seed), fresh(flags));
        for round in 0..ROUNDS {
            for _ in 0..ACTIONS {
                app.act(any_action(&app, &mut rng));
                answer_any_request(&mut app, &mut rng);
                app.advance(app.now + Duration::from_secs(2));
            }
            app.act(Action::CloseOverlay);
            if !app.flow().is_studied() {
                app.act(Action::Go(Step::End));
            }
            let (before, is_blank) = (seen(&app), app.saved().is_none());
            drop(app);
            app = App::in_dir(&dir, if is_blank { flags } else { "" });
            assert_eq!(app.notices, [], "{flags}, round {round}: {before:?}");
            if !is_blank {
                assert_eq!(seen(&app), before, "{flags}, round {round}");
            }
        }
    }
}
