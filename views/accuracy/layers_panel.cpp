#include "views/accuracy/layers_panel.h"

#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/ir/graph/references.h"
#include "views/accuracy/picture_view.h"
#include "views/accuracy/sqnr_plot.h"
#include "views/common/dialogs.h"
#include "views/common/sortable_table.h"
#include "views/graph/graph_panel.h"
#include "views/tensor/panels/sections.h"
#include "views/tensor/tensor_page.h"

#include <QTabWidget>

namespace lapidary {
namespace {

std::optional<double> getLocalSqnr(const LayerError& layer)
{
    return layer.local.and_then(&ErrorSums::computeSqnr);
}

/// The tint fades over the 20 dB above the worst layer.
QColor makeErrorTint(std::optional<double> sqnr, double worstSqnr)
{
    return makeHeatTint(sqnr ? std::clamp(1 - (*sqnr - worstSqnr) / 20, 0.0, 1.0) : 0);
}

SortableTable::Cell makeSqnrCell(std::optional<double> sqnr, const QColor& tint = {})
{
    return {formatSqnr(sqnr), sqnr.value_or(std::numeric_limits<double>::max()), tint};
}

} // namespace

LayersPanel::LayersPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_graph(graph),
      m_table(new SortableTable(tr("Layer errors"), {tr("Node"), tr("Local"), tr("Total"), tr("Max")},
                                {"100.0 dB", "100.0 dB", "0.000123"})),
      m_summary(makePlainLabel()),
      m_keepButton(makeButton(tr("Keep These in Float"), this, [this] { keepSelectedInFloat(); })),
      m_openButton(makeButton(tr("Open"), this,
                              [this] {
                                  emit pageRequested(new TensorPage(
                                      toQt(m_layers[m_detailedLayer].value),
                                      [tensors = m_details.tensors, name = m_comparison.referenceName](const Context&) {
                                          return TensorContent::makeComparison({name, tensors[0]},
                                                                               {Tr::tr("Current model"), tensors[1]});
                                      }));
                              })),
      m_tabs(new QTabWidget), m_depthPlot(new SqnrPlot(tr("Layer"))), m_channelPlot(new SqnrPlot(tr("Channel"))),
      m_histograms{new Histogram, new Histogram}, m_difference(new PictureView(tr("Difference"))),
      m_detailsCaption(makeHintLabel())
{
    buildLayout();
    connect(m_table, &SortableTable::rowSelected, this, &LayersPanel::selectLayer);
    connect(m_depthPlot, &SqnrPlot::indexClicked, m_table, &SortableTable::selectRow);
    connect(m_tabs, &QTabWidget::currentChanged, this, &LayersPanel::loadDetails);
    connect(&document, &Document::modelChanged, this, &LayersPanel::clear);
    clear();
}

void LayersPanel::buildLayout()
{
    m_table->setEmptyText(tr("Measure which layers add error, against an earlier step or another file."));
    m_table->header()->setToolTip(tr("Local is the signal-to-noise ratio of a node on exact inputs, and Total that of "
                                     "the whole model up to it. Lower is worse. Max is the largest absolute error."));
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_keepButton->setToolTip(
        tr("Repeats the step that lowered the precision, with the selected nodes kept in float32"));
    m_openButton->setToolTip(tr("Opens both values and their difference as tables or images"));
    QBoxLayout* histograms = makeRow(nullptr, {}, {8, 4, 8, 0}, 16);
    for (const auto& [histogram, name] :
         std::views::zip(m_histograms, QStringList{tr("Reference"), tr("Current model")})) {
        histogram->setLogarithmic(true);
        histograms->addLayout(makeColumn(nullptr, {makePlainLabel(name), histogram, Stretch{1}}), 1);
    }
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_depthPlot, tr("Depth"));
    m_tabs->addTab(makeScrollArea(makePanel({histograms})), tr("Histograms"));
    m_tabs->addTab(m_channelPlot, tr("Channels"));
    m_tabs->addTab(makePanel({m_difference}, {6, 6, 6, 0}), tr("Difference"));
    QWidget* details = makePanel({{m_tabs, 1}, makeRow(nullptr, {{m_detailsCaption, 1}, m_openButton}, {8, 0, 6, 2})});
    QPushButton* measure = makeButton(tr("Measure…"), this, [this] { emit measurementRequested(); });
    makeColumn(this, {makeRow(nullptr, {measure, {m_summary, 1}, m_keepButton}, {6, 4, 6, 4}, 8),
                      {makeSplitter(Qt::Horizontal, {{m_table, 1100}, {details, 1000}}), 1}});
}

void LayersPanel::clear()
{
    m_detailsJob.abandon();
    m_layers.clear();
    m_currentLayer = m_detailedLayer = -1;
    m_table->setRows({});
    m_depthPlot->setSeries({});
    m_summary->clear();
    m_keepButton->setEnabled(false);
    showDetails({});
}

