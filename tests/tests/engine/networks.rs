//! Go networks through the real program: choosing and fetching them, and KataGo's two protocols.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::{fs, thread};

use heibai_tests::{
    B6C96, Conversation, RAW_NN_TOLERANCES, engine, largest_difference, run, shared_data,
};
use serde_json::{Value, json};

fn with_network() -> Command {
    let mut command = engine();
    command.arg("--network").arg(shared_data(B6C96));
    command
}

fn gtp(size: u8) -> Conversation {
    let mut gtp = Conversation::start(&mut with_network());
    gtp.ask(&format!("boardsize {size}"));
    gtp
}

/// The number after a key, in the first move of a report.
fn field(report: &str, key: &str) -> f64 {
    report.split(' ').skip_while(|&word| word != key).nth(1).unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_raw_outputs_equal_katagos_on_every_code_path() {
    let stored = fs::read_to_string(shared_data("go/b6c96-raw-nn.jsonl")).unwrap();
    assert!(stored.lines().count() > 10);
    for path in ["", "portable"] {
        let mut gtp = Conversation::start(with_network().env("HEIBAI_CPU", path));
        for (number, line) in (1..).zip(stored.lines()) {
            let case: Value = serde_json::from_str(line).unwrap();
            for command in case["commands"].as_array().unwrap() {
                gtp.ask(command.as_str().unwrap());
            }
            let ours = gtp.raw_nn(0);
            for (key, tolerance) in RAW_NN_TOLERANCES {
                let values = case[key].as_array().cloned().unwrap_or(vec![case[key].clone()]);
                let theirs: Vec<_> =
                    values.iter().map(|it| it.as_f64().unwrap_or(f64::NAN)).collect();
                let difference = largest_difference(&ours[key], &theirs);
                assert!(difference <= tolerance, "line {number}, {key}: {difference}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_a_refused_network_names_its_fault_and_the_last_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fs::read(shared_data(B6C96)).unwrap();
    fs::write(folder.path().join("my net 网.bin.gz"), &whole).unwrap();
    fs::write(folder.path().join("half.bin.gz"), &whole[..whole.len() / 2]).unwrap();
    fs::write(folder.path().join("leela.txt"), "1\n0.5 0.25\n").unwrap();
    fs::File::create(folder.path().join("huge.bin")).unwrap().set_len(3 << 30).unwrap();
    let mut command = engine();
    command.current_dir(&folder).env("HEIBAI_NETWORKS", folder.path());
    let mut ugi = Conversation::start(command.args(["--game", "go", "--size", "5"]));
    let mut ownership_with = |network: &str, error: Option<&str>| {
        ugi.send(&format!("setoption name Network value {network}\nquery ownership"));
        if let Some(cause) = error {
            let line = ugi.expect("info string error: ...");
            assert!(line.contains(cause), "{line}");
        }
        ugi.expect("response ...")
    };
    let loaded = ownership_with("my net 网.bin.gz", None);
    assert_ne!(ownership_with("None", None), loaded);
    assert_eq!(ownership_with("\"my net 网.bin.gz\"", None), loaded);
    let refusals = [
        ("half.bin.gz", "cut off"),
        ("leela.txt", "Leela Zero"),
        ("huge.bin", "2 GiB"),
        ("absent.bin.gz", "cannot load absent.bin.gz"),
        (".", "not a file"),
        ("small", "networks get small"),
    ];
    for (network, cause) in refusals {
        assert_eq!(ownership_with(network, Some(cause)), loaded, "{network}");
    }
}

#[test]
fn networks_are_listed_and_a_failed_download_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let networks = |arguments: &[&str]| {
        let mut command = engine();
        command.env("HEIBAI_NETWORKS", folder.path()).env("NO_PROXY", "127.0.0.1");
        run(command.arg("networks").args(arguments), "")
    };
    let listed = networks(&["--json"]).lines;
    let listed = listed.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let states: Vec<_> = listed.map(|it| json!([it["name"], it["fetched"]])).collect();
    assert_eq!(json!(states), json!([["small", false], ["medium", false], ["large", false]]));

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/network", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 11138361\r\n\r\nthe start").unwrap();
    });
    let failed = networks(&["get", "small", "--from", &url]);
    assert_eq!(failed.status, Some(1));
    for words in ["David J. Wu", "Licence: CC0", "cut off after 9 of 11138361 bytes"] {
        assert!(failed.errors.contains(words), "{}", failed.errors);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_every_board_up_to_19x19_has_raw_outputs_and_larger_ones_still_play() {
    for size in [2, 3, 4, 8, 18, 19] {
        let raw = gtp(size).raw_nn(5);
        assert_eq!(raw["whiteOwnership"].len(), usize::from(size).pow(2));
        let total = raw["policy"].iter().sum::<f64>() + raw["policyPass"][0];
        assert!((total - 1.0).abs() < 1e-3, "{size}: {total}");
    }
    let mut large = gtp(21);
    assert_eq!(large.send("kata-raw-nn 0").until("")[0], "? no network is in use on this board");
    large.ask("kata-time_settings byoyomi 0 0.1 1");
    assert_ne!(large.ask("genmove b"), "pass");
}

#[test]
fn rules_are_set_by_name_or_as_json_and_keep_the_komi() {
    let mut gtp = Conversation::start(engine().args(["--size", "5"]));
    gtp.ask("komi 3");
    gtp.ask("kata-set-rules New Zealand");
    let rules = gtp.ask("kata-get-rules");
    let expected = r#""ko":"SITUATIONAL","scoring":"AREA","suicide":true"#;
    assert!(rules.contains(expected), "{rules}");
    gtp.ask(r#"kata-set-rules {"scoring": "TERRITORY", "ko": "SIMPLE"}"#);
    assert!(gtp.ask("showboard").contains("japanese, komi 3,"));
    gtp.ask(&format!("kata-set-rules {rules}"));
    assert!(gtp.send("kata-set-rules stone-scoring").until("")[0].ends_with("not supported"));
    assert_eq!(gtp.ask("kata-get-rules"), rules);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_kata_analysis_is_the_movers_and_agrees_with_the_ownership() {
    let mut gtp = gtp(9);
    gtp.ask("fixed_handicap 4");
    gtp.send("kata-analyze w 1 ownership true pvVisits true rootInfo true").expect("=");
    let report = gtp.expect("info move ...");
    gtp.send("name").until("= Heibai");
    gtp.until("");
    let (_, ownership) = report.split_once(" ownership ").unwrap();
    let ownership: Vec<f64> = ownership.split(' ').map(|it| it.parse().unwrap()).collect();
    let lead = field(&report, "scoreLead");
    assert!(ownership.len() == 81 && lead < -15.0 && field(&report, "winrate") < 0.1, "{report}");
    assert!((ownership.iter().sum::<f64>() + 7.5 + 4.0 - lead).abs() < 15.0, "{report}");

    gtp.ask("kata-time_settings fischer 0.5 0.1");
    let lines = gtp.send("kata-genmove_analyze w 1").until("play *");
    let best = lines[lines.len() - 2].split(' ').nth(2).unwrap();
    assert_eq!(lines[lines.len() - 1], format!("play {best}"));
}

fn query(id: &str, extra: Value) -> String {
    let mut query = json!({
        "id": id, "rules": "japanese", "komi": 0.5, "boardXSize": 7, "boardYSize": 7, "maxVisits": 20,
        "initialStones": [["B", "C3"], ["B", "E5"]], "moves": [["W", "A1"], ["B", "D4"]],
    });
    query.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    query.to_string()
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_the_analysis_protocol_answers_each_turn_and_each_fault() {
    let asked = json!({"analyzeTurns": [0, 2], "includeOwnership": true, "includePolicy": true});
    let only = json!({"allowMoves": [{"player": "W", "moves": ["G7"], "untilDepth": 1}]});
    let script = [
        "not json".to_owned(),
        query("illegal", json!({"moves": [["W", "C3"]]})),
        query("oblong", json!({"boardXSize": 9})),
        query("turns", asked),
        query("only", only),
        query("over", json!({"moves": [["W", "pass"], ["B", "pass"]]})),
    ];
    let finished = run(with_network().arg("analysis"), script.join("\r\n"));
    let answers: Vec<Value> =
        finished.lines.iter().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((answers.len(), finished.status), (7, Some(0)));
    assert!(answers[0]["error"].is_string());
    assert!(answers[1]["error"].as_str().unwrap().starts_with("Illegal move 0"));
    assert_eq!(answers[2], json!({"id": "oblong", "error": "the board is not square"}));
    for (answer, turn) in answers[3..5].iter().zip([0, 2]) {
        assert_eq!(
            json!([answer["turnNumber"], answer["rootInfo"]["currentPlayer"]]),
            json!([turn, "W"])
        );
        assert!(answer["rootInfo"]["scoreLead"].as_f64() > Some(10.0), "{answer}");
        assert!(answer["ownership"][7 * 4 + 2].as_f64() > Some(0.5), "{answer}");
        assert_eq!(
            (answer["policy"].as_array().unwrap().len(), &answer["policy"][30]),
            (50, &json!(-1.0))
        );
    }
    assert_eq!(answers[5]["moveInfos"].as_array().unwrap().len(), 1);
    assert_eq!(answers[5]["moveInfos"][0]["pv"][0], "G7");
    assert_eq!(answers[6]["rootInfo"]["currentPlayer"], "W");
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_pondering_gives_way_to_other_queries_and_ends_when_it_is_terminated() {
    let mut analysis = Conversation::start(with_network().arg("analysis"));
    let endless = json!({"maxVisits": 10_000_000, "reportDuringSearchEvery": 0.01});
    let wait_for = |analysis: &mut Conversation, id: &str, is_during_search: bool| {
        let mut answers =
            std::iter::repeat_with(|| serde_json::from_str(&analysis.line()).unwrap());
        answers.find(|it: &Value| it["id"] == id && it["isDuringSearch"] == is_during_search)
    };
    wait_for(analysis.send(&query("ponder", endless)), "ponder", true);
    wait_for(analysis.send(&query("short", json!({}))), "short", false);
    wait_for(&mut analysis, "ponder", true);
    analysis.send(r#"{"id": "end", "action": "terminate", "terminateId": "ponder"}"#);
    let last = wait_for(&mut analysis, "ponder", false).unwrap();
    assert!(last["rootInfo"]["visits"].as_u64() > Some(1), "{last}");
    assert_eq!(analysis.finish().status, Some(0));
}
