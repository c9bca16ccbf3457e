#pragma once

#include "model/runtime/predictions/prediction.h"
#include "model/session/job.h"
#include "views/accuracy/layer_details.h"
#include "views/common/page.h"

class QDoubleSpinBox;

namespace lapidary {

class ActivityBar;
class Banner;
class PictureView;

/// Shows what a model predicts for each image of a dataset, optionally beside a reference model.
class PredictionPage : public Page {
    Q_OBJECT

public:
    /// If the comparison has no `referenceName`, only its candidate is shown.
    PredictionPage(const QString& title, ModelComparison comparison, QWidget* parent = nullptr);

    QList<QAction*> getMenuActions(Menu menu) const override
    {
        return menu == Menu::Go ? m_stepActions : QList<QAction*>();
    }
    bool isIdle() const override { return !m_job.isRunning(); }
    void loadLabels(const QString& path);

private:
    struct Pane {
        PictureView* picture;
        QLabel* text;
    };
    struct Sample {
        size_t index = 0;
        std::optional<std::vector<RunResult>> runs; ///< By pane.
        QImage image;
    };

    bool hasReference() const { return !m_comparison.referenceName.isEmpty(); }
    void listSamples();
    void showSample();
    void showError(const Diagnostic& diagnostic);

    ModelComparison m_comparison;
    QStringList m_labels;
    std::vector<Pane> m_panes;
    QComboBox* m_samples;
    QDoubleSpinBox* m_threshold;
    Banner* m_banner;
    ActivityBar* m_activity;
    QList<QAction*> m_stepActions;
    Sample m_sample;
    Job m_job;
};

} // namespace lapidary
