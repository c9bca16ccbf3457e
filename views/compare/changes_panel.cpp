#include "views/compare/changes_panel.h"

#include "model/base/parallel.h"
#include "model/edits/change_report.h"
#include "views/common/dialogs.h"
#include "views/tensor/tensor_page.h"

#include <QJsonDocument>

namespace lapidary {
namespace {

/// Marks the nodes that were added, removed or changed in one side's graph, and the edges whose shapes changed.
Overlay buildChangeOverlay(const Comparison& comparison, bool isAfter)
{
    using enum Change::Kind;
    const Index& index = (isAfter ? comparison.after : comparison.before).model.index();
    Overlay overlay;
    QSet<QString> labels; // equal ones share their text
    for (const Change& change : comparison.changes) {
        const Change::Side& side = isAfter ? change.after : change.before;
        if (side.node != noId && change.kind != Name)
            overlay.nodes[side.node].mark = change.kind == NodeAdded     ? Mark::Added
                                            : change.kind == NodeRemoved ? Mark::Removed
                                                                         : Mark::Changed;
        if (side.value == noId)
            continue;
        if (change.kind == Shape)
            overlay.values[side.value] = {
                isAfter ? *labels.insert(change.before.text + " → " + change.after.text) : QString(), true};
        if (change.kind == Weight) { // a weight is drawn inside its consumers
            for (const Use& use : index.value(side.value).uses)
                overlay.nodes[use.node].mark = std::max(overlay.nodes[use.node].mark, Mark::Changed);
        }
    }
    return overlay;
}

} // namespace

HistoryComparison::HistoryComparison(Document& document, QWidget* parent)
    : ChangesPanel(parent), m_document(document), m_before(makeComboBox(tr("Before"), {})),
      m_after(makeComboBox(tr("After"), {}))
{
    for (QComboBox* box : {m_before, m_after}) {

        box->setMinimumContentsLength(box == m_before ? 12 : 18);
        box->setMinimumWidth(80);
        connect(box, &QComboBox::activated, this, &HistoryComparison::refresh);
    }
    addControl(m_before);
    addControl(new QLabel("→"));
    addControl(m_after);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this] { setPreview(std::nullopt); });
    listSteps();
}

void HistoryComparison::setPreview(std::optional<Snapshot> preview)
{
    m_preview = std::move(preview);
    listSteps();
    refresh();
}

QString HistoryComparison::getStepName(bool isAfter) const
{
    return (isAfter ? m_after : m_before)->currentText();
}

void HistoryComparison::showEvent(QShowEvent* event)
{
    ChangesPanel::showEvent(event);
    if (m_isStale)
        refresh();
}

void HistoryComparison::listSteps()
{
    const QStringList names = m_document.getStepNames();
    for (QComboBox* box : {m_before, m_after}) {
        box->clear();
        box->addItems(names);
        box->setEnabled(!m_preview);
    }
    const int current = m_document.undoStack().index();
    if (m_preview)
        m_after->addItem(tr("Preview, not applied"));
    m_before->setCurrentIndex(m_preview ? current : std::max(0, current - 1));
    m_after->setCurrentIndex(m_preview ? m_after->count() - 1 : current);
}

void HistoryComparison::refresh()
{
    m_isStale = !isVisible();
    if (m_isStale || m_before->currentIndex() == m_after->currentIndex()) {
        clear(m_after->count() == 1 ? tr("Change a shape or a name to see its effect on every value here.")
                                    : tr("Choose two steps to compare."));
        return;
    }
    compare([before = makeSnapshotLoader(m_before->currentIndex()),
             after = makeSnapshotLoader(m_after->currentIndex())](const Context&) {
        return SnapshotPair(before(), after());
    });
}

std::function<Snapshot()> HistoryComparison::makeSnapshotLoader(int step) const
{
    if (step == std::ssize(m_document.steps()))
        return [preview = *m_preview] { return preview; };
    if (step == m_document.undoStack().index())
        return [current = Snapshot{m_document.current(), m_document.shapes()}] { return current; };
    return [packed = m_document.steps()[step].snapshot] { return Snapshot{Model(packed)}; };
}

