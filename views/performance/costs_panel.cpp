#include "views/performance/costs_panel.h"

#include "model/analysis/summary/cost.h"
#include "model/analysis/summary/summary.h"
#include "model/ir/constant.h"
#include "model/layout/node_label.h"
#include "model/runtime/benchmark.h"
#include "views/common/sortable_table.h"

namespace lapidary {
namespace {

struct CostTable {
    std::vector<SortableTable::Row> rows;
    QString summary;
};

/// A weight counts for each consumer, also through a DequantizeLinear or another node that depends on no input.
double countNodeParameters(const Index& index, NodeId id)
{
    double count = 0;
    for (const ValueId input : index.node(id).inputs) {
        if (const ValueId weight = input == noId ? noId : findSourceConstant(index, input);
            weight != noId && isParameter(index, weight))
            count += static_cast<double>(describeWeight(index, weight).elements);
    }
    return count;
}

QString formatCostCount(double count)
{
    return count > 0 ? formatCompactCount(static_cast<std::int64_t>(std::min(count, Cost::maxDisplayedValue)))
                     : QString();
}

QString formatCostBytes(double bytes)
{
    return formatBytes(static_cast<std::uint64_t>(std::min(bytes, Cost::maxDisplayedValue)));
}

CostTable computeCostTable(const Model& model, const RunShapes& run, const std::map<NodeId, double>& seconds,
                           const Context& context)
{
    const Index& index = model.index();
    const std::vector<bool> isDynamic = index.markDownstreamValues(index.getRequiredInputs());
    CostCounter counter(index, *run.shapes, run.description);
    CostTable table;
    Cost total;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        context.throwIfCancelled();
        const Node& node = index.node(id);
        // A call has the cost of its function.
        if (index.getRootScope(node.scope) != mainScope || node.firstOutput() == noId ||
            (!isDynamic[node.firstOutput()] && (node.scope == mainScope || isOp(*node.proto, "Constant"))))
            continue;
        const Cost cost = counter.computeNodeCost(id);
        total += cost;
        const double parameters = countNodeParameters(index, id);
        const double time = seconds.contains(id) ? seconds.at(id) : 0;
        table.rows.push_back(
            {id,
             {{toQt(node.proto->name().empty() ? node.proto->output(0) : node.proto->name())},
              {toQt(node.proto->op_type())},
              {formatCostCount(cost.multiplyAccumulates), cost.multiplyAccumulates},
              {formatCostCount(parameters), parameters},
              {cost.unknownNodes > 0 ? "?" : formatCostBytes(cost.activationBytes), cost.activationBytes},
              {seconds.contains(id) ? formatSeconds(time) : QString(), time}}});
    }
    const QString bound = total.unknownNodes > 0 ? "≥ " : "";
    table.summary = Tr::tr("MACs: %1. Activations: %2.")
                        .arg(bound + (total.multiplyAccumulates > 0 ? formatCostCount(total.multiplyAccumulates) : "0"),
                             bound + formatCostBytes(total.activationBytes));
    if (const QString sizes = counter.formatAssumedSizes(); !sizes.isEmpty())
        table.summary += u' ' + Tr::tr("At %1").arg(sizes);
    return table;
}

} // namespace

CostsPanel::CostsPanel(Document& document, Selection& selection, QWidget* parent)
    : QWidget(parent), m_document(document),
      m_table(new SortableTable(
          tr("Costs"), {tr("Node"), tr("Operator"), tr("MACs"), tr("Parameters"), tr("Activations"), tr("Time")},
          {"BatchNormalization", "999.9M", "999.9M", "999.9 MiB", "999.99 ms"})),
      m_summary(makePlainLabel())
{
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    makeColumn(
        this,
        {makeRow(nullptr, {makeButton(tr("Measure Time"), this, [this] { emit profileRequested(); }), {m_summary, 1}},
                 {6, 4, 6, 4}, 8),
         {m_table, 1}});
    connect(m_table, &SortableTable::rowSelected, this,
            [&selection](NodeId id) { selection.reveal(Item::fromNode(id)); });
    connect(&document, &Document::modelChanged, this, [this] {
        m_table->setRows({});
        setProfile({});
    });
    connect(&document, &Document::shapesChanged, this, &CostsPanel::refresh);
    connect(&document, &Document::runShapesChanged, this, [this] { setProfile({}); });
}

void CostsPanel::setProfile(std::map<NodeId, double> seconds)
{
    m_seconds = std::move(seconds);
    refresh();
}

void CostsPanel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    refresh();
}

void CostsPanel::refresh()
{
    m_job.abandon();
    if (!isVisible())
        return;
    m_job.start([model = m_document.current(), run = m_document.getCostShapes(), seconds = m_seconds](
                    const Context& context) { return computeCostTable(model, run, seconds, context); },
                [this](Result<CostTable> table) {
                    m_summary->setText(table ? table->summary : table.error().message);
                    m_summary->setToolTip(makePlainToolTip(m_summary->text()));
                    m_table->setRows(table ? std::move(table->rows) : std::vector<SortableTable::Row>());
                });
}

} // namespace lapidary
