//! Each kind of job, as calls on the client and events for the app.

use std::ops::ControlFlow;
use std::sync::Arc;

use heibai_protocol::client::{Client, Error};
use heibai_protocol::{Choice, Info, Limits};
use heibai_study::{Effort, Review};

use super::job::{Job, QueryKind};
use super::mailbox::Mailbox;
use super::transport::Event;
use crate::flow::{Answer, Progress};
use crate::games::features;

pub fn perform(client: &mut Client, job: &Job, mailbox: &Mailbox) -> Result<(), Error> {
    let done = match &job.kind {
        QueryKind::Move(_) | QueryKind::Hint => think(client, job, mailbox),
        QueryKind::Judgement => client
            .judge(&job.game, Some(job.deadline))
            .map(|judgement| mailbox.conclude(Event::Judgement(job.id, judgement))),
        QueryKind::Analysis => analyse(client, job, mailbox),
        QueryKind::Review(review, effort) => {
            Review::clone(review).run(client, effort, &mut |so_far| {
                mailbox.post(Event::Review(job.id, Arc::new(so_far.clone())));
                if mailbox.awaits(job.id) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        }
        QueryKind::Attempt(problem, tried) => problem
            .judge(client, &Effort::default(), *tried)
            .map(|attempt| mailbox.conclude(Event::Attempt(job.id, attempt))),
    };
    match done {
        Err(Error::Illegal { .. }) if !mailbox.awaits(job.id) => Ok(()),
        other => other,
    }
}

fn think(client: &mut Client, job: &Job, mailbox: &Mailbox) -> Result<(), Error> {
    let mut progress = Progress::default();
    let mut on_info = |info: &Info| {
        if mailbox.goes_on(job.id) && info.rank.is_none_or(|rank| rank == 1) {
            progress.depth = info.depth.or(progress.depth);
            progress.win_rate = info.win_rate.or(progress.win_rate);
            if info.score.is_some() {
                (progress.score, progress.exact) = (info.score, info.exact);
            }
            mailbox.post(Event::Progress(job.id, progress));
        }
    };
    let thought = client.think(&job.game, &job.limits, Some(job.deadline), &mut on_info)?;
    let answer = match thought.choice {
        Choice::Move(played) => Answer::Play(played),
        Choice::Resign => Answer::Resign,
        // The client allows no answer only after a stop.
        _ => return Ok(()),
    };
    mailbox.conclude(Event::Answer(job.id, answer));
    Ok(())
}

/// An engine that cannot analyse is asked for its move, within the job's limits.
fn analyse(client: &mut Client, job: &Job, mailbox: &Mailbox) -> Result<(), Error> {
    let (count, mut best) = (features(job.game.variant().game()).candidates, Vec::new());
    let mut on_info = |info: &Info| {
        if mailbox.goes_on(job.id) && !info.line.is_empty() {
            rank(&mut best, info, count);
            mailbox.post(Event::Candidates(job.id, best.clone()));
        }
    };
    let (limits, deadline) = if client.can_analyze() {
        (&Limits::default().until_stopped(), None)
    } else {
        (&job.limits, Some(job.deadline))
    };
    client.analyze(&job.game, count, limits, deadline, &mut on_info).map(drop)
}

/// Puts a line in its place. Those of the round before stay until they are pushed out, so that the
/// board does not flicker.
fn rank(best: &mut Vec<Info>, info: &Info, count: usize) {
    best.retain(|old| old.line.first() != info.line.first());
    best.insert(info.rank.unwrap_or(1).saturating_sub(1).min(best.len()), info.clone());
    best.truncate(count);
}

#[cfg(test)]
mod tests {
    use heibai_rules::{Move, Point};

    use super::*;

    #[test]
    fn a_new_round_takes_the_place_of_the_last_with_no_move_twice() {
        let line = |column| vec![Move::Place(Point::new(column, 0))];
        let mut best = Vec::new();
        for (place, column) in [(1, 0), (2, 1), (3, 2), (1, 1), (2, 3), (900, 4)] {
            let mut info = Info::new(line(column));
            info.rank = Some(place);
            rank(&mut best, &info, 3);
        }
        assert_eq!(best.into_iter().map(|info| info.line).collect::<Vec<_>>(), [1, 3, 0].map(line));
    }
}
