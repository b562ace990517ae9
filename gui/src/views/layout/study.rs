//! The layout for study: the board over its graph, and the panes beside or under them.

use eframe::egui::{Rect, Ui, Vec2, vec2};
use heibai_rules::Color;

use super::panes::{Arrangement, Panes};
use super::parts::Parts;
use super::splitter;
use crate::app::Action;
use crate::settings::PaneLayout;
use crate::views::common::{GAP, Scene, cut_bottom, cut_top, side_by_side};
use crate::views::panels::graph::GraphView;
use crate::views::panels::{cards, controls, network, notices, status};

/// The least and the greatest width of the panes beside the board.
const SIDE_WIDTHS: (f32, f32) = (330.0, 1200.0);
const LEAST_BOARD: f32 = 200.0;
const LEAST_GRAPH: f32 = 56.0;
/// The least height of the panes under the board.
const LEAST_PANES: f32 = 200.0;
const NAVIGATION_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct StudyLayout {
    graph: GraphView,
    panes: Panes,
    /// The sizes during a drag. They are saved when it ends.
    dragged: Option<PaneLayout>,
}

impl StudyLayout {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, parts: &mut Parts, room: Rect) {
        let mut layout = self.dragged.take().unwrap_or(scene.app.settings.panes);
        let under_board =
            NAVIGATION_HEIGHT + GAP + if layout.graph { LEAST_GRAPH + GAP } else { 0.0 };
        let beside = (room.height() - under_board).min(room.width() - SIDE_WIDTHS.0 - GAP);
        let bars =
            cards::height(scene.app) + status::HEIGHT + controls::height(scene.app) + 4.0 * GAP;
        let above = room.width().min(room.height() - under_board - bars - LEAST_PANES);
        if beside >= above {
            self.wide(ui, scene, parts, room, beside.max(1.0), &mut layout);
        } else {
            self.tall(ui, scene, parts, room, above.max(1.0), &mut layout);
        }
        if ui.ctx().dragged_id().is_some() {
            self.dragged = Some(layout);
        } else if layout != scene.app.settings.panes {
            scene.act(Action::SetPanes(layout));
        }
    }

    /// The board's side is at most `most`, and the graph and the panes take what it leaves.
    fn wide(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        parts: &mut Parts,
        room: Rect,
        most: f32,
        layout: &mut PaneLayout,
    ) {
        let fitted = |side: f32| side.max(LEAST_BOARD).min(most).round();
        let side = fitted(
            layout.board
                * room.height()
                * if layout.graph { 1.0 } else { 1.0 / PaneLayout::default().board },
        );
        let width = (side + GAP + SIDE_WIDTHS.1).min(room.width());
        let all = Rect::from_center_size(room.center(), vec2(width, room.height()));
        let (mut left, mut rest) =
            (all.with_max_x(all.left() + side), all.with_min_x(all.left() + side + GAP));

        let board = cut_top(&mut left, side);
        parts.show_board(ui, scene, board);
        let graph_height = (left.height() - NAVIGATION_HEIGHT - GAP).min(side / 2.0);
        self.show_under_board(ui, scene, &mut left, layout.graph.then_some(graph_height));
        show_players(ui, scene, &mut rest);
        self.show_panes(ui, scene, parts, rest, false, layout);

        let between = all.with_min_x(board.right()).with_max_x(board.right() + GAP);
        let mut growth = splitter::show(ui, scene, ("resize-board", 0), between);
        if layout.graph {
            let over_graph = board.with_min_y(board.bottom()).with_max_y(board.bottom() + GAP);
            growth += splitter::show(ui, scene, ("resize-graph", 0), over_graph);
        }
        if growth != 0.0 {
            let share = if layout.graph { 1.0 } else { PaneLayout::default().board };
            layout.board = fitted(side + growth) / room.height() * share;
        }
    }

    fn tall(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        parts: &mut Parts,
        mut rest: Rect,
        side: f32,
        layout: &mut PaneLayout,
    ) {
        show_players(ui, scene, &mut rest);
        let board_center = cut_top(&mut rest, side).center();
        parts.show_board(ui, scene, Rect::from_center_size(board_center, Vec2::splat(side)));
        self.show_under_board(ui, scene, &mut rest, layout.graph.then_some(LEAST_GRAPH));
        self.show_panes(ui, scene, parts, rest, true, layout);
    }

    fn show_under_board(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        rest: &mut Rect,
        graph_height: Option<f32>,
    ) {
        if let Some(height) = graph_height {
            self.graph.show(ui, scene, cut_top(rest, height));
        }
        controls::show_navigation(ui, scene, cut_top(rest, NAVIGATION_HEIGHT));
    }

    fn show_panes(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        parts: &mut Parts,
        mut rest: Rect,
        is_stacked: bool,
        layout: &mut PaneLayout,
    ) {
        parts.show_status(ui, scene, cut_top(&mut rest, status::HEIGHT));
        let buttons = cut_bottom(&mut rest, controls::height(scene.app));
        if let Some(bottom) =
            notices::show(ui, scene, rest.with_max_y(rest.top() + notices::height(scene.app)))
        {
            rest.set_top(bottom + GAP);
        }
        if scene.app.network.as_ref().is_some_and(|it| it.friends_offer().is_some()) {
            parts.panel.network.show(ui, scene, cut_bottom(&mut rest, network::LOW_HEIGHT));
        }
        self.panes.show(ui, scene, rest, Arrangement::fitting(rest, is_stacked), layout);
        controls::show(ui, scene, buttons);
    }
}

fn show_players(ui: &mut Ui, scene: &Scene, rest: &mut Rect) {
    let halves = side_by_side::<2>(cut_top(rest, cards::height(scene.app)));
    for (color, half) in Color::BOTH.into_iter().zip(halves) {
        cards::show(ui, scene, color, half);
    }
}
