//! Programs, folders and files whose paths hold spaces and Chinese.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use heibai_tests::run;

use super::*;

/// A link needs no writing, which on Linux could keep the program from starting.
fn install(program: impl AsRef<Path>, to: &Path) {
    fs::hard_link(&program, to).or_else(|_| fs::copy(&program, to).map(drop)).unwrap();
}

#[test]
fn every_path_may_hold_spaces_and_chinese() {
    let root = TempDir::with_prefix_in("黑白 棋 ", env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (home, away) = (root.path().join("我的 程序"), root.path().join("对手 们"));
    let ours = home.join(format!("黑白 引擎{EXE_SUFFIX}"));
    let theirs = away.join(format!("对手 甲{EXE_SUFFIX}"));
    for (folder, from, to) in [
        (&home, engine().get_program(), &ours),
        (&away, env!("CARGO_BIN_EXE_mock-engine").as_ref(), &theirs),
    ] {
        fs::create_dir(folder).unwrap();
        install(from, to);
    }
    fs::write(home.join("开 局.txt"), "f5 d6").unwrap();
    fs::write(home.join("残 局.obf"), "ox6/8/8/8/8/8/8/8 o").unwrap();
    fs::write(home.join("棋 谱.sgf"), "(;GM[1]SZ[5];B[cc])").unwrap();
    let call = |arguments: &[&str], input: &str| {
        let finished = run(Command::new(&ours).args(arguments).current_dir(&home), input);
        assert_eq!(finished.status, Some(0), "{arguments:?}: {}", finished.errors);
        finished.lines.join("\n")
    };

    assert!(call(&[], "go depth 1").contains("bestmove "));
    assert_eq!(call(&[], "loadsgf 棋 谱.sgf\nplay w c3"), "= \n\n? illegal move\n");
    assert!(call(&["solve", "--json", "残 局.obf"], "").contains(r#""score":64"#));

    let (whole, dir) = (format!("cmd={}", theirs.display()), format!("dir={}", away.display()));
    let files = ["--openings", "开 局.txt", "--out", "结 果.jsonl", "--log", "日 志.log"];
    let engines =
        ["--engine", "--engine", &whole, "--engine", &dir, "cmd='./对手 甲' --process-log '名 单'"];
    let flags = ["match", "--games", "2", "--depth", "1"];
    call(&[&flags[..], &files, &engines].concat(), "");
    assert!(away.join("名 单").exists() && home.join("日 志.log").exists());
    let report: Value =
        serde_json::from_str(&call(&["report", "--json", "结 果.jsonl"], "")).unwrap();
    assert!(report["games"] == 6 && report["engines"][2]["name"] == "对手 甲-2", "{report}");
    assert!(!call(&["report", "结 果.jsonl"], "").contains("Forfeits"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_files_name_need_not_be_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (folder, name) = (Folder::new(), OsStr::from_bytes(b"\xba\xda\xb0\xd7.jsonl"));
    for line in ["match --games 2 --depth 1 --engine --engine --out", "report"] {
        let finished = run(folder.command(line).arg(name), "");
        assert!(finished.lines[0].ends_with(": 2 games"), "{finished:?}");
    }
}
