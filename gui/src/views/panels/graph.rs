//! The graph of the line on view: Black's lead and Black's chance to win, with the mistakes. A click
//! or a drag shows that position.
//!
//! A position's value is the review's, or else what live analysis saw there, or else the record's.

use std::collections::HashMap;

use eframe::egui::{
    Align2, Color32, FontId, Id, Mesh, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui,
    WidgetInfo, lerp, pos2, vec2,
};
use heibai_records::NodeId;
use heibai_rules::Color;
use heibai_study::{Effort, Value};

use crate::app::Action;
use crate::flow::Step;
use crate::games::move_number;
use crate::views::common::{Scene, Wheel, empty_pane, loss, theme, values};

/// The least lead that the graph's edge stands for, so that a close game looks close.
const LEAST_SCALE: f32 = 10.0;
/// Each side's colour fills the area between the middle and its lead.
const FILLS: [Color32; 2] = [Color32::from_gray(24), Color32::from_gray(246)];
const LEGEND_HEIGHT: f32 = 20.0;
/// A longer line is sampled.
const MOST_POINTS: usize = 1000;

#[derive(Default)]
pub struct GraphView {
    wheel: Wheel,
}

struct Plot {
    area: Rect,
    /// The nodes from left to right, with the values that are known.
    points: Vec<(NodeId, Option<Value>)>,
    /// The lead at the top edge. `None` if no value has a lead.
    scale: Option<f32>,
}

impl GraphView {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        ui.painter().rect_filled(rect, theme::RADIUS, scene.palette.card);
        let plot = Plot::new(scene, rect.shrink(6.0).with_min_y(rect.top() + LEGEND_HEIGHT));
        let is_running = scene.app.current.review.as_ref().is_some_and(|job| job.is_running);
        if plot.points.len() < 2 {
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                scene.texts.get("graph-no-moves"),
                small(),
                scene.palette.faint,
            );
            return;
        }
        if !is_running && plot.points.iter().filter(|it| it.1.is_some()).count() < 2 {
            return empty_pane(
                ui,
                scene,
                rect,
                ["graph-help", "draw-graph"],
                Action::Review(Effort::Normal),
            );
        }
        let response = ui.interact(rect, Id::unique("graph"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, scene.texts.get("graph")));
        self.wheel.browse(ui, scene, rect);
        let here = plot.points.iter().position(|&(node, _)| node == scene.flow.node());
        let hovered = response.hover_pos().map(|at| plot.index_at(at));
        plot.paint(ui.painter(), scene, here, hovered);
        plot.paint_legend(ui.painter(), scene, rect, hovered.or(here));

        if let Some((node, _)) =
            response.interact_pointer_pos().map(|at| plot.points[plot.index_at(at)])
            && node != scene.flow.node()
        {
            scene.act(Action::Go(Step::To(node)));
        }
        if let Some((node, _)) = hovered.map(|index| plot.points[index]) {
            let job = scene.app.current.review.as_ref();
            let reviewed = job
                .and_then(|job| Some(values::of_reviewed(scene, job.at(node)?, job.review.unit())));
            let number = || {
                scene
                    .texts
                    .with("problem-source", &[("number", &move_number(scene.flow.tree(), node))])
            };
            response.on_hover_text_at_pointer(reviewed.unwrap_or_else(number));
        }
    }
}

impl Plot {
    fn new(scene: &Scene, area: Rect) -> Self {
        let (app, nodes) = (scene.app, scene.flow.nodes());
        let reviewed = app.current.review.iter().flat_map(|job| job.review.values());
        let reviewed: HashMap<_, _> =
            reviewed.filter_map(|(node, value)| Some((node, value?))).collect();
        let value = |node| {
            let known = reviewed.get(&node).or(app.advice.values.get(&node)).copied();
            known.or_else(|| Value::recorded(&scene.flow.tree()[node]))
        };
        let sampled = nodes.iter().step_by(nodes.len().div_ceil(MOST_POINTS).max(1));
        let points: Vec<_> = sampled.map(|&node| (node, value(node))).collect();
        let greatest = points.iter().filter_map(|it| Some(it.1?.lead?.abs())).reduce(f32::max);
        Self {
            area,
            points,
            scale: greatest.map(|lead| (lead / LEAST_SCALE).ceil().max(1.0) * LEAST_SCALE),
        }
    }

    fn x(&self, index: usize) -> f32 {
        lerp(self.area.x_range(), index as f32 / (self.points.len() - 1) as f32)
    }

    fn index_at(&self, at: Pos2) -> usize {
        let share = ((at.x - self.area.left()) / self.area.width()).clamp(0.0, 1.0);
        (share * (self.points.len() - 1) as f32).round() as usize
    }

