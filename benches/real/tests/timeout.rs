//! uutils timeout.

real::tests_of!(timeout, "timeout", []);

#[test]
fn our_flag_is_the_childs_after_its_name() {
    real::find("timeout").unwrap().run(&["5", "child", "--agent-help"]).unwrap();
}
