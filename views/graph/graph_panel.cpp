#include "views/graph/graph_panel.h"

#include "views/common/dialogs.h"
#include "views/graph/navigation.h"

#include <QClipboard>
#include <QFileDialog>
#include <QMessageBox>

namespace lapidary {
namespace {

constexpr int maxHistoryLength = 200;
constexpr int maxNeighborMenuEntries = 25;

/// Returns the producers (upstream) or consumers (downstream) of `item`.
std::vector<NodeId> findNeighborNodes(const GroupTree& groupTree, Item item, Direction direction)
{
    const Index& index = groupTree.index();
    const bool isUpstream = direction == Direction::Upstream;
    std::span<const ValueId> values(&item.value, 1);
    if (item.node != noId)
        values = isUpstream ? groupTree.flow().edgeInputs(item.node) : index.node(item.node).outputs;
    std::vector<NodeId> nodes;
    for (const ValueId id : values) {
        if (id != noId && isUpstream)
            nodes.push_back(index.value(id).producer);
        else if (id != noId)
            nodes.append_range(index.value(id).uses | std::views::transform(&Use::node));
    }
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
    std::erase(nodes, noId);
    return nodes;
}

} // namespace

GraphPanel::GraphPanel(Document& document, Selection& selection, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_view(new GraphView(this)),
      m_minimap(new Minimap(*m_view))
{
    addViewActions();
    addToggles();
    addGoActions();
    m_view->setModel(document.current(), document.shapes());

    auto* line = new QWidget(this);
    line->setFixedHeight(1);
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    makeColumn(this, {makeToolBar(), line, {m_view, 1}});
    setFocusProxy(m_view);

    connect(&document, &Document::modelChanged, this, &GraphPanel::handleModelChanged);
    connect(&document, &Document::shapesChanged, this, [this] { m_view->setShapes(m_document.shapes()); });
    connect(&selection, &Selection::changed, this, &GraphPanel::syncSelection);
    connect(&selection, &Selection::revealRequested, m_view, qOverload<Item>(&GraphView::reveal));
    connect(m_view, &GraphView::itemPicked, &selection, &Selection::select);
    connect(m_view, &GraphView::nodesPicked, &selection, &Selection::selectNodes);
    connect(m_view, &GraphView::tensorRequested, this, &GraphPanel::tensorRequested);
    connect(m_view, &GraphView::menuRequested, this, &GraphPanel::showMenu);
    syncSelection();
}

void GraphPanel::setOverlay(QWidget& panel, Overlay overlay)
{
    std::erase_if(m_overlays, [&](const auto& entry) { return entry.first == &panel; });
    m_overlays.emplace_back(&panel, std::move(overlay));
    panel.installEventFilter(this);
    if (panel.isVisible())
        showOverlay();
}

bool GraphPanel::eventFilter(QObject* /*panel*/, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        QTimer::singleShot(0, this, &GraphPanel::showOverlay); // after both the Hide and the Show event
    return false;
}

void GraphPanel::showOverlay()
{
    const auto shown =
        std::ranges::find_if(m_overlays, [](const auto& entry) { return entry.first && entry.first->isVisible(); });
    m_view->setOverlay(shown == m_overlays.end() ? Overlay() : shown->second);
}

void GraphPanel::syncSelection()
{
    m_view->setSelection(m_selection.current(), m_selection.nodes());
    const GraphLocation location = m_view->getSelectedLocation();
    if (location != GraphLocation() && (m_historyIndex < 0 || isSelectionOutsideHistory())) {
        m_history.resize(m_historyIndex + 1);
        if (m_history.size() == maxHistoryLength)
            m_history.erase(m_history.begin());
        m_history.push_back(location);
        m_historyIndex = static_cast<int>(m_history.size()) - 1;
    }
    updateActions();
}

void GraphPanel::handleModelChanged(const Model& previous)
{
    m_overlays.clear();
    m_view->setModel(m_document.current(), m_document.shapes());
    for (GraphLocation& location : m_history)
        location.item = findCorrespondingItem(location.item, previous.index(), m_document.current().index());
    m_historyIndex -=
        static_cast<int>(std::ranges::count(std::views::take(m_history, m_historyIndex + 1), GraphLocation()));
    std::erase(m_history, GraphLocation());
    updateActions();
}

bool GraphPanel::isSelectionOutsideHistory() const
{
    return m_historyIndex >= 0 && m_view->getSelectedLocation() != m_history[m_historyIndex];
}

void GraphPanel::navigateHistory(int steps)
{
    const GroupTreePtr groupTree = m_view->groupTree();
    if (steps < 0 && isSelectionOutsideHistory())
        ++steps;
    if (!groupTree || m_historyIndex + steps < 0 || m_historyIndex + steps >= std::ssize(m_history))
        return;
    m_historyIndex += steps;
    const GraphLocation location = m_history[m_historyIndex];
    if (location.path.isEmpty())
        m_selection.reveal(location.item);
    else if (const GroupId group = groupTree->find(location.path); group != noId)
        revealGroup(group);
    updateActions();
}

void GraphPanel::revealGroup(GroupId id)
{
    const GroupTreePtr groupTree = m_view->groupTree();
    if (!groupTree)
        return;
    const Group& group = groupTree->group(id);
    if (id == mainGroup) {
        m_selection.select({});
        m_view->fitAll();
    } else if (group.owner != noId) {
        m_selection.reveal(Item::fromNode(group.owner));
    } else {
        m_selection.selectNodes(groupTree->listGroupNodes(id));
        m_view->reveal(GraphLocation{{}, group.path});
    }
}

void GraphPanel::traceSelection(Direction direction)
{
    const Model model = m_document.current();
    const Item current = m_selection.current();
    const auto trace = [=, selected = m_selection.nodes()](const Context&) {
        return traceDependencies(model.index(), selected, {&current.value, 1}, direction);
    };
    m_traceJob.start(trace, [=, this](const Result<std::vector<NodeId>>& nodes) {
        if (!nodes || model != m_document.current() || current != m_selection.current())
            return;
        if (!nodes->empty()) {
            m_selection.selectNodes(*nodes);
            m_view->setTrace(*nodes);
        }
        emit statusMessagePosted(
            (direction == Direction::Upstream ? tr("Nodes traced upstream: %1") : tr("Nodes traced downstream: %1"))
                .arg(formatCount(std::ssize(*nodes))));
    });
}

void GraphPanel::promptForExport(bool selectionOnly)
{
    QFileDialog dialog(this, selectionOnly ? tr("Export Selection as Image") : tr("Export Graph as Image"));
    const QFileInfo source(m_document.path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters({tr("SVG (*.svg)"), tr("PNG (*.png)"), tr("PDF (*.pdf)")});
    dialog.setDefaultSuffix("svg");
    dialog.setDirectory(source.path());
    dialog.selectFile((m_document.path().isEmpty() ? tr("graph") : source.completeBaseName()) + ".svg");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1)); });
    if (dialog.exec() == QDialog::Accepted)
        exportTo(dialog.selectedFiles().constFirst(), selectionOnly);
}

