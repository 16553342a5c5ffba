//! Data without a destructor. Each use logs all of the value, so that stale bytes show.

use std::cell::Cell;
use std::fmt::Debug;
use support::{Noisy, Step, event, noisy, pause, record, step};

pub const LIMIT: usize = 5;
pub const ORIGIN: Point = Point { x: 1, y: 2 };

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

/// Is not `Copy`. It counts its reads, so a read of a copy shows in the next one.
#[derive(Debug)]
pub struct Stock {
    pub at: Point,
    pub count: usize,
    pub reads: Cell<usize>,
}

/// Has a field of each kind.
#[derive(Debug)]
pub struct Parcel {
    pub at: Point,
    pub stock: Stock,
    pub name: Noisy,
    pub boxed: Box<Stock>,
}

#[derive(Clone, Copy)]
pub struct View<'a>(pub &'a usize);

pub struct Edit<'a>(pub &'a mut usize);

/// Methods that look alike at the call, and take their receiver in different ways.
pub trait Data: Debug + Sized + 'static {
    const SIZE: usize = size_of::<Self>() % 7;

    /// A value that differs from those of other `id`s.
    fn make(id: usize) -> Self;
    fn number(&self, extra: usize) -> &usize;
    fn number_mut(&mut self, extra: usize) -> &mut usize;

    fn read(&self, extra: usize) -> usize {
        event(format_args!("read {self:?} {extra}"));
        self.number(extra) % 7
    }

    fn bump(&mut self, extra: usize) -> &mut Self {
        record(format_args!("bump {self:?} {extra}"));
        *self.number_mut(extra) += 1000;
        self
    }

    fn total(self, extra: usize) -> usize {
        self.read(extra)
    }

    fn shifted(mut self, extra: usize) -> Self {
        self.bump(extra);
        self
    }

    fn same(&self, extra: usize) -> &Self {
        self.read(extra);
        self
    }

    fn view(&self, extra: usize) -> View<'_> {
        View(self.same(extra).number(extra))
    }

    fn edit(&mut self, extra: usize) -> Edit<'_> {
        Edit(self.bump(extra).number_mut(extra))
    }

    fn later(self, extra: usize) -> Step<usize> {
        step("later", self.read(extra))
    }

    async fn watch(&self, extra: usize) -> usize {
        pause("watch").await;
        self.read(extra)
    }

    async fn adjust(&mut self, extra: usize) -> usize {
        pause("adjust").await;
        self.bump(extra).read(extra)
    }

    async fn settle(self, extra: usize) -> usize {
        self.watch(extra).await
    }
}

impl Data for usize {
    fn make(id: usize) -> Self {
        id
    }

    fn number(&self, _: usize) -> &usize {
        self
    }

    fn number_mut(&mut self, _: usize) -> &mut usize {
        self
    }
}

impl Data for Point {
    fn make(id: usize) -> Self {
        Self { x: id * 10 + 1, y: id * 10 + 2 }
    }

    fn number(&self, extra: usize) -> &usize {
        if extra % 2 == 0 { &self.x } else { &self.y }
    }

    fn number_mut(&mut self, extra: usize) -> &mut usize {
        if extra % 2 == 0 { &mut self.x } else { &mut self.y }
    }
}

impl Data for Stock {
    fn make(id: usize) -> Self {
        Self { at: point(id), count: id * 10 + 3, reads: Cell::new(0) }
    }

    fn number(&self, extra: usize) -> &usize {
        self.reads.set(self.reads.get() + 1);
        self.at.number(extra)
    }

    fn number_mut(&mut self, _: usize) -> &mut usize {
        &mut self.count
    }
}

/// Stands for a type parameter that turns out to have a destructor.
impl Data for Parcel {
    fn make(id: usize) -> Self {
        parcel(id)
    }

    fn number(&self, extra: usize) -> &usize {
        self.stock.number(extra)
    }

    fn number_mut(&mut self, extra: usize) -> &mut usize {
        self.boxed.number_mut(extra)
    }
}

impl Data for (usize, usize) {
    fn make(id: usize) -> Self {
        (id * 10 + 4, id * 10 + 5)
    }

    fn number(&self, _: usize) -> &usize {
        &self.0
    }

    fn number_mut(&mut self, _: usize) -> &mut usize {
        &mut self.1
    }
}

impl<D: Data, const N: usize> Data for [D; N] {
    fn make(id: usize) -> Self {
        std::array::from_fn(|index| D::make(id * 100 + index))
    }

    fn number(&self, extra: usize) -> &usize {
        self[extra % N].number(extra)
    }

    fn number_mut(&mut self, extra: usize) -> &mut usize {
        self[extra % N].number_mut(extra)
    }
}

impl<D: Data> Data for Option<D> {
    fn make(id: usize) -> Self {
        (crate::flip() || id % 2 == 0).then(|| D::make(id))
    }

    fn number(&self, extra: usize) -> &usize {
        self.as_ref().map_or(&0, |data| data.number(extra))
    }

    fn number_mut(&mut self, extra: usize) -> &mut usize {
        self.get_or_insert_with(|| D::make(extra)).number_mut(extra)
    }
}

impl<'a> View<'a> {
    pub fn target(self, extra: usize) -> &'a usize {
        self.0.same(extra)
    }
}

impl<'a> Edit<'a> {
    pub fn target(self, extra: usize) -> &'a mut usize {
        self.0.bump(extra)
    }
}

pub fn make<D: Data>(id: usize) -> D {
    D::make(id)
}

pub fn point(id: usize) -> Point {
    make(id)
}

pub fn stock(id: usize) -> Stock {
    make(id)
}

pub fn parcel(id: usize) -> Parcel {
    Parcel { at: point(id), stock: stock(id + 100), name: noisy(id), boxed: stock(id + 200).into() }
}

pub fn shown<D: Data>(data: &D, extra: usize) -> usize {
    data.read(extra)
}

pub fn changed<D: Data>(data: &mut D, extra: usize) -> usize {
    data.bump(extra).read(extra)
}

pub fn sum(numbers: &[usize], extra: usize) -> usize {
    event(format_args!("sum {numbers:?} {extra}"));
    numbers.len()
}
