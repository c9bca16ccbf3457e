#include "views/compare/side_by_side.h"

#include "model/ir/constant.h"
#include "views/common/dialogs.h"

#include <QBuffer>
#include <QScopedValueRollback>

namespace lapidary {
namespace {

/// Returns the matched item on the other side, or the model item if there is none.
Item findMatchedItem(const Matching& matching, bool isAfter, Item item)
{
    const auto mapId = [isAfter](const IdMapping& pairing, int id) {
        return id == noId ? noId : (isAfter ? pairing.before : pairing.after)[id];
    };
    return {mapId(matching.nodes, item.node), mapId(matching.values, item.value)};
}

} // namespace

GraphViewStack::GraphViewStack(Document& document, Selection& selection, GraphPanel& graph,
                               HistoryComparison& comparison)
    : m_document(document), m_selection(selection), m_graph(graph), m_comparison(comparison),
      m_sideBySide(new SideBySide(comparison)),
      m_toggle(makeAction(this, tr("Graphs Side by Side"), "compare", Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                          [this] { refresh(); }))
{
    addWidget(&graph);
    addWidget(m_sideBySide);
    m_toggle->setCheckable(true);
    m_toggle->setIconText(tr("Side by Side"));
    comparison.addControl(makeToolButton(m_toggle, Qt::ToolButtonTextBesideIcon));
    comparison.installEventFilter(this);
    connect(&comparison, &ChangesPanel::comparisonChanged, this, &GraphViewStack::refresh);
    connect(&comparison, &ChangesPanel::changeChosen, this, &GraphViewStack::reveal);
    for (const bool isAfter : {false, true}) {
        GraphView& view = m_sideBySide->view(isAfter);
        connect(&view, &GraphView::itemPicked, this, [this, &view](Item item) {
            if (view.groupTree() && view.groupTree()->model() == m_document.current())
                m_selection.select(item); // for the inspector
        });
    }
    connect(&selection, &Selection::revealRequested, this,
            [this](Item item) { m_sideBySide->revealItem(item, m_document.current().index()); });
}

bool GraphViewStack::isIdle() const
{
    return currentWidget() == &m_graph ? m_graph.isIdle() : m_sideBySide->isIdle();
}

bool GraphViewStack::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        QMetaObject::invokeMethod(this, &GraphViewStack::refresh, Qt::QueuedConnection);
    return QStackedWidget::eventFilter(watched, event);
}

void GraphViewStack::refresh()
{
    const ComparisonPtr shown = m_comparison.isVisible() ? m_comparison.comparison() : nullptr;
    // A preview is not the current model, so the single graph cannot show it.
    const bool showsBoth = shown && (m_toggle->isChecked() || m_comparison.isPreviewing());
    m_sideBySide->setTitles(m_comparison.getStepName(false), m_comparison.getStepName(true));
    setCurrentIndex(showsBoth ? 1 : 0);

    const bool marksGraph = shown && shown->after.model == m_document.current();
    m_graph.setOverlay(m_comparison, marksGraph ? m_comparison.getOverlay(true) : Overlay());
    if (marksGraph && std::exchange(m_revealsChange, false))
        revealEdit(*shown);
}

void GraphViewStack::revealEdit(const Comparison& comparison)
{
    constexpr int maxLocalEditNodes = 3;
    const Index& before = comparison.before.model.index();
    std::vector<const Change*> nodes;
    for (const Change& change : comparison.changes) {
        if (change.kind == Change::Kind::NodeAdded || change.kind == Change::Kind::NodeRemoved)
            nodes.push_back(&change);
    }
    if (nodes.empty() || nodes.size() > maxLocalEditNodes)
        return;
    const auto added = std::ranges::find(nodes, Change::Kind::NodeAdded, &Change::kind);
    if (added != nodes.end())
        return m_selection.reveal(Item::fromNode((*added)->after.node));
    // For a removed node, reveal its first non-constant input.
    for (const ValueId input : before.node(nodes.front()->before.node).inputs) {
        if (input != noId && !findConstant(before, input))
            return m_graph.view().reveal(
                findCorrespondingItem(Item::fromValue(input), before, m_document.current().index()));
    }
}

void GraphViewStack::reveal(const Change& change)
{

    const Comparison& comparison = *m_comparison.comparison();
    const bool isAfter =
        comparison.before.model != m_document.current() && (change.after.node != noId || change.after.value != noId);
    const Change::Side& side = isAfter ? change.after : change.before;
    const Model& model = (isAfter ? comparison.after : comparison.before).model;
    const Item item = findCorrespondingItem({side.node, side.value}, model.index(), m_document.current().index());
    m_selection.select(item);
    m_graph.view().reveal(item); // SideBySide shows the change itself
}

SideBySide::SideBySide(ChangesPanel& changes, QWidget* parent)
    : QWidget(parent), m_changes(changes), m_views{new GraphView, new GraphView}, m_titles{new QLabel, new QLabel}
{
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    setBackgroundRole(QPalette::Mid); // visible in the layout spacing as separator lines
    setAutoFillBackground(true);
    for (const bool isAfter : {false, true}) {
        QLabel* title = m_titles[isAfter];
        title->setContentsMargins(10, 7, 10, 7);
        title->setMinimumWidth(1);
        title->setBackgroundRole(QPalette::Window);
        title->setAutoFillBackground(true);
        view(isAfter).setAccessibleName(isAfter ? tr("Graph after") : tr("Graph before"));
        layout->addWidget(title, 0, isAfter);
        layout->addWidget(&view(isAfter), 1, isAfter);
        layout->setColumnStretch(isAfter, 1);
        connectView(isAfter);
    }
    layout->setRowStretch(1, 1);
    setTitles({}, {});

    connect(&changes, &ChangesPanel::comparisonChanged, this, &SideBySide::refresh);
    connect(&changes, &ChangesPanel::changeChosen, this, &SideBySide::showChange);
    QAction* picture = changes.exportMenu()->addAction(tr("Both Graphs as an Image…"), this, [this] {
        const QString path = promptForSavePath(this, tr("Export Changes"), "changes.png", tr("PNG (*.png)"));
        if (!path.isEmpty())
            showErrorUnlessSucceeded(this, catchErrors([&] { saveScreenshot(*this, path); }));
    });
    connect(changes.exportMenu(), &QMenu::aboutToShow, this, [this, picture] { picture->setEnabled(isVisible()); });
}

