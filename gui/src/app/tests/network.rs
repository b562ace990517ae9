//! Two apps that play each other on loopback.

use heibai_net::{Act, Link, LinkError, Offer, Snapshot};
use heibai_protocol::client::Judgement;
use heibai_records::{Margin, Verdict};

use super::*;
use crate::app::permissions::Permission;

impl App {
    /// Follows the network until something holds.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while {
            self.settle();
            !holds(self)
        } {
            assert!(start.elapsed() < Duration::from_secs(120), "{:?}", self.link());
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn link(&self) -> &Snapshot {
        self.network.as_ref().unwrap().now()
    }

    /// The flags that join this host.
    pub fn flags_to_join(&mut self) -> String {
        self.until(|app| !app.link().invitations.is_empty());
        format!("--join '{}'", self.link().invitations[0])
    }

    fn moves(&self) -> String {
        let game = self.flow().game_in_play();
        game.variant().move_list(game.moves())
    }

    pub fn takes_turn(&mut self, name: &str) {
        self.until(|app| app.flow().is_persons_turn());
        let before = self.moves();
        if name == "pass" {
            self.act(Action::Pass)
        } else {
            self.clicks(name)
        }
        self.until(|app| app.moves() != before);
    }

    fn accepts(&mut self, offer: Offer) {
        self.until(|app| app.network.as_ref().unwrap().friends_offer() == Some(offer));
        self.act(Action::Send(Act::Accept(offer)));
    }

    fn records(&mut self) -> Vec<String> {
        self.finish_work();
        let saved_games = self.autosave.history(self.saved_games())();
        saved_games.iter().map(|saved| saved.game.tree.to_sgf()).collect()
    }
}

/// The guest is first, so that it is gone before the port that it calls is given up.
struct Friends {
    guest: App,
    host: App,
    dirs: [TempDir; 2],
}

impl Friends {
    fn after(flags: &str, moves: &str) -> Self {
        let (mut host, host_dir) = fresh(&format!("--host 127.0.0.1:0 {flags}"));
        let (guest, guest_dir) = fresh(&host.flags_to_join());
        let mut friends = Self { guest, host, dirs: [host_dir, guest_dir] };
        friends.each(|app| app.until(|app| app.link().link == Link::Up));
        for name in moves.split_whitespace() {
            let mover = if friends.host.flow().is_persons_turn() {
                &mut friends.host
            } else {
                &mut friends.guest
            };
            mover.takes_turn(name);
            let moves = mover.moves();
            friends.each(|app| app.until(|app| app.moves() == moves));
        }
        friends
    }

    fn each(&mut self, check: impl Fn(&mut App)) {
        check(&mut self.host);
        check(&mut self.guest);
    }
}

#[test]
fn nobody_moves_before_the_guest_comes_and_the_hosts_terms_hold() {
    let (mut alone, _dir) = fresh("--host 127.0.0.1:0");
    alone.flags_to_join();
    assert!(!alone.flow().takes_moves());
    alone.does(Action::LeaveNetwork);
    assert!(
        alone.network.is_none() && alone.mode() == Mode::Computer && alone.flow().takes_moves()
    );

    let friends =
        Friends::after("--game go --size 9 --handicap 2 --human white --clock 3600", "e5");
    assert_eq!(friends.guest.flow().game().variant(), friends.host.flow().game().variant());
    assert_eq!(friends.guest.flow().local_side(), Some(Color::Black));
    assert_eq!(friends.guest.flow().running_clock(), Some(Color::Black));
}

#[test]
fn nothing_wipes_or_advises_a_game_in_play() {
    let mut friends = Friends::after("", "f5 d6");
    friends.each(|app| {
        for action in [
            Action::NewGame,
            Action::ToggleMode,
            Action::Switch(GameKind::Go),
            Action::Paste("f5f6".into()),
            Action::Hint,
            Action::ToggleAnalysis,
            Action::ToggleStudy,
            Action::Redo,
        ] {
            app.does(action);
        }
        assert_eq!(app.moves(), "f5 d6");
        assert!(
            app.wanted_engines().is_empty()
                && app.flow().is_networked()
                && !app.flow().is_studied()
        );
    });
    friends.guest.act(Action::Resign);
    friends.each(|app| {
        app.until(|app| app.allows(Permission::Advice));
        assert_eq!(app.flow().result(), Some(Verdict::Win(Color::Black, Margin::Resignation)));
        app.does(Action::Undo);
        assert!(app.flow().result().is_some());
    });
}