ChangesPanel::ChangesPanel(QWidget* parent)
    : QWidget(parent), m_controls(new QHBoxLayout), m_kinds(new QComboBox),
      m_filter(makeFilterLineEdit(tr("Filter changes"), tr("Filter"))), m_count(makeHintLabel()),
      m_view(new ListView(tr("Changes"))),
      m_next(makeAction(this, tr("Next Change"), "step-down", Qt::Key_F8, [this] { m_view->moveCurrentRow(1); })),
      m_previous(makeAction(this, tr("Previous Change"), "step-up", Qt::SHIFT | Qt::Key_F8,
                            [this] { m_view->moveCurrentRow(-1); })),
      m_exportMenu(new QMenu(tr("Export Changes"), this))
{
    using enum Change::Kind;
    const auto addKinds = [this](const QString& text, const QList<Change::Kind>& kinds) {
        m_kinds->addItem(text, QVariant::fromValue(kinds));
    };
    addKinds(tr("All"), {});
    addKinds(tr("Shapes"), {Shape});
    addKinds(tr("Nodes"), {NodeAdded, NodeRemoved, NodeChanged});
    addKinds(tr("Attributes"), {Attribute});
    addKinds(tr("Weights"), {Weight});
    addKinds(tr("Names"), {Name});
    m_exportMenu->addAction(tr("As CSV…"), this, [this] { promptForExport(tr("CSV (*.csv)"), "csv"); });
    m_exportMenu->addAction(tr("As JSON…"), this, [this] { promptForExport(tr("JSON (*.json)"), "json"); });
    buildLayout();

    connect(m_kinds, &QComboBox::currentIndexChanged, this, &ChangesPanel::applyFilter);
    connect(m_filter, &QLineEdit::textChanged, this, &ChangesPanel::applyFilter);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (row.isValid())
            emit changeChosen(m_model.change(row.row()));
    });
    connect(m_view, &QTreeView::activated, this,
            [this](const QModelIndex& row) { openDifference(m_model.change(row.row())); });
    connect(&m_job, &Job::progressed, this,
            [this](double fraction) { m_view->setEmptyText(tr("Comparing… %1%").arg(qRound(100 * fraction))); });
    applyFilter();
}

void ChangesPanel::buildLayout()
{
    m_kinds->setAccessibleName(tr("Kind of change"));

    m_filter->setMinimumWidth(70);
    m_filter->setMaximumWidth(180);
    m_count->setWordWrap(false);
    setMinimumWidth(1); // on a small screen this panel shrinks instead of the adjacent ones
    m_kinds->setMinimumWidth(80);
    m_view->setModel(&m_model);
    m_view->setItemDelegate(new AxesDelegate(this));

    auto* row = makeRow(nullptr, {m_controls, Stretch{}, m_count, m_kinds, {m_filter, 1}}, {10, 6, 8, 6}, 6);
    m_exportMenu->setIcon(makeThemedIcon("save"));
    for (QAction* action : {m_previous, m_next, m_exportMenu->menuAction()})
        row->addWidget(makeToolButton(action));
    makeColumn(this, {row, m_view});
}

void ChangesPanel::compare(std::function<SnapshotPair(const Context&)> snapshots)
{
    m_view->setEmptyText(tr("Comparing…"));
    const auto work = [snapshots = std::move(snapshots)](const Context& context) {
        auto [before, after] = snapshots(context);
        const auto comparison =
            makeLargeShared<const Comparison>(lapidary::compare(std::move(before), std::move(after), context));
        return MarkedComparison(comparison,
                                {buildChangeOverlay(*comparison, false), buildChangeOverlay(*comparison, true)});
    };
    m_job.start(work, [this](const Result<MarkedComparison>& result) {
        showComparison(result.value_or(MarkedComparison()), result ? tr("No differences.") : result.error().message);
    });
}

