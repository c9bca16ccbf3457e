#pragma once

#include "views/accuracy/layer_details.h"
#include "views/common/page.h"
#include "views/common/selection.h"

class QTabWidget;

namespace lapidary {

class GraphPanel;
class Histogram;
class PictureView;
class SortableTable;
class SqnrPlot;

/// Shows the error of each layer of the current model against a reference. An edit clears it.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    LayersPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent = nullptr);

    void showReport(ModelComparison comparison, LayerReport report);
    bool isLoading() const { return m_detailsJob.isRunning(); }

signals:
    void measurementRequested();
    /// The precision step has been repeated with more nodes in float.
    void remeasurementRequested(const lapidary::ModelComparison& previous);
    void pageRequested(lapidary::Page* page);

private:
    void buildLayout();
    void clear();
    void selectLayer(int index);
    void loadDetails();
    void showDetails(const LayerDetails& details);
    /// The latest step up to the current one that lowers the precision; 0 if there is none.
    int findPrecisionStep() const;
    void keepSelectedInFloat();

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    SortableTable* m_table;
    QLabel* m_summary;
    QPushButton* m_keepButton;
    QPushButton* m_openButton;
    QTabWidget* m_tabs;
    SqnrPlot* m_depthPlot;
    SqnrPlot* m_channelPlot;
    std::array<Histogram*, 2> m_histograms;
    PictureView* m_difference;
    QLabel* m_detailsCaption;

    ModelComparison m_comparison;
    std::vector<LayerError> m_layers;
    int m_currentLayer = -1;
    int m_detailedLayer = -1;
    LayerDetails m_details;
    Job m_detailsJob;
};

} // namespace lapidary
