#include "views/run/results_view.h"

namespace lapidary {
namespace {

enum ResultRole { IndexRole = Qt::UserRole, NodeRole, GroupRole, SecondsRole };

QStandardItem* addResultRow(QStandardItem* parent, const QStringList& texts)
{
    QList<QStandardItem*> cells;
    for (const QString& text : texts) {
        cells << new QStandardItem(text);
        cells.back()->setToolTip(makePlainToolTip(text));
    }
    parent->appendRow(cells);
    return cells.front();
}

QString formatErrorMetric(double value)
{
    return QLocale().toString(value, 'g', 3);
}

} // namespace

Tone getVerdictTone(Verdict verdict)
{
    return verdict == Verdict::Equal ? Tone::Success : verdict == Verdict::Different ? Tone::Error : Tone::Warning;
}

Overlay makeProfileOverlay(const std::map<NodeId, double>& seconds)
{
    Overlay overlay;
    const double slowest = seconds.empty() ? 0 : std::ranges::max(seconds | std::views::values);
    for (const auto& [node, time] : seconds) {
        overlay.nodes[node] = {makeHeatTint(slowest > 0 ? time / slowest : 0),
                               time >= slowest / 100 ? formatSeconds(time) : QString()};
    }
    return overlay;
}

ResultsView::ResultsView(QWidget* parent) : ListView(tr("Results of the run"), parent)
{
    setModel(&m_model);

    setEmptyText(tr("Run the model to see its outputs, or drop an image on the graph."));

    connect(this, &QTreeView::activated, this, [this](const QModelIndex& cell) {
        if (const QVariant valueIndex = cell.siblingAtColumn(0).data(IndexRole); valueIndex.isValid())
            emit valueActivated(valueIndex.toInt());
    });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& cell) {
        if (const QVariant node = cell.siblingAtColumn(0).data(NodeRole); node.isValid())
            emit nodeSelected(node.toInt());
        if (const QVariant group = cell.siblingAtColumn(0).data(GroupRole); group.isValid())
            emit groupSelected(group.toInt());
    });
    clearResults();
}

void ResultsView::clearResults()
{
    m_model.clear();
    setRootIsDecorated(false);
    setHeaderHidden(true);
}

void ResultsView::resetColumns(const QStringList& headings)
{
    clearResults();
    setHeaderHidden(false);
    m_model.setHorizontalHeaderLabels(headings);
    stretchFirstColumn(*this);
}

void ResultsView::showValues(const RunResult& result)
{
    resetColumns({tr("Output"), tr("Contents")});
    for (const auto& [name, runtimeValue] : result.values) {
        QStandardItem* row = addResultRow(m_model.invisibleRootItem(), {toQt(name), describe(runtimeValue)});
        row->setData(row->row(), IndexRole);
        row->setIcon(makeThemedIcon("table"));
    }
}

void ResultsView::showVerification(const VerificationReport& verification)
{
    resetColumns({tr("Output"), tr("Verdict"), tr("Absolute"), tr("Relative"), tr("Cosine")});
    m_model.horizontalHeaderItem(2)->setToolTip(tr("The maximum absolute difference"));
    m_model.horizontalHeaderItem(3)->setToolTip(tr("The maximum relative difference"));
    for (const auto& [name, valueError] : verification.outputs) {
        QStringList texts{name, formatVerdict(valueError.verdict)};
        if (valueError.remark.isEmpty())
            texts << formatErrorMetric(valueError.maxAbsoluteError) << formatErrorMetric(valueError.maxRelativeError)
                  << QLocale().toString(valueError.cosineSimilarity, 'f', 6);
        else
            texts.back() += ": " + valueError.remark;
        addResultRow(m_model.invisibleRootItem(), texts)->setIcon(makeToneIcon(getVerdictTone(valueError.verdict)));
    }
}

void ResultsView::showProfile(const std::map<NodeId, double>& seconds, const GroupTree& groupTree)
{
    resetColumns({tr("Time breakdown"), tr("Time"), tr("Share")});
    setRootIsDecorated(true);
    const std::vector<double> byGroup =
        groupTree.sumByGroup([&](NodeId id) { return seconds.contains(id) ? seconds.at(id) : 0.0; });
    const auto addTime = [total = byGroup[mainGroup]](QStandardItem* parent, const QString& name, double time) {
        const QString share = tr("%1%").arg(QLocale().toString(total > 0 ? 100 * time / total : 0, 'f', 1));
        QStandardItem* row = addResultRow(parent, {name, formatSeconds(time), share});
        row->setData(time, SecondsRole);
        return row;
    };
    const auto addSection = [&](const QString& title) {
        auto* section = new QStandardItem(title);
        section->setColumnCount(3);
        return section;
    };
    const QList sections{addSection(tr("By group")), addSection(tr("By operator")), addSection(tr("By node"))};

    std::vector<QStandardItem*> groupRows(byGroup.size(), sections[0]);
    for (GroupId id = mainGroup + 1; id < std::ssize(byGroup); ++id) {
        const Group& group = groupTree.group(id);
        if (byGroup[id] > 0 && group.parent != noId) {
            groupRows[id] = addTime(groupRows[group.parent], group.name, byGroup[id]);
            groupRows[id]->setData(id, GroupRole);
        }
    }
    std::map<std::string, double> byOperator;
    for (const auto& [id, time] : seconds) {
        const onnx::NodeProto& node = *groupTree.index().node(id).proto;
        byOperator[getQualifiedOperatorName(node)] += time;
        addTime(sections[2], toQt(node.name().empty() ? node.op_type() : node.name()), time)->setData(id, NodeRole);
    }
    for (const auto& [name, time] : byOperator)
        addTime(sections[1], toQt(name), time);

    m_model.setSortRole(SecondsRole);
    for (QStandardItem* section : sections) {
        if (section->hasChildren())
            m_model.appendRow(section);
        else
            delete section;
    }
    m_model.sort(0, Qt::DescendingOrder);
    expand(m_model.index(m_model.rowCount() - 1, 0));
}

} // namespace lapidary