    /// A height from -1 at the bottom to 1 at the top.
    fn at(&self, index: usize, height: f32) -> Pos2 {
        pos2(self.x(index), self.area.center().y - height * (self.area.height() / 2.0 - 2.0))
    }

    fn win_rate_at(&self, index: usize) -> Option<Pos2> {
        Some(self.at(index, 2.0 * self.points[index].1?.win_rate - 1.0))
    }

    /// The point of the filled curve, which is the lead where there is one.
    fn main_at(&self, index: usize) -> Option<Pos2> {
        match self.scale {
            Some(scale) => Some(self.at(index, self.points[index].1?.lead? / scale)),
            None => self.win_rate_at(index),
        }
    }

    fn paint(&self, painter: &Painter, scene: &Scene, here: Option<usize>, hovered: Option<usize>) {
        let (indices, palette) = (0..self.points.len(), scene.palette);
        painter.rect_filled(self.area, 3, palette.hovered);
        let curve: Vec<_> = indices.clone().filter_map(|index| self.main_at(index)).collect();
        painter.add(filled(&curve, self.area.center().y));
        painter.hline(self.area.x_range(), self.area.center().y, (1.0, Color32::from_gray(128)));
        painter.add(Shape::line(curve, Stroke::new(1.0, Color32::from_gray(128))));
        if self.scale.is_some() {
            let rates = indices.filter_map(|index| self.win_rate_at(index)).collect();
            painter.add(Shape::line(rates, Stroke::new(1.5, palette.accent)));
        }
        for (index, ink) in [(hovered, palette.faint), (here, palette.accent)] {
            if let Some(index) = index {
                painter.vline(self.x(index), self.area.y_range(), (1.5, ink));
            }
        }
        let Some(job) = &scene.app.current.review else { return };
        for mistake in job.review.moves().iter().filter(|it| it.is_mistake()) {
            let index = self.points.iter().position(|&(node, _)| node == mistake.node);
            if let Some((at, lost)) = index.and_then(|index| self.main_at(index)).zip(mistake.loss)
            {
                painter.circle(at, 3.0, loss::color(lost, job.review.unit()), (1.0, palette.text));
            }
        }
    }

    /// The values at one point, in words that say whose they are, and the scale.
    fn paint_legend(&self, painter: &Painter, scene: &Scene, card: Rect, index: Option<usize>) {
        let (value, texts, palette) =
            (index.and_then(|index| self.points[index].1), scene.texts, scene.palette);
        let lead = value.and_then(|it| it.lead).map(|lead| format!("{lead:+.1}"));
        let rate = value.map(|it| format!("{}%", values::percent(it.win_rate)));
        let mut at = card.left_top() + vec2(8.0, LEGEND_HEIGHT / 2.0 + 1.0);
        let has_lead = self.scale.is_some();
        let entries = [
            ("graph-lead", lead, palette.text),
            ("graph-win-rate", rate, if has_lead { palette.accent } else { palette.text }),
        ];
        for (id, figure, ink) in entries.into_iter().skip(usize::from(!has_lead)) {
            let text = texts.with(
                id,
                &[
                    ("color", &texts.color(Color::Black)),
                    ("value", &figure.unwrap_or_else(|| "–".into())),
                ],
            );
            at.x = painter.text(at, Align2::LEFT_CENTER, text, small(), ink).right() + 16.0;
        }
        if let Some(scale) = self.scale.filter(|_| at.x + 30.0 < card.right()) {
            painter.text(
                pos2(card.right() - 8.0, at.y),
                Align2::RIGHT_CENTER,
                format!("±{scale:.0}"),
                small(),
                palette.faint,
            );
        }
    }
}

fn small() -> FontId {
    FontId::proportional(theme::SMALL_SIZE)
}

/// The area between a curve and the middle line. A mesh leaves no seams between its pieces.
fn filled(curve: &[Pos2], middle: f32) -> Mesh {
    let mut mesh = Mesh::default();
    let mut add = |from: Pos2, to: Pos2| {
        let (first, fill) =
            (mesh.vertices.len() as u32, FILLS[usize::from(from.y + to.y > 2.0 * middle)]);
        for corner in [from, to, pos2(from.x, middle), pos2(to.x, middle)] {
            mesh.colored_vertex(corner, fill);
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first + 1, first + 2, first + 3);
    };
    for &[from, to] in curve.array_windows() {
        if (from.y - middle) * (to.y - middle) < 0.0 {
            let crossing = from.lerp(to, (middle - from.y) / (to.y - from.y));
            add(from, crossing);
            add(crossing, to);
        } else {
            add(from, to);
        }
    }
    mesh
}
