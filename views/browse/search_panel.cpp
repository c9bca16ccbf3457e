#include "views/browse/search_panel.h"

#include "model/base/parallel.h"
#include "views/browse/browse_panels.h"

namespace lapidary {
namespace {

QString getMatchName(const Index& index, Match match)
{
    if (match.node == noId)
        return toDisplayText(index.value(match.value).name);
    const onnx::NodeProto& node = *index.node(match.node).proto;
    return node.name().empty() && node.output_size() > 0 ? u"→ " + toDisplayText(node.output(0))
                                                         : toDisplayText(node.name());
}

QString getMatchKind(const Index& index, Match match)
{
    if (match.node != noId)
        return toDisplayText(index.node(match.node).proto->op_type());
    const Value& value = index.value(match.value);
    if (value.isInitializer())
        return Tr::tr("weight");
    if (value.scope == mainScope && (value.isInput || value.isOutput))
        return value.isInput ? Tr::tr("input") : Tr::tr("output");
    return Tr::tr("value");
}

} // namespace

QVariant MatchesModel::getCellData(const Match& match, int column, int role) const
{
    const Index& graph = m_document.current().index();
    if (role == Qt::DisplayRole)
        return column == 0 ? getMatchName(graph, match) : getMatchKind(graph, match);
    if (role == Qt::ToolTipRole)
        return makePlainToolTip(getMatchName(graph, match) + u'\n' + getMatchKind(graph, match));
    return role == Qt::ForegroundRole && column == 1 ? getToneColor(Tone::Muted) : QVariant();
}

SearchPanel::SearchPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_graph(graph),
      m_field(makeFilterLineEdit(tr("Search"), tr("Search nodes, values, weights"))),
      m_count(makeHintLabel({}, {10, 0, 8, 6})), m_list(new ListView(tr("Search results"))), m_matches(document)
{
    m_field->addAction(makeThemedIcon("graph-search", Tone::Muted), QLineEdit::LeadingPosition);
    m_field->installEventFilter(this);
    m_list->setModel(&m_matches);
    stretchFirstColumn(*m_list);
    m_list->setHeaderHidden(true);
    m_list->header()->setSectionResizeMode(1, QHeaderView::Fixed);
    m_list->header()->resizeSection(1, fontMetrics().horizontalAdvance("ReduceMean__"));

    auto* top = makeRow(nullptr, {m_field}, {8, 6, 8, 6});
    makeColumn(this, {top, m_count, {m_list, 1}});
    setFocusProxy(m_field);
    setActive(false);

    connect(m_field, &QLineEdit::textChanged, this, [this] { startSearch(true); });
    connect(&document, &Document::modelChanged, this, [this] {
        m_index = nullptr;
        m_matches.setRows({});
        startSearch(false);
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (rows.isEmpty())
            return;
        const Match match = m_matches.rows()[rows.front().top()];
        m_selection.reveal({match.node, match.value});
    });
    connect(m_list, &QTreeView::activated, this, [this] { m_graph.setFocus(); });
}

void SearchPanel::focusSearch()
{
    m_field->setFocus(Qt::ShortcutFocusReason);
    m_field->selectAll();
}

void SearchPanel::clearSearch()
{
    m_field->clear();
}

void SearchPanel::setActive(bool active)
{
    m_count->setVisible(active);
    m_list->setVisible(active);
    setSizePolicy(QSizePolicy::Preferred, active ? QSizePolicy::Expanding : QSizePolicy::Fixed);

    emit activeChanged(active);
}

void SearchPanel::startSearch(bool shouldScroll)
{
    const QString query = m_field->text().trimmed();
    m_pendingRows = 0;
    setActive(!query.isEmpty());
    if (query.isEmpty()) {
        m_job.abandon();
        showMatches({});
        return;
    }
    using SearchResult = std::pair<std::shared_ptr<const SearchIndex>, std::vector<Match>>;
    m_job.start(
        [model = m_document.current(), index = m_index, query](const Context& context) mutable {
            if (!index)
                index = makeLargeShared<SearchIndex>(model);
            return SearchResult(index, index->find(query, context));
        },
        [this, shouldScroll](Result<SearchResult> found) {
            if (!found) {
                m_count->setText(found.error().message);
                return;
            }
            m_index = found->first;
            showMatches(std::move(found->second));
            if (m_pendingRows != 0)
                moveCurrentRow(std::exchange(m_pendingRows, 0));
            else if (shouldScroll)
                m_graph.view().scrollToMatch();
        });
}

void SearchPanel::showMatches(std::vector<Match> matches)
{
    m_count->setText(matches.empty() ? tr("No matches.") : tr("Matches: %1").arg(formatCount(std::ssize(matches))));
    m_matches.setRows(matches);
    emit matchesChanged(matches);
    m_graph.view().setMatches(std::move(matches));
}

void SearchPanel::moveCurrentRow(int rows)
{
    if (m_job.isRunning())
        m_pendingRows = rows;
    else
        m_list->moveCurrentRow(rows);
}

bool SearchPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    switch (key->key()) {
    case Qt::Key_Down:
    case Qt::Key_Up:
    case Qt::Key_Return:
    case Qt::Key_Enter:
        moveCurrentRow(key->key() == Qt::Key_Up || key->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
        return true;
    case Qt::Key_Escape:
        m_field->clear();
        m_graph.setFocus();
        return true;
    default:
        return false;
    }
}

} // namespace lapidary