#[test]
fn undo_a_draw_and_a_rematch_are_offers_and_both_keep_the_record() {
    let mut friends = Friends::after("", "f5 d6 c3");
    friends.guest.act(Action::Undo);
    friends.host.accepts(Offer::Undo);
    friends.each(|app| app.until(|app| app.moves() == "f5"));
    friends.host.act(Action::Send(Act::Offer(Offer::Draw)));
    friends.guest.accepts(Offer::Draw);
    friends.each(|app| app.until(|app| !app.flow().is_networked()));
    friends.each(|app| app.act(Action::NewGame));
    friends.each(|app| {
        app.until(|app| app.moves().is_empty());
        let drawn = |sgf: &String| sgf.contains("RE[0]") && sgf.trim_end().ends_with(";B[fe])");
        assert!(app.records().iter().any(drawn), "{:?}", app.records());
    });
    assert_eq!(friends.guest.flow().local_side(), Some(Color::Black));
}

#[test]
fn the_hosts_engine_proposes_the_dead_stones_and_both_agree() {
    let mut friends = Friends::after("--game go --size 5", "c3 a1 pass pass");
    friends.guest.act(Action::ResumePlay);
    friends.host.takes_turn("pass");
    friends.guest.takes_turn("pass");
    friends.host.until(|app| app.flow().request().is_some());
    assert!(friends.guest.flow().request().is_none());
    let (id, dead) = (friends.host.flow().request().unwrap().id, friends.host.flow().point("c3"));
    let judgement = Judgement::new(vec![dead], None);
    friends.host.handle_event(EngineRole::Adviser, Event::Judgement(id, judgement));
    friends.host.settle();
    let leads_by =
        |points| move |app: &App| app.flow().count().map(|it| it.black_lead()) == Some(points);
    friends.each(|app| app.until(leads_by(-32.5)));
    friends.guest.clicks("c3");
    friends.guest.clicks("a1");
    friends.each(|app| app.until(leads_by(17.5)));
    friends.each(|app| app.act(Action::AcceptCount));
    friends.each(|app| {
        app.until(|app| app.flow().result().is_some());
        assert_eq!(app.flow().result(), Some(Verdict::Win(Color::Black, Margin::Points(17.5))));
    });
}

#[test]
fn a_guest_that_starts_again_goes_on_with_or_without_its_flags() {
    let mut friends = Friends::after("--game gomoku", "h8 h9");
    for flags in [friends.host.flags_to_join(), String::new()] {
        drop(friends.guest);
        friends.host.until(App::is_link_down);
        assert!(!friends.host.flow().takes_moves());
        friends.guest = App::in_dir(&friends.dirs[1], &flags);
        assert_eq!(friends.guest.moves(), "h8 h9");
        friends.each(|app| app.until(|app| !app.is_link_down()));
    }
    friends.host.takes_turn("i8");
    friends.guest.until(|app| app.moves() == "h8 h9 i8");
    assert_eq!(friends.guest.records().len(), 1);
}

#[test]
fn a_host_goes_on_unless_its_flags_ask_for_another_game() {
    for (flags, goes_on) in [
        ("", true),
        ("--host 127.0.0.1:0 --human black", true),
        ("--host 127.0.0.1:0 --human white", false),
        ("--host 127.0.0.1:0 --code other", false),
        ("--game go", false),
        ("--level 3", false),
    ] {
        let Friends { guest, host, dirs } = Friends::after("", "f5");
        drop((guest, host));
        let mut host = App::in_dir(&dirs[0], flags);
        assert_eq!(host.flow().is_networked() && host.moves() == "f5", goes_on, "{flags}");
        assert_eq!(host.network.is_some(), goes_on || flags.contains("--host"), "{flags}");
        assert!(host.records().iter().any(|sgf| sgf.contains("B[fe]")), "{flags}");
    }
}

#[test]
fn leaving_resigns_and_is_not_taken_up_again() {
    let mut friends = Friends::after("", "f5");
    friends.guest.does(Action::LeaveNetwork);
    friends.host.until(|app| app.link().link == Link::Stopped(LinkError::Left));
    friends.each(|app| {
        assert_eq!(app.flow().result(), Some(Verdict::Win(Color::Black, Margin::Resignation)));
        app.does(Action::NewGame);
        assert!(app.network.is_none() && app.mode() == Mode::Computer);
    });
    drop(friends.guest);
    assert!(App::in_dir(&friends.dirs[1], "").network.is_none());
}

#[test]
fn a_wrong_code_costs_nothing_of_the_game_on_the_board() {
    let (mut host, _host_dir) = fresh("--host 127.0.0.1:0");
    host.flags_to_join();
    let mut invitation = host.link().invitations[0].clone();
    invitation.code = "wrong".parse().unwrap();
    let (mut guest, _dir) = fresh("--mode two-player");
    guest.takes_turn("f5");
    guest.act(Action::Join(invitation));
    guest.until(|app| app.link().link == Link::Stopped(LinkError::WrongCode));
    guest.does(Action::LeaveNetwork);
    guest.takes_turn("d6");
    assert_eq!(guest.moves(), "f5 d6");
}
