#pragma once

#include "model/edits/edit.h"
#include "model/io/model/save.h"
#include "model/runtime/run_shapes.h"
#include "model/session/job.h"

#include <QUndoStack>

namespace lapidary {

/// An open model: the current snapshot, its shapes, its history, and the queue of edits and saves.
class Document : public QObject {
    Q_OBJECT

public:
    /// One state of the history. The first is the model as opened.
    struct Step {
        Model::SerializedSnapshot snapshot;
        std::optional<Edit> edit; ///< The edit that produced this step.
        QStringList notes;
    };

    /// Builds `model`'s index unless the job that loaded it already has.
    /// If `isRecovered`, the model is a journal's copy, and differs from its file.
    explicit Document(Model model, bool isRecovered = false, ShapesPtr declaredShapes = nullptr);
    ~Document() override;

    const Model& current() const { return m_current; }
    /// The shapes of current(): the declared ones initially, and the inferred ones after shapesChanged().
    const ShapesPtr& shapes() const { return m_shapes; }

    /// The size of current() with its weights, once shapesChanged() has followed an edit; else 0.
    std::uint64_t getEstimatedFileSize() const { return m_estimatedFileSize; }

    /// The path that Save writes to; empty if the model has no file.
    QString path() const { return m_file ? m_file->path() : QString(); }
    const SourceFilePtr& file() const { return m_file; }
    const SaveOptions& saveOptions() const { return m_saveOptions; }
    bool isModified() const { return !m_undoStack.isClean(); }
    bool isRecovered() const { return m_isRecovered; }
    /// Whether shapes() does not yet include the diagnostics of current().
    bool isChecking() const { return m_inference.isRunning(); }
    /// Returns the edits that transform the saved file into current(), or nullopt after an undo past the save.
    std::optional<std::vector<Edit>> getUnsavedEdits() const;

    /// The dataset that apply() passes to every edit that runs the model.
    const DatasetOptions& dataset() const { return m_dataset; }
    void setDataset(DatasetOptions dataset) { m_dataset = std::move(dataset); }

    /// The shapes at which costs are counted: those of the last run of current(), or else shapes().
    RunShapes getCostShapes() const { return m_runShapes.shapes ? m_runShapes : RunShapes{m_shapes}; }
    void setRunShapes(RunShapes shapes);

    /// Unlike undoStack().index(), it is already valid during modelChanged().
    int getCurrentStepIndex() const { return m_currentStepIndex; }
    QUndoStack& undoStack() { return m_undoStack; }
    /// Includes the redo steps; undoStack().index() is the index of the current step.
    const std::vector<Step>& steps() const { return m_steps; }

    /// "As opened", "1. Rename a to b", …
    QStringList getStepNames() const;

    /// Edits and saves run sequentially in the background. Each `done` is called once, while the document lives.
    void apply(Edit edit, std::function<void(const Result<EditResult>&)> done = {});
    void save(const QString& path, const SaveOptions& options,
              std::function<void(const Result<SaveResult>&)> done = {});
    /// Replaces the steps from index `first` on with `edits`. If one of them fails, the history is unchanged.
    void replaceSteps(int first, std::vector<Edit> edits, std::function<void(const Result<void>&)> done);
    /// Installs the `steps` that replayEdits() returned for this model, as if the edits had been applied here.
    void adoptHistory(std::vector<Step> steps);
    /// Returns the edits from step `first` to the later step `last`.
    std::vector<Edit> getEditsBetween(int first, int last) const;

    /// Cancels the running and queued edits and saves.
    void cancel();
    bool isBusy() const { return !m_queue.empty(); }

signals:
    /// All earlier ids are invalid; they refer to the snapshot `previous`.
    void modelChanged(const lapidary::Model& previous);
    void shapesChanged();
    void runShapesChanged();
    void saved();
    /// `activity` describes the running operation, and is empty when idle.
    void busyChanged(const QString& activity);
    void progressed(double fraction);

private:
    struct Operation {
        QString activity;
        std::function<void()> start;
        bool cancelled = false;
    };

    void enqueue(const QString& activity, std::function<void()> start);
    void startNext();
    void commit(const Edit& edit, const EditResult& edited, Model::SerializedSnapshot before,
                Model::SerializedSnapshot after);
    void pushUndoCommand(const Edit& edit);
    void setCurrentModel(const Model& model, ShapesPtr shapes);
    void startInference();
    void restoreStep(int step);
    void prefetchAdjacentSteps();

    Model m_current;
    ShapesPtr m_shapes;
    RunShapes m_runShapes;
    SourceFilePtr m_file;
    SaveOptions m_saveOptions;
    DatasetOptions m_dataset;
    SourceTable m_relocatedSources;
    std::vector<Step> m_steps;
    int m_currentStepIndex = 0;
    bool m_isRecovered;
    std::deque<Operation> m_queue;
    Job m_operation;
    Job m_inference;
    Job m_prefetch;
    /// The steps before and after the current one, parsed and indexed, so that an undo does not block.
    std::map<int, std::pair<Model, ShapesPtr>> m_adjacentSteps;
    std::uint64_t m_estimatedFileSize = 0;
    QUndoStack m_undoStack;
};

/// Applies `edits` to `model` and returns the history. Throws a DiagnosticError that names the first edit that fails.
std::vector<Document::Step> replayEdits(Model model, std::span<const Edit> edits, const Context& context,
                                        bool checksErrors);

} // namespace lapidary
