#pragma once

#include "model/runtime/benchmark.h"
#include "model/session/job.h"
#include "views/common/page.h"

class QTabWidget;

namespace lapidary {

class ActivityBar;
class Banner;
class SortableTable;

/// Shows the latency, memory and size of models, above the graphs that the runtime executes for them.
class BenchmarkPage : public Page {
    Q_OBJECT

public:
    /// The other models are compared with the first.
    BenchmarkPage(const QString& title, std::vector<Model> models, QStringList names, DatasetOptions dataset,
                  ProviderOptions provider, QWidget* parent = nullptr);

    bool isIdle() const override { return !m_job.isRunning(); }

private:
    struct Measurements {
        BenchmarkReport report;
        std::vector<std::uint64_t> fileSizes;
        std::vector<ExecutedGraph> graphs;
    };

    void measure();
    void showMeasurements(const Measurements& measurements);

    std::vector<Model> m_models;
    QStringList m_names;
    DatasetOptions m_dataset;
    ProviderOptions m_provider;
    QSpinBox* m_threadCount;
    SortableTable* m_table;
    QTabWidget* m_graphs;
    Banner* m_banner;
    ActivityBar* m_activity;
    Job m_job;
};

} // namespace lapidary
