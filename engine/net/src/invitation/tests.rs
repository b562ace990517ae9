//! Addresses, codes and invitations as people type and paste them.

use super::*;

fn found(text: &str) -> (String, String) {
    let Invitation { address, code } = text.parse().unwrap_or_else(|why| panic!("{text}: {why}"));
    (address.to_string(), code.to_string())
}

#[test]
fn addresses_take_every_form() {
    for (typed, read) in [
        ("10.0.0.2:80", "10.0.0.2:80"),
        (" Example.ORG ", "example.org:7361"),
        ("[::1]:9", "[::1]:9"),
        ("[fe80::1%eth0]", "[fe80::1%eth0]:7361"),
        ("fd00::5", "[fd00::5]:7361"),
        (":9000", "0.0.0.0:9000"),
        ("9000", "0.0.0.0:9000"),
        ("１０。０。０。２：８０", "10.0.0.2:80"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), read);
    }
    for typed in ["", "10.0.0:80", "10.0.0.256", "a b:80", "[::1:80", "a..b"] {
        assert_eq!(typed.parse::<Address>(), Err(InvitationError::NoAddress), "{typed}");
    }
    for typed in ["a:65536", "a:", "[::1]:x"] {
        assert_eq!(typed.parse::<Address>(), Err(InvitationError::BadPort), "{typed}");
    }
}

#[test]
fn an_invitation_is_found_in_whatever_is_pasted() {
    for pasted in [
        "10.0.0.2:7361#k7qm-20fd-9w1a",
        "\u{feff} 10.0.0.2:7361 k7qm-20fd-9w1a\r\n",
        "10.0.0.2 K7QM 2OFD 9WLA",
        "[10:30] Ann: join me at <10.0.0.2:7361#k7qm-20fd-9w1a>. See you!",
        "Address: 10.0.0.2:7361\r\nCode: k7qm-20fd-9w1a\r\n",
        "heibai --join 10.0.0.2:7361 --code 'k7qm-20fd-9w1a'",
        "http://10.0.0.2:7361/#k7qm-20fd-9w1a",
        "来下棋：10.0.0.2：7361＃k7qm-20fd-9w1a。快点",
        "“10.0.0.2:7361”, the code is k7qm-20fd-9w1a.",
    ] {
        assert_eq!(found(pasted), ("10.0.0.2:7361".into(), "k7qm-20fd-9w1a".into()), "{pasted}");
    }
    assert_eq!(found("den:9 code: \"Two words\""), ("den:9".into(), "Two words".into()));
    assert_eq!(found("den:9 codex"), ("den:9".into(), "codex".into()));
    assert_eq!(Invitation::find("den"), Ok(("den".parse().unwrap(), None)));
    assert_eq!("den:9".parse::<Invitation>(), Err(InvitationError::NoCode));
    assert_eq!("den:99999#a".parse::<Invitation>(), Err(InvitationError::BadPort));
    assert_eq!("hello there".parse::<Invitation>(), Err(InvitationError::NoAddress));
}

#[test]
fn any_invitation_reads_back() {
    for address in ["[fd00::5]:1", "example.org:65535", "den:7361"] {
        for code in ["1234", "Two words", "黑白＃１", "50% #1, 'ok'.", "code: x"] {
            let (address, code) = (address.parse().unwrap(), code.parse().unwrap());
            let invitation = Invitation { address, code };
            assert_eq!(format!("Come to {invitation}.").parse(), Ok(invitation));
        }
    }
}

#[test]
fn random_codes_differ_and_survive_retyping() {
    let code = Code::random().unwrap();
    assert_ne!(code, Code::random().unwrap());
    assert_eq!(code.as_str().to_uppercase().replace('-', " ").parse(), Ok(code));
    assert_ne!("Secret".parse::<Code>(), "secret".parse());
}

#[test]
fn a_wildcard_is_shown_as_the_addresses_that_others_can_reach() {
    let shown = |bound: &str, interfaces: &[(&str, &str)]| {
        let interfaces = interfaces.iter().map(|&(name, ip)| (name, ip.parse().unwrap()));
        let usable = bound.parse::<Address>().unwrap().among(interfaces);
        usable.iter().map(Address::to_string).collect::<Vec<_>>()
    };
    let all = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("wlan0", "fe80::1"),
        ("wlan0", "fd00::5"),
        ("wlan0", "192.168.1.5"),
    ];
    assert_eq!(shown(":9", &all), ["192.168.1.5:9", "172.17.0.1:9"]);
    assert_eq!(shown("[::]:9", &all[2..4]), ["[fd00::5]:9"]);
    assert_eq!(shown(":9", &all[..1]), ["127.0.0.1:9"]);
    assert!(!Address::default().as_seen_by_guests()[0].is_wildcard());
}

#[test]
fn a_dotted_word_before_the_invitation_is_not_its_address() {
    let invitation = "192.168.1.5:7361#k7qm-2xfd-9wpa";
    for before in ["e.g.", "bob@example.org wrote:", "Ready at 8 p.m. with"] {
        let found: Invitation = format!("{before} {invitation}").parse().unwrap();
        assert_eq!(found.to_string(), invitation, "{before}");
    }
}
