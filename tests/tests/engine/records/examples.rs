//! The examples in `--help` run as written.

use super::Folder;

#[test]
fn each_example_runs_after_those_before_it() {
    for command in ["convert", "review"] {
        let folder = Folder::with(&[]);
        let help = folder.output(&format!("{command} --help"), "");
        let examples: Vec<_> = help.lines().skip_while(|&line| line != "Examples:").collect();
        assert!(examples.len() > 2, "{help}");
        for example in &examples[1..] {
            let finished = folder.shell(example);
            assert_eq!(finished.status, Some(0), "{example}: {}", finished.errors);
        }
    }
}
