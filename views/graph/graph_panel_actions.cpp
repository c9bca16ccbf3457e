// GraphPanel's actions and toolbar.

#include "model/layout/shape_labels.h"
#include "views/graph/graph_panel.h"
#include "views/graph/navigation.h"

#include <QSettings>

namespace lapidary {
namespace {

constexpr double zoomPerKey = 1.25;

QToolButton* addBarButton(QBoxLayout& bar, QAction* action)
{
    QToolButton* button = makeToolButton(action);
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::TabFocus);
    bar.addWidget(button);
    return button;
}

} // namespace

QAction* GraphPanel::addCommand(Page::Menu menu, const QString& text, const QList<QKeySequence>& keys,
                                std::function<void()> run, const QString& icon)
{
    QAction* action = makeAction(this, text, icon, {}, std::move(run));
    action->setIconVisibleInMenu(false);
    action->setShortcuts(keys);
    if (!keys.isEmpty()) {
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), keys.front().toString(QKeySequence::NativeText)));
        // Shortcuts without Ctrl or Alt apply only while the view has focus.
        if (!keys.front()[0].keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
            action->setShortcutContext(Qt::WidgetShortcut);
    }

    m_view->addAction(action);
    m_menus[menu] << action;
    return action;
}

QAction* GraphPanel::addToggle(const QString& setting, const QString& text, const QKeySequence& key, bool defaultValue,
                               const std::function<void(bool)>& apply)
{
    QAction* action = addCommand(Page::Menu::View, text, key.isEmpty() ? QList<QKeySequence>() : QList{key}, {});
    action->setCheckable(true);
    action->setChecked(QSettings().value("graph/" + setting, defaultValue).toBool());
    apply(action->isChecked());
    connect(action, &QAction::toggled, this, [setting, apply](bool checked) {
        QSettings().setValue("graph/" + setting, checked);
        apply(checked);
    });
    m_toggles << action;
    return action;
}

void GraphPanel::addViewActions()
{
    using enum Page::Menu;
    addCommand(File, tr("Export &Graph as Image…"), {tr("Ctrl+Shift+E")}, [this] { promptForExport(false); });
    m_exportSelection = addCommand(File, tr("Export Selection as Image…"), {}, [this] { promptForExport(true); });
    const auto expandAll = [this] {
        if (m_view->groupTree())
            m_view->setExpansion(computeFullExpansion(*m_view->groupTree()));
    };
    const auto showOverview = [this] {
        if (!m_view->groupTree())
            return;
        const Expansion overview = computeOverviewExpansion(*m_view->groupTree());
        m_view->setExpansion(m_view->expansion() == overview ? Expansion() : overview);
    };
    m_selectionActions << addCommand(View, tr("Expand or Collapse"), {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space},
                                     [this] { m_view->toggleSelected(); });
    m_barActions << addCommand(View, tr("&Expand All"), {tr("E")}, expandAll, "expand-all");
    m_barActions << addCommand(View, tr("&Collapse All"), {tr("C")}, showOverview, "collapse-all");
    m_menus[View] << makeSeparator(this);
    m_barActions << addCommand(
        View, tr("Zoom &Out"), {tr("-"), QKeySequence::ZoomOut}, [this] { m_view->zoomBy(1 / zoomPerKey); },
        "graph-zoom-out");
    m_barActions << addCommand(
        View, tr("Zoom &In"), {tr("+"), tr("="), QKeySequence::ZoomIn, tr("Ctrl+=")},
        [this] { m_view->zoomBy(zoomPerKey); }, "graph-zoom-in");
    m_barActions << addCommand(View, tr("&Fit All"), {tr("0")}, [this] { m_view->fitAll(); }, "graph-fit");
    m_selectionActions << addCommand(View, tr("Fit Selection"), {tr("F")}, [this] { m_view->fitSelection(); });
    m_actualSize =
        addCommand(View, tr("Actual Size"), {tr("1")}, [this] { m_view->zoomBy(1 / m_view->camera().zoom); });
    m_menus[View] << makeSeparator(this);
}

