//! Joins the layouts that rustc gives to the reasons that the lowering gives.

mod pairs;
mod settle;
mod states;

use crate::build::Build;
use crate::names::Origin;
use crate::report::{Change, Future, FutureId, Place, Report};
use crate::room;
use crate::sources::{Body, Sources};
use crate::types::{Coroutine, Kind, Type, TypeId, Types};
use states::Captures;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

pub fn report(build: &Build, types: &Types, guards: &[String]) -> Report {
    let mut joiner = Joiner::new(build, types, guards);
    // The instances of a generic future share all of this key.
    let mut instances = BTreeMap::<_, Vec<FutureId>>::new();
    for id in (0..types.all.len()).map(TypeId) {
        if joiner.is_listed(&types[id])
            && let Some(future) = joiner.future(id)
        {
            let Future { path, place, .. } = &joiner.futures[future];
            let key = (path.clone(), place.clone(), Origin::of(types[id].path()).rest);
            let known = instances.entry(key).or_default();
            known.extend((!known.contains(&future)).then_some(future));
        }
    }
    let Joiner { mut futures, mut sources, .. } = joiner;
    let mut ranking = Vec::new();
    for all in instances.values() {
        let largest = all.iter().copied().max_by_key(|&id| futures[id].shipped_bytes());
        ranking.extend(largest.inspect(|&id| futures[id].instances = all.len()));
    }
    ranking.sort_by_key(|&id| (Reverse(futures[id].shipped_bytes()), futures[id].place.clone()));
    let absent = sources.absent(build);
    Report { futures, ranking, absent, unread: sources.into_errors() }
}

/// What tells a future from all others, in whichever object file it is described.
type Identity<'a> = (&'a str, u64, &'a Place);

fn identity(ty: &Type) -> Option<Identity<'_>> {
    Some((&ty.name, ty.bytes, &ty.coroutine()?.start))
}

struct Joiner<'a> {
    build: &'a Build,
    types: &'a Types,
    guards: &'a [String],
    sources: Sources,
    /// The description of each future that has its variables, if one has.
    fullest: HashMap<Identity<'a>, &'a Coroutine>,
    /// From rustc's future of a function with the attribute, to the size of its machine.
    machines: HashMap<Identity<'a>, u64>,
    /// From such a function, to the path of that future.
    natives: HashMap<&'a str, &'a str>,
    futures: Vec<Future>,
    known: HashMap<Identity<'a>, FutureId>,
}

impl<'a> Joiner<'a> {
    fn new(build: &'a Build, types: &'a Types, guards: &'a [String]) -> Self {
        let (mut fullest, mut machines, mut natives) =
            <(HashMap<_, _>, HashMap<_, _>, HashMap<_, _>)>::default();
        for ty in &types.all {
            match &ty.kind {
                Kind::Coroutine(coroutine) if !coroutine.variables.is_empty() => {
                    fullest.extend(identity(ty).map(|it| (it, coroutine)));
                }
                Kind::Machine { native } => {
                    machines.extend(identity(&types[*native]).map(|it| (it, ty.bytes)));
                    natives
                        .insert(Origin::of(types[*native].path()).function, types[*native].path());
                }
                _ => {}
            }
        }
        let (sources, futures, known) = (Sources::new(), Vec::new(), HashMap::new());
        Self { build, types, guards, sources, fullest, machines, natives, futures, known }
    }

    /// Whether a type is a future of a selected package. The attribute makes several copies of a
    /// body, of which only the one that rustc compiles as it is written counts.
    fn is_listed(&self, ty: &Type) -> bool {
        let (path, origin) = (ty.path(), Origin::of(ty.path()));
        let is_original =
            |native: &&str| path == *native || path.starts_with(&native.replace("_env#", "#"));
        ty.coroutine().is_some()
            && self.build.has_crate(origin.crate_name())
            && self.natives.get(origin.function).is_none_or(is_original)
    }

    /// The future that a value is, or that its largest part is or has.
    fn inside(&mut self, id: TypeId) -> Option<FutureId> {
        let types = self.types;
        match &types[id].kind {
            Kind::Coroutine(_) => self.future(id),
            Kind::Machine { native } => self.future(*native),
            Kind::Other => {
                let most = types[id].parts.iter().map(|&part| types[part].bytes).max()?;
                let mut largest = types[id].parts.iter().filter(|&&part| types[part].bytes == most);
                largest.find_map(|&part| self.inside(part))
            }
        }
    }

    fn future(&mut self, id: TypeId) -> Option<FutureId> {
        let ty = &self.types[id];
        let identity = identity(ty)?;
        if let Some(&known) = self.known.get(&identity) {
            return Some(known);
        }
        let coroutine = self.fullest.get(&identity).copied().or(ty.coroutine())?;
        let (origin, mut place) = (Origin::of(ty.path()), coroutine.place.clone());
        let is_own = self.build.has_crate(origin.crate_name());
        let has_source = is_own || place.file.starts_with(&self.build.root);
        let machine_bytes = self.machines.get(&identity).copied();
        let fit = |machine: &_| pairs::fit(machine, coroutine);

        let body = has_source
            .then(|| self.sources.body(&origin, machine_bytes.is_some(), coroutine, fit))
            .flatten();
        place.line = body.as_ref().map_or(place.line, Body::line);

        let is_function = body.as_ref().is_some_and(|body| !body.is_block());
        let suffix = match (is_function, origin.is_outermost()) {
            _ if origin.is_async_fn() || machine_bytes.is_some() => String::new(),
            (true, true) => String::new(),
            // Such as that of `#[instrument]`, which the function's own future awaits.
            (true, false) => "::{body}".to_owned(),
            (false, _) => format!("::{}", origin.kind()),
        };
        let (name, path) = origin.name_and_path(self.types);
        let mut machine = body.as_ref().map(Body::machine);
        let source = body.as_ref().zip(machine.as_mut().and_then(|it| it.as_mut().ok()));
        let captures = match is_function {
            _ if origin.is_async_fn() || machine_bytes.is_some() => Captures::MovedArguments,
            true => Captures::Arguments,
            false => Captures::Variables,
        };
        let states = self.states(coroutine, &place, captures, source);
        let mut future = Future {
            name: name + &suffix,
            path: path + &suffix,
            place,
            bytes: ty.bytes,
            machine_bytes,
            instances: 1,
            states,
            extent: body.as_ref().map(Body::extent),
            machine,
            ..Future::default()
        };
        future.culprit = room::culprit(&future);
        // The layout of a machine follows other rules.
        if is_own && machine_bytes.is_none() {
            future.advice =
                room::advice(&future, coroutine.tag, self.types.pointer_bytes, &self.futures);
            // It is an attribute that has made this function return a block.
            future.advice.retain(|it| it.change != Change::StoreOnce || origin.is_async_fn());
        }
        self.known.insert(identity, self.futures.len());
        self.futures.push(future);
        Some(self.futures.len() - 1)
    }
}