void LayersPanel::showReport(ModelComparison comparison, LayerReport report)
{
    clear();
    m_comparison = std::move(comparison);
    m_layers = std::move(report.layers);
    const auto getSortKey = [](const LayerError& layer) { return getLocalSqnr(layer).value_or(1e9); };
    const auto worst = std::ranges::min_element(m_layers, {}, getSortKey);
    std::vector<SortableTable::Row> rows;
    Overlay overlay;
    constexpr double maxMarkedSqnr = 100; // above it is the rounding of float32
    for (const auto& [index, layer] : std::views::enumerate(m_layers)) {
        const std::optional<double> local = getLocalSqnr(layer);
        const QColor tint = makeErrorTint(local, getSortKey(*worst));
        rows.push_back({static_cast<int>(index),
                        {{toQt(makeNodeReference(m_document.current().index(), layer.match.candidateNode))},
                         layer.local ? makeSqnrCell(local, tint) : SortableTable::Cell{"?", 0},
                         makeSqnrCell(layer.accumulated.computeSqnr()),
                         {formatMeasure(layer.accumulated.maxAbsError, 3), layer.accumulated.maxAbsError}}});
        if (Overlay::NodeStyle& style = overlay.nodes[layer.match.candidateNode];
            local.value_or(maxMarkedSqnr) < maxMarkedSqnr &&
            (!style.tint.isValid() || tint.alpha() > style.tint.alpha()))
            style = {tint, formatSqnr(local)};
    }
    m_table->setRows(std::move(rows));
    m_graph.setOverlay(*this, overlay);
    m_depthPlot->setSeries(
        {{tr("Local"), mapToVector(m_layers, getLocalSqnr)},
         {tr("Total"), mapToVector(m_layers, [](const LayerError& layer) { return layer.accumulated.computeSqnr(); }),
          true}});
    m_summary->setText(
        tr("Values compared with “%1”: %2").arg(m_comparison.referenceName, formatCount(std::ssize(m_layers))));
    m_summary->setToolTip(
        makePlainToolTip((QStringList(report.outputs.formatSummary()) + report.outputs.notices).join(u'\n')));
    m_keepButton->setEnabled(findPrecisionStep() > 0);
    m_table->selectRow(static_cast<int>(worst - m_layers.begin()));
}

void LayersPanel::selectLayer(int index)
{
    m_currentLayer = index;
    m_depthPlot->setCurrentIndex(index);
    m_selection.reveal(Item::fromNode(m_layers[index].match.candidateNode));
    loadDetails();
}

void LayersPanel::loadDetails()
{
    const bool isShown = m_tabs->currentWidget() != m_depthPlot;
    m_detailsCaption->setVisible(isShown);
    m_openButton->setVisible(isShown);
    if (!isShown || m_currentLayer < 0 || std::exchange(m_detailedLayer, m_currentLayer) == m_currentLayer)
        return;
    showDetails({});
    m_detailsCaption->setText(tr("Running both models…"));
    m_detailsJob.start([comparison = m_comparison, layer = m_layers[m_currentLayer]](
                           const Context& context) { return computeLayerDetails(comparison, layer, context); },
                       [this](const Result<LayerDetails>& details) {
                           if (details)
                               showDetails(*details);
                           else
                               m_detailsCaption->setText(replaceBackticksWithQuotes(details.error().message));
                       });
}

void LayersPanel::showDetails(const LayerDetails& details)
{
    m_details = details;
    const bool hasValues = details.tensors[0].bytes != nullptr;
    for (const auto& [histogram, statistics] : std::views::zip(m_histograms, details.statistics))
        histogram->setStatistics(statistics);
    m_channelPlot->setSeries({{tr("Total"), details.channelSqnrs}});
    m_difference->setPicture(details.difference);
    m_openButton->setEnabled(hasValues);
    QStringList parts{describe(details.tensors[0]),
                      tr("differs by up to %1").arg(formatMeasure(details.maxDifference, 3))};
    if (!details.sampleName.isEmpty())
        parts.back() += u' ' + tr("on %1").arg(details.sampleName);
    m_detailsCaption->setText(hasValues ? parts.join(", ") : QString());
    m_detailsCaption->setVisible(m_tabs->currentWidget() != m_depthPlot);
    m_openButton->setVisible(m_tabs->currentWidget() != m_depthPlot);
}

int LayersPanel::findPrecisionStep() const
{
    int step = m_document.undoStack().index();
    while (step > 0 && !m_document.steps()[step].edit->descriptor().lowersPrecision)
        --step;
    return step;
}

void LayersPanel::keepSelectedInFloat()
{
    const int step = findPrecisionStep();
    std::vector<Edit> edits = m_document.getEditsBetween(step - 1, m_document.undoStack().index());
    const Model before(m_document.steps()[step - 1].snapshot);
    QJsonObject json = edits.front().toJson();
    const auto isKnown = [&](const std::string& name) {
        return before.index().find(name) != noId || std::ranges::any_of(before.index().nodes(), [&](const Node& node) {
                   return node.proto->name() == name;
               });
    };
    for (const int index : m_table->listSelectedIds()) {
        const std::string& name = m_document.current().index().node(m_layers[index].match.candidateNode).proto->name();
        appendItem(json, "keep", toQt(!name.empty() && isKnown(name) ? name : m_layers[index].node));
    }
    edits.front() = editFromJson(json);
    m_document.replaceSteps(step, std::move(edits), [this, comparison = m_comparison](const Result<void>& result) {
        if (showErrorUnlessSucceeded(this, result))
            emit remeasurementRequested(comparison);
    });
}

} // namespace lapidary