void GraphPanel::addToggles()
{
    const auto addOption = [this](const QString& setting, const QString& text, const QKeySequence& key,
                                  bool DisplayOptions::* option) {
        addToggle(setting, text, key, DisplayOptions().*option, [this, option](bool checked) {
            DisplayOptions display = m_view->display();
            display.*option = checked;
            m_view->setDisplay(display);
        });
    };
    addOption("names", tr("&Names"), tr("N"), &DisplayOptions::names);
    addOption("attributes", tr("&Attributes"), tr("A"), &DisplayOptions::attributes);
    addOption("weights", tr("&Weights"), tr("W"), &DisplayOptions::weights);
    addOption("shapes", tr("&Shapes"), tr("S"), &DisplayOptions::shapes);
    addOption("exampleSizes", tr("Shapes at E&xample Sizes"), tr("X"), &DisplayOptions::showsExampleSizes);
    connect(m_toggles.back(), &QAction::triggered, this, [this](bool isChecked) {
        if (const QString sizes = ShapeLabels::get(m_document.current())->formatExampleSizes();
            isChecked && !sizes.isEmpty())
            emit statusMessagePosted(tr("Shapes are shown for %1.").arg(sizes));
    });
    addOption("dimShapeNodes", tr("&Dim Shape Computations"), tr("D"), &DisplayOptions::dimShapeNodes);
    addOption("foldQuantization", tr("Fold &Q/DQ Nodes"), tr("Q"), &DisplayOptions::foldsQuantization);
    addOption("modules", tr("&Groups"), tr("G"), &DisplayOptions::modules);
    addOption("horizontal", tr("&Horizontal"), tr("H"), &DisplayOptions::horizontal);
    addToggle("minimap", tr("&Minimap"), tr("M"), true,
              [this](bool checked) { m_minimap->setMinimapEnabled(checked); });
    addToggle("wheelZooms", tr("Mouse Wheel Zooms"), {}, true,
              [this](bool checked) { m_view->setWheelZooms(checked); });
}

void GraphPanel::addGoActions()
{
    using enum Page::Menu;
    using enum Direction;
    m_back = addCommand(Go, tr("&Back"), {tr("Alt+Left")}, [this] { navigateHistory(-1); }, "go-back");
    m_forward = addCommand(Go, tr("&Forward"), {tr("Alt+Right")}, [this] { navigateHistory(1); }, "go-forward");
    m_menus[Go] << makeSeparator(this);
    addCommand(Go, tr("Step to &Producer"), {tr("Alt+Up")}, [this] { m_view->step(Upstream); });
    addCommand(Go, tr("Step to &Consumer"), {tr("Alt+Down")}, [this] { m_view->step(Downstream); });
    m_menus[Go] << makeSeparator(this);
    m_selectionActions << addCommand(Go, tr("Trace &Upstream"), {tr("[")}, [this] { traceSelection(Upstream); })
                       << addCommand(Go, tr("Trace &Downstream"), {tr("]")}, [this] { traceSelection(Downstream); })
                       << m_exportSelection;
}

void GraphPanel::updateActions()
{
    m_back->setEnabled(m_historyIndex > 0 || isSelectionOutsideHistory());
    m_forward->setEnabled(m_historyIndex + 1 < std::ssize(m_history));
    for (QAction* action : std::as_const(m_selectionActions))
        action->setEnabled(!m_selection.current().isModel() || !m_selection.nodes().empty());
    m_exportSelection->setEnabled(!m_selection.nodes().empty());
}

QWidget* GraphPanel::makeToolBar()
{
    auto* bar = new QWidget(this);
    auto* layout = makeRow(bar, {}, {4, 2, 4, 2}, 0);
    addBarButton(*layout, m_back);
    addBarButton(*layout, m_forward);
    layout->addSpacing(6);
    auto* breadcrumb = new Breadcrumb(*m_view, bar);
    connect(breadcrumb, &Breadcrumb::groupChosen, this, &GraphPanel::revealGroup);
    layout->addWidget(breadcrumb, 1);

    for (QAction* action : std::as_const(m_barActions))
        addBarButton(*layout, action);
    QToolButton* zoom = addBarButton(*layout, makeAction(this, {}, {}, [this] { m_actualSize->trigger(); }));
    zoom->defaultAction()->setToolTip(m_actualSize->toolTip());
    zoom->setAccessibleName(m_actualSize->iconText());
    zoom->setFixedWidth(fontMetrics().horizontalAdvance("0.01%") + 14);
    const auto showZoom = [zoom](const Camera& camera) {
        zoom->defaultAction()->setText(tr("%1%").arg(
            QLocale().toString(camera.zoom * 100, camera.zoom < 0.01 ? 'g' : 'f', camera.zoom < 0.01 ? 1 : 0)));
    };
    showZoom(m_view->camera());
    connect(m_view, &GraphView::cameraChanged, zoom, showZoom);

    auto* options = new QMenu(tr("Graph display options"), this);
    options->setIcon(makeThemedIcon("graph-options"));
    options->addActions(m_toggles);
    addBarButton(*layout, options->menuAction());
    return bar;
}

} // namespace lapidary