void ChangesPanel::clear(const QString& reason)
{
    m_job.abandon();
    showComparison({}, reason);
}

void ChangesPanel::addControl(QWidget* control)
{
    m_controls->addWidget(control);
}

Result<void> ChangesPanel::exportTable(const QString& path) const
{
    const auto write = [&, changes = m_model.getVisibleChanges()](Sink& file) {
        if (path.endsWith(".json", Qt::CaseInsensitive))
            file.write(std::string_view(QJsonDocument(convertChangesToJson(changes)).toJson()));
        else
            writeChangesAsCsv(changes, file);
    };
    return catchErrors([&] { writeOutputFile(path, FileKind::Report, write); });
}

void ChangesPanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    fitColumns();
}

void ChangesPanel::showComparison(const MarkedComparison& marked, const QString& emptyText)
{
    std::tie(m_comparison, m_overlays) = marked;
    m_view->setEmptyText(emptyText);
    applyFilter();
    emit comparisonChanged();
}

void ChangesPanel::applyFilter()
{
    m_model.setFilteredChanges(m_comparison, m_kinds->currentData().value<QList<Change::Kind>>(), m_filter->text());
    const int visibleCount = m_model.rowCount();
    const std::int64_t total = m_comparison ? std::ssize(m_comparison->changes) : 0;
    if (total > 0)
        m_view->setEmptyText(tr("No change matches the filter."));
    m_count->setText(total == 0              ? QString()
                     : visibleCount == total ? tr("Changes: %1").arg(formatCount(total))
                                             : tr("%1 of %2").arg(formatCount(visibleCount), formatCount(total)));
    for (QAction* action : {m_next, m_previous, m_exportMenu->menuAction()})
        action->setEnabled(visibleCount > 0);
    fitColumns();
}

void ChangesPanel::openDifference(const Change& change)
{
    if (change.kind != Change::Kind::Weight || !change.largestDifference)
        return;
    const auto load = [comparison = m_comparison, change](const Context&) {
        return TensorContent::makeComparison(
            {tr("Before"), readWeightTensor(comparison->before.model, change.before.value)},
            {tr("After"), readWeightTensor(comparison->after.model, change.after.value)});
    };
    emit pageRequested(new TensorPage(change.name, load));
}

void ChangesPanel::fitColumns()
{
    const auto hasDifference = [](const Change& change) { return change.largestDifference.has_value(); };
    const bool showsDifferences = m_comparison && std::ranges::any_of(m_comparison->changes, hasDifference);
    m_view->setColumnHidden(ChangesModel::DifferenceColumn, !showsDifferences);
    const int em = fontMetrics().height();
    int kindWidth = 0;
    for (const Change::Kind kind : {Change::Kind::NodeAdded, Change::Kind::NodeRemoved, Change::Kind::NodeChanged})
        kindWidth = std::max(kindWidth, fontMetrics().horizontalAdvance(getKindName(kind)) + 2 * em);
    const int differenceWidth =
        showsDifferences ? m_view->header()->sectionSizeHint(ChangesModel::DifferenceColumn) : 0;
    const int availableWidth = width() - kindWidth - differenceWidth - 20;
    m_view->setColumnWidth(ChangesModel::KindColumn, kindWidth);
    m_view->setColumnWidth(ChangesModel::NameColumn, availableWidth * 34 / 100);
    m_view->setColumnWidth(ChangesModel::BeforeColumn, availableWidth * 33 / 100);
    m_view->setColumnWidth(ChangesModel::AfterColumn, availableWidth * 33 / 100);
}

void ChangesPanel::promptForExport(const QString& filter, const QString& suffix)
{
    const QString path = promptForSavePath(this, tr("Export Changes"), "changes." + suffix, filter);
    if (!path.isEmpty() && showErrorUnlessSucceeded(this, exportTable(path)))
        emit statusMessagePosted(tr("Wrote %1").arg(path));
}

} // namespace lapidary