void SideBySide::setTitles(const QString& before, const QString& after)
{
    m_titles[0]->setText("<b>" + tr("Before") + "</b> &nbsp;" + before.toHtmlEscaped());
    m_titles[1]->setText("<b>" + tr("After") + "</b> &nbsp;" + after.toHtmlEscaped());
}

void SideBySide::revealItem(Item item, const Index& source)
{
    for (const bool isAfter : {true, false}) {
        if (!isVisible() || !m_comparison)
            return;
        const Item own =
            findCorrespondingItem(item, source, (isAfter ? m_comparison->after : m_comparison->before).model.index());
        if (!own.isModel()) {
            select(isAfter, own);
            return view(isAfter).reveal(own);
        }
    }
}

void SideBySide::showMatches(const std::vector<Match>& matches, const Index& source)
{
    if (!isVisible() || !m_comparison)
        return;
    for (const bool isAfter : {false, true}) {
        const Index& index = (isAfter ? m_comparison->after : m_comparison->before).model.index();
        std::vector<Match> own;
        for (const Match& match : matches) {
            const Item item = &index == &source ? Item{match.node, match.value}
                                                : findCorrespondingItem({match.node, match.value}, source, index);
            if (!item.isModel())
                own.push_back({item.node, item.value});
        }
        view(isAfter).setMatches(std::move(own));
    }
    view(true).scrollToMatch();
}

void SideBySide::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    refresh();
}

void SideBySide::refresh()
{
    if (!isVisible() || !m_changes.comparison() || m_comparison == m_changes.comparison())
        return;
    m_comparison = m_changes.comparison();
    for (const bool isAfter : {false, true}) {
        const Snapshot& snapshot = isAfter ? m_comparison->after : m_comparison->before;
        view(isAfter).setModel(snapshot.model, snapshot.shapes);
        view(isAfter).setOverlay(m_changes.getOverlay(isAfter));
    }
}

void SideBySide::connectView(bool isAfter)
{
    GraphView& other = view(!isAfter);
    connect(&view(isAfter), &GraphView::cameraChanged, this, [this, isAfter, &other](const Camera& camera) {
        if (m_isSyncing || !other.groupTree() || !view(isAfter).groupTree())
            return;
        const QScopedValueRollback syncGuard(m_isSyncing, true);
        other.setCamera({camera.center + computeViewOffset(isAfter), camera.zoom});
    });
    connect(&view(isAfter), &GraphView::expansionChanged, &other, &GraphView::setExpansion);
    connect(&view(isAfter), &GraphView::itemPicked, this, [this, isAfter](Item item) { select(isAfter, item); });
    connect(&view(isAfter), &GraphView::nodesPicked, this,
            [this, isAfter](const std::vector<NodeId>& nodes) { view(isAfter).setSelection({}, nodes); });
}

void SideBySide::select(bool isAfter, Item item)
{
    for (const auto& [side, own] :
         {std::pair(isAfter, item), {!isAfter, findMatchedItem(m_comparison->matching, isAfter, item)}})
        view(side).setSelection(own, std::vector<NodeId>(own.node == noId ? 0 : 1, own.node));
}

void SideBySide::showChange(const Change& change)
{
    const Item after{change.after.node, change.after.value};
    const bool isAfter = !after.isModel();
    const Item item = isAfter ? after : Item{change.before.node, change.before.value};
    if (m_comparison != m_changes.comparison() || item.isModel())
        return;
    select(isAfter, item);
    view(isAfter).reveal(item);
}

QPointF SideBySide::computeViewOffset(bool isAfter) const
{
    const GraphLayout& sourceLayout = *view(isAfter).scene().picture;
    const GraphLayout& targetLayout = *view(!isAfter).scene().picture;
    const QPointF middle = view(isAfter).camera().center;
    std::vector<std::pair<double, const Box*>> nearest;
    for (const int id : sourceLayout.boxIndex.find(view(isAfter).getViewport().area, 40 / view(isAfter).camera().zoom))
        nearest.emplace_back(QLineF(sourceLayout.boxes[id].rect.topLeft(), middle).length(), &sourceLayout.boxes[id]);
    constexpr size_t maxCandidates = 16;
    const auto last = nearest.begin() + std::min<std::ptrdiff_t>(std::ssize(nearest), maxCandidates);
    std::ranges::partial_sort(nearest, last);
    for (const Box* box : std::ranges::subrange(nearest.begin(), last) | std::views::values) {
        GraphLocation location = GraphLocation::fromBox(sourceLayout, *box);
        location.item = findMatchedItem(m_comparison->matching, isAfter, location.item);
        if (const int matchedBox = location == GraphLocation() ? noId : location.findBox(targetLayout, middle);
            matchedBox != noId)
            return targetLayout.boxes[matchedBox].rect.topLeft() - box->rect.topLeft();
    }
    return {};
}

} // namespace lapidary