void GraphPanel::exportTo(const QString& path, bool selectionOnly)
{
    if (!m_view->groupTree())
        return;
    m_exportJob.start(
        [scene = m_view->scene(), path, selectionOnly, nodes = m_selection.nodes()](const Context& context) mutable {
            if (selectionOnly)
                scene.picture = std::make_shared<GraphLayout>(scene.picture->extractSubset(nodes));
            return exportScene(scene, path, context);
        },
        [this, path](const Result<void>& result) {
            if (showErrorUnlessSucceeded(this, result))
                emit statusMessagePosted(tr("Exported the graph to `%1`.").arg(QDir::toNativeSeparators(path)));
        });
}

void GraphPanel::addStepMenu(QMenu& menu, Direction direction)
{
    const std::vector<NodeId> nodes = findNeighborNodes(*m_view->groupTree(), m_selection.current(), direction);
    if (nodes.empty())
        return;
    QMenu* steps = menu.addMenu(direction == Direction::Upstream ? tr("Go to Producer") : tr("Go to Consumer"));
    for (const NodeId id : std::views::take(nodes, maxNeighborMenuEntries)) {
        const onnx::NodeProto& node = *m_document.current().index().node(id).proto;
        const QString name = fontMetrics().elidedText(toDisplayText(node.name()), Qt::ElideLeft, 320);
        steps->addAction(escapeMnemonics(toDisplayText(node.op_type()) + "  " + name), this,
                         [this, id, model = m_document.current()] {
                             if (model == m_document.current())
                                 m_selection.reveal(Item::fromNode(id));
                         });
    }
    if (nodes.size() > maxNeighborMenuEntries)
        steps->addAction(tr("Select All %1").arg(nodes.size()), this, [this, nodes, model = m_document.current()] {
            if (model == m_document.current())
                m_selection.selectNodes(nodes);
        });
}

void GraphPanel::showMenu(QPoint position)
{
    QMenu* menu = makePopupMenu(this);
    const Item item = m_selection.current();
    if (!item.isModel()) {
        addStepMenu(*menu, Direction::Upstream);
        addStepMenu(*menu, Direction::Downstream);
        const Index& index = m_document.current().index();
        const QString name =
            toQt(item.node == noId ? index.value(item.value).name : index.node(item.node).proto->name());
        if (!name.isEmpty())
            menu->addAction(tr("Copy Name"), this, [name] { QGuiApplication::clipboard()->setText(name); });
        menu->addSeparator();
    }
    for (QAction* action : item.isModel() && m_selection.nodes().empty() ? m_barActions : m_selectionActions) {
        if (action->isEnabled())
            menu->addAction(action);
    }
    menu->addSeparator();
    emit contextMenuAboutToShow(menu, item);
    menu->popup(position);
}

} // namespace lapidary
