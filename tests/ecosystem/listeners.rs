//! Sends what `log` and `tracing` are told to the log that the tests compare.

use std::fmt::Debug;
use support::record;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};

struct Listener;

/// From now on, `log` and `tracing` report everything above the level `trace`.
pub fn listen() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        log::set_logger(&Listener).unwrap();
        log::set_max_level(log::LevelFilter::Debug);
        tracing::subscriber::set_global_default(Listener).unwrap();
    });
}

impl log::Log for Listener {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, entry: &log::Record<'_>) {
        record(format_args!("{} at {:?}: {}", entry.level(), entry.line(), entry.args()));
        entry.key_values().visit(&mut Listener).unwrap();
    }

    fn flush(&self) {}
}

impl log::kv::VisitSource<'_> for Listener {
    fn visit_pair(
        &mut self,
        key: log::kv::Key,
        value: log::kv::Value,
    ) -> Result<(), log::kv::Error> {
        record(format_args!("{key} = {value}"));
        Ok(())
    }
}

fn field(field: &Field, value: &dyn Debug) {
    record(format_args!("{field} = {value:?}"));
}

impl tracing::Subscriber for Listener {
    fn enabled(&self, metadata: &tracing::Metadata<'_>) -> bool {
        *metadata.level() != tracing::Level::TRACE
    }

    fn new_span(&self, span: &Attributes<'_>) -> Id {
        record(format_args!("new span {}", span.metadata().name()));
        span.record(&mut field);
        Id::from_u64(span.metadata().name().len() as u64)
    }

    fn record(&self, _: &Id, values: &Record<'_>) {
        values.record(&mut field);
    }

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn event(&self, event: &tracing::Event<'_>) {
        record(format_args!("{} at {:?}", event.metadata().level(), event.metadata().line()));
        event.record(&mut field);
    }

    fn enter(&self, span: &Id) {
        record(format_args!("enter {span:?}"));
    }

    fn exit(&self, span: &Id) {
        record(format_args!("exit {span:?}"));
    }

    fn try_close(&self, span: Id) -> bool {
        record(format_args!("close {span:?}"));
        true
    }
}
