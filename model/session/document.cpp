#include "model/session/document.h"

#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/base/parallel.h"
#include "model/edits/recipe.h"
#include "model/runtime/benchmark.h"

namespace lapidary {

Document::Document(Model model, bool isRecovered, ShapesPtr declaredShapes)
    : m_current(std::move(model)),
      m_shapes(declaredShapes ? std::move(declaredShapes) : makeLargeShared<Shapes>(getDeclaredShapes(m_current))),
      m_file(m_current.origin()), m_steps(1), m_isRecovered(isRecovered)
{
    if (isRecovered)
        m_undoStack.resetClean();
    connect(&m_operation, &Job::progressed, this, &Document::progressed);
    connect(&m_undoStack, &QUndoStack::indexChanged, this, [this](int step) {
        if (m_currentStepIndex != step)
            restoreStep(step);
        prefetchAdjacentSteps();
    });
    startInference();
}

Document::~Document()
{
    m_undoStack.disconnect(this); // its destructor resets the index to the first step
}

void Document::apply(Edit edit, std::function<void(const Result<EditResult>&)> done)
{
    struct Outcome {
        EditResult edited;
        Model::SerializedSnapshot before; ///< Only for the initial model, which is not serialized until the first edit.
        Model::SerializedSnapshot after;
    };
    // The steps of a recipe keep their own samples.
    if (edit.descriptor().runsModel() && edit.descriptor().name != std::string_view(ReplayRecipe::editName))
        edit.options.dataset = m_dataset;
    const QString activity = edit.description();
    enqueue(activity, [this, edit = std::move(edit), done = std::move(done)] {
        const auto work = [edit, model = m_current, isFirst = m_steps.size() == 1](const Context& context) {
            EditResult edited = getValueOrThrow(applyEdit(edit, model, context));
            if (edited.shapes)
                edited.model.analyses().store<ShapeAnalysis>(edited.shapes);
            else
                edited.shapes = makeLargeShared<Shapes>(getDeclaredShapes(edited.model));
            edited.model.index();
            Model::SerializedSnapshot after = edited.model.serializeSnapshot();
            return Outcome{std::move(edited), isFirst ? model.serializeSnapshot() : Model::SerializedSnapshot(),
                           std::move(after)};
        };
        m_operation.start(work, [this, edit, done, base = m_current](Result<Outcome> outcome) {
            if (m_queue.front().cancelled || base != m_current) // undone meanwhile
                outcome = std::unexpected(Diagnostic{DiagnosticCode::Cancelled, tr("Cancelled.")});
            if (outcome && outcome->edited.model != base)
                commit(edit, outcome->edited, outcome->before, outcome->after);
            startNext();
            if (done)
                done(outcome.transform([](const Outcome& result) { return result.edited; }));
        });
    });
}

void Document::save(const QString& path, const SaveOptions& options,
                    std::function<void(const Result<SaveResult>&)> done)
{
    enqueue(tr("Saving %1").arg(QFileInfo(path).fileName()), [this, path, options, done = std::move(done)] {
        const auto work = [model = m_current, path, options](const Context& context) {
            return saveModel(model, path, options, context);
        };
        m_operation.start(work, [this, options, done, base = m_current](const Result<SaveResult>& result) {
            if (result) {
                m_file = result->file;
                for (const auto& [id, source] : result->moved)
                    m_relocatedSources[id] = source;
                m_current = m_current.relocateSources(m_relocatedSources, m_file);
                // External tensors keep their location; the other options also apply to the next save.
                m_saveOptions = options;
                if (options.storage != SaveOptions::Storage::Embedded)
                    m_saveOptions.storage = SaveOptions::Storage::Keep;
                if (base == m_current)
                    m_undoStack.setClean();
                else
                    m_undoStack.resetClean();
                emit saved();
            }
            startNext();
            if (done)
                done(result);
        });
    });
}

void Document::replaceSteps(int first, std::vector<Edit> edits, std::function<void(const Result<void>&)> done)
{
    const QString activity = edits.front().description();
    enqueue(activity, [this, first, edits = std::move(edits), done = std::move(done), base = m_current,
                       start = m_steps[first - 1].snapshot] {
        const auto work = [edits, start](const Context& context) {
            return replayEdits(Model(start), edits, context, true);
        };
        m_operation.start(work, [this, first, done, base](Result<std::vector<Step>> steps) {
            if (m_queue.front().cancelled || base != m_current)
                steps = std::unexpected(Diagnostic{DiagnosticCode::Cancelled, tr("Cancelled.")});
            if (steps) {
                m_undoStack.setIndex(first - 1);
                for (const Step& step : *steps | std::views::drop(1))
                    commit(*step.edit, {Model(step.snapshot), step.notes}, m_steps.front().snapshot, step.snapshot);
            }
            startNext();
            done(steps.transform([](const std::vector<Step>&) {}));
        });
    });
}

void Document::setRunShapes(RunShapes shapes)
{
    if (shapes.description == m_runShapes.description)
        return;
    m_runShapes = std::move(shapes);
    emit runShapesChanged();
}

void Document::adoptHistory(std::vector<Step> steps)
{
    if (steps.size() < 2)
        return;
    m_steps = std::move(steps);
    m_currentStepIndex = static_cast<int>(m_steps.size()) - 1;
    setCurrentModel(Model(m_steps.back().snapshot), nullptr);
    for (const Step& step : m_steps | std::views::drop(1))
        pushUndoCommand(*step.edit);
}

QStringList Document::getStepNames() const
{
    QStringList names;
    for (const Step& step : m_steps)
        names << (step.edit ? QStringLiteral("%1. %2").arg(QString::number(names.size()), step.edit->description())
                  : m_isRecovered ? tr("As recovered")
                                  : tr("As opened"));
    return names;
}

std::vector<Edit> Document::getEditsBetween(int first, int last) const
{
    std::vector<Edit> edits;
    for (int step = first + 1; step <= last; ++step)
        edits.push_back(*m_steps[step].edit);
    return edits;
}

std::optional<std::vector<Edit>> Document::getUnsavedEdits() const
{
    const int saved = m_undoStack.cleanIndex();
    return saved < 0 || saved > m_undoStack.index() ? std::nullopt
                                                    : std::optional(getEditsBetween(saved, m_undoStack.index()));
}

void Document::cancel()
{
    for (Operation& operation : m_queue)
        operation.cancelled = true;
    m_operation.cancel();
}

void Document::enqueue(const QString& activity, std::function<void()> start)
{
    m_queue.push_back({activity, std::move(start)});
    if (m_queue.size() > 1)
        return;
    m_queue.front().start();
    emit busyChanged(activity);
}

void Document::startNext()
{
    m_queue.pop_front();
    if (!m_queue.empty()) {
        m_queue.front().start();
        if (m_queue.front().cancelled)
            m_operation.cancel();
    }
    emit busyChanged(m_queue.empty() ? QString() : m_queue.front().activity);
}

void Document::commit(const Edit& edit, const EditResult& edited, Model::SerializedSnapshot before,
                      Model::SerializedSnapshot after)
{
    if (m_steps.size() == 1)
        m_steps.front().snapshot = std::move(before);
    m_prefetch.abandon();
    m_adjacentSteps.insert_or_assign(m_currentStepIndex, std::pair(m_current, m_shapes));
    m_adjacentSteps.erase(m_currentStepIndex + 1);
    m_steps.resize(m_undoStack.index() + 1);
    m_steps.push_back({std::move(after), edit, edited.listMessages()});
    m_currentStepIndex = static_cast<int>(m_steps.size()) - 1;
    setCurrentModel(edited.model, edited.shapes);
    pushUndoCommand(edit);
}

/// Undo restores snapshots, so no edit needs an inverse: the stack stores only the step names and the current index.
void Document::pushUndoCommand(const Edit& edit)
{
    m_currentStepIndex = m_undoStack.index() + 1;
    m_undoStack.push(new QUndoCommand(edit.description()));
}

void Document::restoreStep(int step)
{
    m_adjacentSteps.insert_or_assign(std::exchange(m_currentStepIndex, step), std::pair(m_current, m_shapes));
    if (const auto prefetched = m_adjacentSteps.extract(step))
        setCurrentModel(prefetched.mapped().first, prefetched.mapped().second);
    else
        setCurrentModel(Model(m_steps[step].snapshot), nullptr);
}

void Document::prefetchAdjacentSteps()
{
    std::erase_if(m_adjacentSteps,
                  [this](const auto& entry) { return std::abs(entry.first - m_currentStepIndex) != 1; });
    m_prefetch.abandon();
    for (const int step : {m_currentStepIndex - 1, m_currentStepIndex + 1}) {
        if (step < 0 || step >= std::ssize(m_steps) || m_adjacentSteps.contains(step))
            continue;
        const auto work = [snapshot = m_steps[step].snapshot](const Context&) {
            const Model model(snapshot);
            return std::pair(model, ShapesPtr(makeLargeShared<Shapes>(getDeclaredShapes(model))));
        };
        return m_prefetch.start(work, [this, step](const Result<std::pair<Model, ShapesPtr>>& parsed) {
            if (parsed)
                m_adjacentSteps.emplace(step, *parsed);
        });
    }
}

void Document::setCurrentModel(const Model& model, ShapesPtr shapes)
{
    const Model previous = std::exchange(m_current, model.relocateSources(m_relocatedSources, m_file));
    m_shapes = shapes ? std::move(shapes) : makeLargeShared<Shapes>(getDeclaredShapes(m_current));
    m_runShapes = {};
    m_estimatedFileSize = 0;
    startInference();
    emit modelChanged(previous);
}

void Document::startInference()
{
    const auto work = [model = m_current, known = m_shapes, isEdited = m_steps.size() > 1](const Context& context) {
        Result<ShapesPtr> inferred;
        std::vector<Diagnostic> structural;
        runConcurrently([&] { inferred = catchErrors([&] { return shareInferredShapes(model, context); }); },
                        [&] { structural = checkStructure(model); });
        Shapes shapes = *inferred.value_or(known);
        if (!inferred)
            shapes.diagnostics.push_back(inferred.error());
        shapes.inferred = true; // even if inference failed
        shapes.diagnostics = completeCheck(model, std::move(structural), shapes, context);
        return std::pair(makeLargeShared<const Shapes>(std::move(shapes)), isEdited ? estimateFileSize(model) : 0);
    };
    m_inference.start(work, [this](const Result<std::pair<ShapesPtr, std::uint64_t>>& result) {
        if (result) {
            m_shapes = result->first;
            m_estimatedFileSize = result->second;
        }
        emit shapesChanged();
    });
}

std::vector<Document::Step> replayEdits(Model model, std::span<const Edit> edits, const Context& context,
                                        bool checksErrors)
{
    std::vector<Document::Step> steps{{model.serializeSnapshot()}};
    for (size_t step = 0; step < edits.size(); ++step) {
        const EditResult edited = applyStep(edits, step, model, context, checksErrors);
        model = edited.model;
        steps.push_back({model.serializeSnapshot(), edits[step], edited.listMessages()});
    }
    return steps;
}

} // namespace lapidary
