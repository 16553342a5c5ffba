//! A dump as text.

use super::{Activity, Dump, Task};
use core::fmt;
use std::collections::HashMap;
use std::string::ToString;
use std::vec::Vec;

/// A group of tasks is shown with no more of their names than this.
const NAMES: usize = 3;

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_group(f, &[self])
    }
}

impl fmt::Display for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut groups, mut numbers) = (Vec::<Vec<&Task>>::new(), HashMap::new());
        for task in &self.tasks {
            let key =
                (task.tracked_at, &task.future, task.activity as u8, task.backtrace.to_string());
            let number = *numbers.entry(key).or_insert(groups.len());
            groups.resize_with(numbers.len(), Vec::new);
            groups[number].push(task);
        }
        write!(f, "tracked tasks: {}", self.tasks.len())?;
        groups.iter().try_for_each(|group| writeln!(f).and_then(|()| write_group(f, group)))
    }
}

/// Writes tasks that differ only in name and duration. There is at least one.
fn write_group(f: &mut fmt::Formatter<'_>, tasks: &[&Task]) -> fmt::Result {
    let Task { name, future, tracked_at, activity, duration, backtrace } = tasks[0];
    match tasks.len() {
        1 => write!(f, "task {name:?}")?,
        count => write!(f, "{count} tasks {name:?}")?,
    }
    let mut named = Vec::from([name]);
    for Task { name, .. } in tasks {
        if named.contains(&name) {
            continue;
        }
        if named.len() == NAMES {
            write!(f, ", ..")?;
            break;
        }
        write!(f, ", {name:?}")?;
        named.push(name);
    }
    let activity = match activity {
        Activity::Unpolled => "waiting for its first poll",
        Activity::Running => "in a poll",
        Activity::Parked => "parked",
    };
    let (file, line) = (tracked_at.file(), tracked_at.line());
    let durations = tasks.iter().map(|task| task.duration);
    let (least, most) =
        (durations.clone().fold(*duration, Ord::min), durations.fold(*duration, Ord::max));
    write!(f, " ({future}, tracked at {file}:{line}), {activity} for {least:.1?}")?;
    if tasks.len() > 1 {
        write!(f, " to {most:.1?}")?;
    }
    backtrace.fmt_below(f)
}
