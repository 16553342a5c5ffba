//! The two ways in which the plain form may differ from the `async fn`.

/// A value may move, unless it is a future that has been polled. If such a future panics, the other
/// values drop later.
pub fn is_within_contract(want: &[String], got: &[String]) -> bool {
    let unmoved = |run: &[String]| {
        let line = |line: &String| match line.contains(" step ") {
            true => line.clone(),
            false => line.replace(" (MOVED)", ""),
        };
        Vec::from_iter(run.iter().map(line))
    };
    let (want, got) = (unmoved(want), unmoved(got));
    let shared = want.iter().zip(&got).take_while(|(want, got)| want == got).count();
    let in_future = want[..shared].last().is_some_and(|line| line.starts_with("poll step "));
    let has_panicked = want[shared..].iter().any(|line| line == "panicked: injected");
    let sorted = |run: &[String]| {
        let mut lines = run.to_vec();
        lines.sort();
        lines
    };
    want == got
        || support::only_leaks_less(&want, &got)
        || in_future && has_panicked && sorted(&want) == sorted(&got)
}
