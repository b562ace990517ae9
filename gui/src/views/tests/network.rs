//! Hosting, joining, offers and chat, against a second app on loopback.

use eframe::egui::Event::Paste;
use heibai_net::{Act, Address, LinkError, Offer, Role as End};

use super::*;

fn type_into(window: &mut Window, field: &str, text: &str) {
    window.get_by_role_and_label(Role::TextInput, field).focus();
    window.settle();
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.get_by_role_and_label(Role::TextInput, field).type_text(text);
    window.settle();
}

#[test]
fn a_game_is_hosted_from_the_menu_with_the_invitation_beside_the_board() {
    let mut window = open("");
    window.menu("Network", "Host a game…");
    window.click("Gomoku");
    window.click("White");
    type_into(&mut window, "Listen on", "127.0.0.1:99999");
    assert!(window.sees("The port must be a number up to 65535."));
    type_into(&mut window, "Listen on", "127.0.0.1:0");
    window.click("Host");
    until_seen(&mut window, "Copy the invitation");
    let code = window.app().link().invitations[0].code.to_string();
    let board_edge = window.get_by_label_contains("o1,").rect().right();
    assert!(window.sees("Waiting for your friend"));
    assert!(window.get_by_label(&code).rect().left() > board_edge);

    let dir = tempfile::tempdir().unwrap();
    let mut guest = App::in_dir(&dir, &window.app().flags_to_join());
    until_seen(&mut window, "Your friend's turn");
    guest.takes_turn("h8");
    until_seen(&mut window, "h8, black");
}

#[test]
fn a_pasted_invitation_joins_and_offers_and_chat_go_both_ways() {
    let dir = tempfile::tempdir().unwrap();
    let mut host = App::in_dir(&dir, "--host 127.0.0.1:0");
    host.flags_to_join();
    let mut window = open("");
    window.menu("Network", "Join a game…");
    type_into(&mut window, "Invitation", &format!("Come: {}!", host.link().invitations[0]));
    window.press(Key::Enter);
    until_seen(&mut window, "Reversi · No clock · You play White");
    host.takes_turn("f5");
    assert!(window.sees("Your friend offers these terms") && window.sees("f5, empty"));
    window.click("Accept and play");
    until_seen(&mut window, "Your turn");

    host.act(Action::Send(Act::Say("<b>{ $line }</b>".into())));
    until_seen(&mut window, "Friend: <b>{ $line }</b>");
    type_into(&mut window, "Say something", "ready");
    window.press(Key::Enter);
    host.until(|app| app.link().table.as_ref().unwrap().chat().any(|(_, line)| line == "ready"));

    host.act(Action::Undo);
    until_seen(&mut window, "Your friend asks to undo");
    window.click("Decline");
    window.click("Offer a draw");
    until_seen(&mut window, "You have offered a draw");
    host.until(|app| app.network.as_ref().unwrap().friends_offer() == Some(Offer::Draw));
    host.act(Action::Send(Act::Accept(Offer::Draw)));
    until_seen(&mut window, "By agreement");
    assert!(window.sees("f5, black"));
}

#[test]
fn an_invitation_pasted_on_the_board_is_offered_and_a_lost_link_keeps_the_line_being_typed() {
    let dir = tempfile::tempdir().unwrap();
    let mut host = App::in_dir(&dir, "--host 127.0.0.1:0 --human white");
    host.flags_to_join();
    let mut window = open("");
    window.event(Paste("(;GM[4]C[see example.org#notes];B[hh])".into()));
    assert!(window.sees("h8, black"));
    window.event(Paste(format!("Come: {}", host.link().invitations[0])));
    window.settle();
    window.click("Join");
    until_seen(&mut window, "Accept and play");
    window.click("Accept and play");
    until_seen(&mut window, "Your turn");

    type_into(&mut window, "Say something", "goo");
    drop(host);
    until_seen(&mut window, "The link is lost");
    window.press(Key::Enter);
    let field = window.get_by_role_and_label(Role::TextInput, "Say something");
    assert!(field.is_focused() && field.value().as_deref() == Some("goo"));
}

#[test]
fn at_any_size_the_invitation_is_clear_of_the_board_and_the_buttons() {
    let mut window = open("--host 127.0.0.1:0 --game go --size 5");
    until_seen(&mut window, "Copy the invitation");
    for size in SIZES {
        window.set_size(size / fitting_zoom(size, false, true));
        window.run_steps(2);
        assert_eq!(count_clear_buttons(&window), 5 * 5 + 5);
    }
}

#[test]
fn each_link_error_has_its_own_words_in_each_language() {
    let errors = [
        LinkError::PortInUse,
        LinkError::CannotListen("x".into()),
        LinkError::UnknownName,
        LinkError::Refused,
        LinkError::Unreachable("x".into()),
        LinkError::Silent,
        LinkError::Closed,
        LinkError::NotHeibai,
        LinkError::Version { ours: 1, theirs: 2 },
        LinkError::WrongCode,
        LinkError::SeatTaken,
        LinkError::Oversized(70_000),
        LinkError::Garbled,
        LinkError::Rejected,
        LinkError::RecordsDiffer,
        LinkError::Left,
    ];
    for texts in Language::ALL.map(Texts::new) {
        for end in [End::Host, End::Guest] {
            let words =
                errors.iter().map(|it| texts.link_error(it, None, end, &Address::default()));
            assert_eq!(words.collect::<std::collections::HashSet<_>>().len(), errors.len());
        }
    }
}

#[test]
fn the_systems_reason_for_not_listening_is_translated() {
    let texts = Texts::new(Language::Simplified);
    let (error, kind) =
        (LinkError::CannotListen("English".into()), std::io::ErrorKind::AddrNotAvailable);
    let words = texts.link_error(&error, Some(kind), End::Host, &Address::default());
    assert!(words.contains(&texts.get("system-not-our-address")), "{words}");
}

#[test]
fn terms_that_are_declined_leave_the_game_on_the_board_as_it_was() {
    let dir = tempfile::tempdir().unwrap();
    let mut host = App::in_dir(&dir, "--host 127.0.0.1:0 --size 9 --handicap 2 --clock 600+25/300");
    host.flags_to_join();
    let mut window = open_after("", "f5 d6");
    let invitation = host.link().invitations[0].clone();
    window.app().act(Action::Join(invitation));
    let terms =
        "Go · 9×9 · Chinese · Komi 0.5 · Handicap 2 · 10 min + 25 moves / 300 s · You play White";
    until_seen(&mut window, terms);
    window.click("Decline");
    assert!(window.sees("Your turn") && window.sees("1. f5 2. d6"));
}
