//! Whole games on loopback, through cuts and restarts.

use heibai_rules::{Color, GameKind};

use super::loopback::{PATIENT, Side, WATCHFUL, connected, invitation};
use super::relay::Relay;
use super::{any_move, code, moves, terms};
use crate::{Act, Ending, Link, LinkError, Offer, Phase, Role, Session, Terms};

/// The guest comes first, so that it is gone before the port that it calls is given up.
struct Setting {
    guest: Side,
    relay: Relay,
    host: Side,
}

impl Setting {
    fn side(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Host => &mut self.host,
            Role::Guest => &mut self.guest,
        }
    }

    fn cut(&mut self) {
        self.relay.forward_to(None);
        self.relay.cut();
        for side in [&mut self.host, &mut self.guest] {
            side.until(|now| matches!(now.link, Link::Down(_)));
        }
        self.relay.forward_to(Some(self.host.port()));
    }

    /// The old program sends nothing once its state has been taken, as if it were killed then.
    fn restart(&mut self, role: Role) {
        self.relay.forward_to(None);
        self.relay.cut();
        self.side(role.other()).until(|now| matches!(now.link, Link::Down(_)));
        let port = if role == Role::Host { 0 } else { self.relay.port };
        let session = self.side(role).kept().moved_to(invitation(port));
        *self.side(role) = Side::start(session, PATIENT);
        self.relay.forward_to(Some(self.host.port()));
    }
}

/// Plays each game to its end. `mishap` follows each move, which has got further or less far.
fn play_each_game(mishap: impl Fn(&mut Setting)) {
    for &game in GameKind::ALL {
        let (host, relay, guest) = connected(terms(game), PATIENT, PATIENT);
        let mut setting = Setting { guest, relay, host };
        let mut random = fastrand::Rng::with_seed(7);
        let mut table = setting.host.until_table(|_| true).clone();
        let mut expected = table.round().game().clone();
        while let Some(color) = table.round().mover() {
            let mover = if color == Color::Black { Role::Host } else { Role::Guest };
            let (played, plies) = (any_move(&table, &mut random), expected.moves().len());
            expected.play_all(&[played]).unwrap();
            let is_lost_on_the_way = plies % 3 == 1;
            if is_lost_on_the_way {
                setting.relay.stall();
            }
            setting.side(mover).peer.act(Act::Play(played));
            let before = Some(moves(&table));
            let after = setting.side(mover).until(|now| now.table.as_ref().map(moves) != before);
            table = after.table.clone().unwrap();
            mishap(&mut setting);
            for role in [Role::Host, Role::Guest] {
                setting.side(role).until_moves(&moves(&table));
            }
        }
        if game == GameKind::Go {
            [&setting.host, &setting.guest].iter().for_each(|side| side.peer.act(Act::Agree));
        }
        for role in [Role::Host, Role::Guest] {
            let round = setting.side(role).until_table(|table| table.round().is_over()).round();
            assert_eq!((round.game(), round.outcome()), (&expected, expected.position().outcome()));
            assert_eq!(setting.side(role).kept().table().unwrap().round().game(), &expected);
        }
    }
}

#[test]
fn each_game_survives_a_cut_at_every_move() {
    play_each_game(Setting::cut);
}

#[test]
fn each_game_survives_a_restart_of_the_host_at_every_move() {
    play_each_game(|setting| setting.restart(Role::Host));
}

#[test]
fn each_game_survives_a_restart_of_the_guest_at_every_move() {
    play_each_game(|setting| setting.restart(Role::Guest));
}

#[test]
fn a_link_that_goes_dead_is_noticed_and_mended() {
    let (mut host, relay, mut guest) = connected(terms(GameKind::Reversi), WATCHFUL, WATCHFUL);
    let port = host.port();
    relay.forward_to(None);
    relay.stall();
    for side in [&mut host, &mut guest] {
        side.until(|now| matches!(now.link, Link::Down(Some(_))));
    }
    relay.forward_to(Some(port));
    host.until_link(Link::Up);
    guest.until_link(Link::Up);
}

#[test]
fn a_guest_that_lost_its_memory_gets_the_seat_from_its_own_dead_link() {
    let (mut host, relay, mut old) = connected(terms(GameKind::Reversi), PATIENT, PATIENT);
    host.play("f5");
    old.until_moves("f5");
    let mut host = Side::start(host.kept().moved_to(invitation(0)), WATCHFUL);
    relay.forward_to(Some(host.port()));
    relay.cut();
    host.until_link(Link::Up);
    relay.stall();
    drop(old);
    Side::join(relay.port, PATIENT).until_moves("f5");
}

#[test]
fn a_guest_follows_a_host_that_has_begun_again() {
    let mut new = Side::host(terms(GameKind::Go), PATIENT);
    let (mut old, relay, mut guest) = connected(terms(GameKind::Reversi), PATIENT, PATIENT);
    old.play("f5");
    guest.until_moves("f5");
    let sitting = guest.peer.snapshot().sitting;
    relay.forward_to(Some(new.port()));
    relay.cut();
    guest.until_table(|table| table.terms() == terms(GameKind::Go));
    assert_eq!(guest.peer.snapshot().sitting, sitting + 1);
}

#[test]
fn a_clock_runs_out_by_itself_and_a_rematch_follows() {
    let timed = Terms { clock: "0.2".parse().ok(), ..terms(GameKind::Gomoku) };
    let (mut host, _relay, mut guest) = connected(timed, PATIENT, PATIENT);
    for side in [&mut host, &mut guest] {
        let lost = Phase::Over(Ending::OutOfTime(Color::Black));
        side.until_table(|table| table.round().phase() == lost);
        let clocks = side.peer.snapshot().clocks(std::time::Instant::now()).unwrap();
        assert_eq!(clocks.map(|clock| clock.left().as_millis()), [0, 200]);
        side.peer.act(Act::Offer(Offer::Rematch));
    }
    assert_eq!(guest.until_table(|table| table.rematches() == 1).color(Role::Guest), Color::Black);
}

#[test]
fn one_who_leaves_is_heard_before_the_link_closes() {
    let (mut host, _relay, guest) = connected(terms(GameKind::Go), PATIENT, PATIENT);
    guest.peer.act(Act::Leave);
    drop(guest);
    host.until_link(Link::Stopped(LinkError::Left));
    assert!(!host.kept().is_unfinished());
}

#[test]
fn neither_the_code_nor_the_game_can_be_overheard() {
    let (mut host, relay, guest) = connected(terms(GameKind::Reversi), PATIENT, PATIENT);
    guest.peer.act(Act::Say("a private word".into()));
    host.until_table(|table| table.chat().len() == 1);
    let recorded = String::from_utf8_lossy(&relay.recorded()).into_owned();
    assert!(recorded.contains("heibai"));
    for secret in [code().as_str(), "private", "reversi", host.kept().id().unwrap()] {
        assert!(!recorded.contains(secret), "{secret}");
    }
}

#[test]
fn names_and_ipv6_work() {
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    for address in ["localhost:0", "[::1]:0"].into_iter().take(1 + usize::from(has_ipv6)) {
        let mut host = Side::host_at(address, terms(GameKind::Reversi), PATIENT);
        host.port();
        let pasted = host.peer.snapshot().invitations[0].to_string();
        let mut guest = Side::start(Session::join(pasted.parse().unwrap()), PATIENT);
        host.play("f5");
        guest.until_moves("f5");
    }
}
