//! Which types should not be held across an await without a thought.

use crate::types::{Kind, Type, TypeId, Types};

/// A pattern is the name of a type, after some of its modules. The name may begin with `*`.
const USUAL: [&str; 10] = [
    "std::sync::*Guard",
    "lock_api::*Guard",
    "tokio::sync::*Guard",
    "futures_util::lock::*Guard",
    "async_lock::*Guard",
    "async_lock::*GuardArc",
    "core::cell::Ref",
    "core::cell::RefMut",
    "tracing::span::Entered",
    "tracing::span::EnteredSpan",
];

/// The name of a guard that a value is, has as a part, or owns in a box or collection.
/// Futures are not looked into, as each answers for its own guards.
pub fn owned_by(value: TypeId, further: &[String], types: &Types) -> Option<String> {
    let patterns = || USUAL.into_iter().chain(further.iter().map(String::as_str));
    let is_guard = |ty: &Type| patterns().any(|pattern| matches(pattern, ty.path()));
    let guard = types.find(value, owned, is_guard)?;
    guard.path().rsplit("::").next().map(str::to_owned)
}

fn owned(ty: &Type) -> impl Iterator<Item = &TypeId> {
    let is_owner = ["alloc::boxed::", "alloc::vec::", "alloc::collections::", "std::collections::"]
        .iter()
        .any(|module| ty.name.starts_with(module));
    let parts = ty.parts.iter().filter(|_| matches!(ty.kind, Kind::Other));
    parts.chain(ty.arguments.iter().filter(move |_| is_owner))
}

fn matches(pattern: &str, path: &str) -> bool {
    let (mut wanted, mut found) = (pattern.rsplit("::"), path.rsplit("::"));
    let (name, last) = (wanted.next().unwrap_or_default(), found.next().unwrap_or_default());
    !path.starts_with(['&', '*', '(', '['])
        && name.strip_prefix('*').map_or(last == name, |end| last.ends_with(end))
        && wanted.all(|module| found.any(|segment| segment == module))
}
