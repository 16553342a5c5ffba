//! Places boxes and labels, and routes the arrows round them.
//!
//! dagre puts everything in rows, and keeps a lane in each row for every arrow that passes it. An
//! arrow runs straight down its lane, and moves sideways only in the empty gaps between rows. So it
//! can meet no box or label but its own.

use super::plan::{LOOP, PORT, Plan, Size};
use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};

/// The least and the greatest height of a gap, and how it grows as arrows move sideways in it.
const GAP: (f64, f64) = (22.0, 140.0);
const SLOPE: f64 = 0.22;

pub struct Layout {
    /// The centre of each box.
    pub nodes: Vec<(f64, f64)>,
    pub routes: Vec<Route>,
}

pub struct Route {
    /// A vertical stretch in each row, from the top down. The first and last lie outside the boxes.
    pub runs: Vec<Run>,
    /// The centre of the label.
    pub label: Option<(f64, f64)>,
}

pub struct Run {
    pub x: f64,
    pub top: f64,
    pub bottom: f64,
}

#[derive(Clone, Copy)]
struct Spot {
    row: usize,
    x: f64,
}

/// The spots that an arrow passes from its upper box to its lower one.
struct Lane {
    ends: [usize; 2],
    spots: Vec<Spot>,
    label: Option<Spot>,
}

pub fn layout(plan: &Plan<'_>) -> Option<Layout> {
    let (spots, mut lanes) = arrange(plan)?;
    let sizes: Vec<_> = plan.nodes.iter().map(|node| node.size()).collect();
    spread_ends(&mut lanes, &sizes);

    let mut heights = vec![0.0_f64; spots.iter().map(|spot| spot.row).max()? + 1];
    let mut fill = |spot: Spot, size: Size| heights[spot.row] = heights[spot.row].max(size.height);
    for ((node, &spot), &size) in plan.nodes.iter().zip(&spots).zip(&sizes) {
        fill(spot, size);
        node.again.iter().for_each(|label| fill(spot, label.size()));
    }
    for (arrow, lane) in plan.arrows.iter().zip(&lanes) {
        lane.label.into_iter().for_each(|spot| fill(spot, arrow.label.size()));
    }
    let middles = middles(&heights, &lanes);

    let centre = |spot: Spot| (spot.x, middles[spot.row]);
    let route = |lane: &Lane| {
        let run = |&Spot { row, x }: &Spot| {
            let (middle, half) = (middles[row], heights[row] / 2.0);
            Run { x, top: middle - half, bottom: middle + half }
        };
        let mut runs: Vec<_> = lane.spots.iter().map(run).collect();
        let [upper, lower] = lane.ends.map(|node| (middles[spots[node].row], sizes[node].height));
        runs.first_mut()?.top = upper.0 + upper.1 / 2.0;
        runs.last_mut()?.bottom = lower.0 - lower.1 / 2.0;
        Some(Route { runs, label: lane.label.map(centre) })
    };
    let routes = lanes.iter().map(route).collect::<Option<_>>()?;
    Some(Layout { nodes: spots.iter().copied().map(centre).collect(), routes })
}

/// Asks dagre for the spot of each box, and the lane of each arrow.
fn arrange(plan: &Plan<'_>) -> Option<(Vec<Spot>, Vec<Lane>)> {
    let mut graph =
        Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    // With next to no height, rows lie one unit apart, so that `y` is the number of a row.
    let height = 1e-6;
    let edge = |width, weight| {
        Some(EdgeLabel { width, height, weight, labelpos: LabelPos::Center, ..Default::default() })
    };
    for (index, node) in plan.nodes.iter().enumerate() {
        let (id, width) = (index.to_string(), node.size().width);
        graph.set_node(id.clone(), Some(NodeLabel { width, height, ..Default::default() }));
        if let Some(label) = &node.again {
            graph.set_edge(id.clone(), id, edge(LOOP + label.size().width, 1), Some("again"));
        }
    }
    // Every arrow is laid out downwards, so the states stand in the order of the source.
    let ends = Vec::from_iter(plan.arrows.iter().map(|a| [a.from.min(a.to), a.from.max(a.to)]));
    for (index, (arrow, [upper, lower])) in plan.arrows.iter().zip(&ends).enumerate() {
        // A heavy edge stays short.
        let weight = if arrow.to == arrow.from + 1 { 8 } else { 1 };
        let label = edge(arrow.label.size().width, weight);
        graph.set_edge(upper.to_string(), lower.to_string(), label, Some(&index.to_string()));
    }
    let options =
        LayoutOptions { nodesep: 24.0, edgesep: 14.0, ranksep: 2.0, ..Default::default() };
    dagre::layout(&mut graph, Some(options));

    let spot = |x: f64, y: f64| Spot { row: y.round() as usize, x };
    let of_node = |index: usize| {
        let node = graph.node(&index.to_string())?;
        Some(spot(node.x?, node.y?))
    };
    let spots: Vec<_> = (0..plan.nodes.len()).map(of_node).collect::<Option<_>>()?;
    let lane = |(index, ends): (usize, [usize; 2])| {
        let [upper, lower] = ends.map(|node| node.to_string());
        let edge = graph.edge(&upper, &lower, Some(&index.to_string()))?;
        let [upper, lower] = ends.map(|node| spots[node]);
        let between = (edge.points.iter().map(|point| spot(point.x, point.y)))
            .filter(|spot| upper.row < spot.row && spot.row < lower.row);
        let spots: Vec<_> = [upper].into_iter().chain(between).chain([lower]).collect();
        let label = (!plan.arrows[index].label.0.is_empty()).then(|| spots[spots.len() / 2]);
        Some(Lane { ends, spots, label })
    };
    let lanes = ends.into_iter().enumerate().map(lane).collect::<Option<_>>()?;
    Some((spots, lanes))
}

/// Gives each arrow a place of its own on the side of a box, in the order in which they lead away.
fn spread_ends(lanes: &mut [Lane], sizes: &[Size]) {
    let mut sides = vec![[Vec::new(), Vec::new()]; sizes.len()];
    for (index, Lane { ends, spots, .. }) in lanes.iter().enumerate() {
        sides[ends[0]][0].push((spots[1].x, index, 0));
        sides[ends[1]][1].push((spots[spots.len() - 2].x, index, spots.len() - 1));
    }
    for (sides, size) in sides.into_iter().zip(sizes) {
        for mut ends in sides {
            ends.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (count, mut least) = (ends.len(), PORT - size.width / 2.0);
            for (turn, (towards, lane, end)) in ends.into_iter().enumerate() {
                let x = &mut lanes[lane].spots[end].x;
                let most = size.width / 2.0 - (count - turn) as f64 * PORT;
                let offset = (towards - *x).min(most).max(least);
                (*x, least) = (*x + offset, offset + PORT);
            }
        }
    }
}

/// The `y` of each row, given their heights.
fn middles(heights: &[f64], lanes: &[Lane]) -> Vec<f64> {
    let mut gaps = vec![GAP.0; heights.len()];
    for pair in lanes.iter().flat_map(|lane| lane.spots.windows(2)) {
        let wanted = GAP.0 + (pair[0].x - pair[1].x).abs() * SLOPE;
        gaps[pair[0].row] = wanted.clamp(gaps[pair[0].row], GAP.1);
    }
    let middle = |top: &mut f64, (height, gap): (&f64, f64)| {
        Some(std::mem::replace(top, *top + height + gap) + height / 2.0)
    };
    heights.iter().zip(gaps).scan(0.0, middle).collect()
}
