//! The loop that polls tasks and judges each poll.

use super::queue::{Event, Ticket};
use super::task::{Task, TaskId};
use super::watchdog::Watchdog;
use super::{Diagnosis, JoinError, Problem, Settings, Shared};
use crate::inspect::Backtrace;
use crate::panic::catch;
use crate::sync::lock;
use core::mem::{replace, take};
use core::task::{Context, Poll, Waker};
use core::time::Duration;
use std::sync::{Arc, Mutex};
use std::vec::Vec;

pub(super) fn run<'a>(shared: &Shared<'a>, settings: &Settings<'a>) -> Vec<Diagnosis> {
    let (diagnoses, on_diagnosis) = (Mutex::new(Vec::new()), &settings.on_diagnosis);
    let report = &|diagnosis| {
        on_diagnosis(&diagnosis);
        lock(&diagnoses).push(diagnosis);
    };
    Watchdog::guard(settings.stall, report, |watchdog| {
        Runner { shared, settings, watchdog, report }.run();
    });
    take(&mut lock(&diagnoses))
}

struct Runner<'r, 'a> {
    shared: &'r Shared<'a>,
    settings: &'r Settings<'a>,
    watchdog: &'r Watchdog,
    report: &'r dyn Fn(Diagnosis),
}

/// What becomes of a task.
enum Fate {
    Kept,
    Ended,
}

impl<'a> Runner<'_, 'a> {
    fn run(&self) {
        let mut patience = self.settings.stall;
        while !self.shared.tasks.borrow().is_empty() {
            let event = self.shared.queue.next(patience);
            // Once a stall has been reported, there is nothing more to say until something happens.
            let has_been_said = event.is_none() && !self.settings.give_up;
            patience = if has_been_said { Duration::MAX } else { self.settings.stall };
            match event {
                Some(Event::Ready(ticket)) => self.visit(ticket.task, |it| self.poll(it, &ticket)),
                Some(Event::Unreachable(id)) => self.visit(id, |task| {
                    self.diagnose(task, Problem::LostWakeUp);
                    Fate::Ended
                }),
                None => {
                    let ids = self.shared.tasks.borrow().ids();
                    ids.into_iter().for_each(|id| self.visit(id, |task| self.stalled(task)));
                }
            }
        }
    }

    /// Lets `decide` work on a task, unless it has ended. The table is not borrowed meanwhile.
    fn visit(&self, id: TaskId, decide: impl FnOnce(&mut Task<'a>) -> Fate) {
        let Some(mut task) = self.shared.tasks.borrow_mut().take(id) else { return };
        match decide(&mut task) {
            Fate::Kept => self.shared.tasks.borrow_mut().put_back(id, task),
            Fate::Ended => {
                self.shared.tasks.borrow_mut().release(id);
                let label = task.label;
                if let Err(message) = catch(|| drop(task)) {
                    let problem = Problem::Panicked(message);
                    (self.report)(Diagnosis::new(label, problem, Backtrace::default()));
                }
            }
        }
    }

    fn poll(&self, task: &mut Task<'a>, ticket: &Arc<Ticket>) -> Fate {
        ticket.begin_poll();
        task.reported.stalled = false;
        let waker = Waker::from(Arc::clone(ticket));
        let began = task.position();
        let (polled, took) = self
            .watchdog
            .time(task.label, || catch(|| task.poll(&mut Context::from_waker(&waker))));
        let poll = match polled {
            Ok(poll) => poll,
            Err(message) => {
                self.diagnose(task, Problem::Panicked(message.clone()));
                task.fail(JoinError::Panicked(message));
                return Fate::Ended;
            }
        };
        if took > self.settings.slow_poll && !replace(&mut task.reported.slow_poll, true) {
            let (problem, ended) = (Problem::SlowPoll(took), task.position().backtrace());
            let diagnosis = Diagnosis::new(task.label, problem, ended);
            (self.report)(Diagnosis { began: began.backtrace(), ..diagnosis });
        }
        match poll {
            Poll::Ready(()) => Fate::Ended,
            Poll::Pending if ticket.woke_itself() => self.woke_itself(task),
            Poll::Pending => {
                task.self_wakes = 0;
                Fate::Kept
            }
        }
    }

    fn woke_itself(&self, task: &mut Task<'a>) -> Fate {
        task.self_wakes = task.self_wakes.saturating_add(1);
        if task.self_wakes < self.settings.spin_limit || replace(&mut task.reported.spinning, true)
        {
            return Fate::Kept;
        }
        self.diagnose(task, Problem::Spinning(task.self_wakes));
        self.fate_of_suspect()
    }

    fn stalled(&self, task: &mut Task<'a>) -> Fate {
        if !replace(&mut task.reported.stalled, true) {
            self.diagnose(task, Problem::Stalled(self.settings.stall));
        }
        self.fate_of_suspect()
    }

    fn fate_of_suspect(&self) -> Fate {
        if self.settings.give_up { Fate::Ended } else { Fate::Kept }
    }

    fn diagnose(&self, task: &Task<'a>, problem: Problem) {
        (self.report)(Diagnosis::new(task.label, problem, task.position().backtrace()));
    }
}
