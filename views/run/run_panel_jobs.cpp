#include "views/run/run_panel.h"

#include "model/ir/graph/references.h"
#include "model/runtime/debugging.h"
#include "views/common/banner.h"
#include "views/graph/graph_panel.h"
#include "views/run/inputs_table.h"
#include "views/run/results_view.h"
#include "views/tensor/tensor_page.h"

namespace lapidary {

void RunPanel::start(const QString& activity, const std::function<Presenter(RunRequest&, const Context&)>& work)
{
    emit showRequested();
    if (const SymbolSizes unresolvedSizes = m_inputs->getUnresolvedSizes(); !unresolvedSizes.empty()) {
        showSizesDialog(this, unresolvedSizes, [=, this](const SymbolSizes& sizes) {
            for (const auto& [symbol, size] : sizes)
                m_inputs->setSize(symbol, size);
            start(activity, work);
        });
        return;
    }
    RunRequest request{m_document.current(), m_inputs->datasetOptions(), {.provider = loadProviderOptions()}};
    request.options.overridesShapes = !request.datasetOptions.shapes.empty();
    m_banner->hide();
    m_activity->setActivity(activity);
    m_job.start([request, work](const Context& context) mutable { return work(request, context); },
                [this](const Result<Presenter>& present) {
                    m_activity->setActivity({});
                    m_graph.setOverlay(*this, {});
                    if (present) {
                        (*present)();
                    } else if (present.error().code != DiagnosticCode::Cancelled) {
                        m_results->clearResults();
                        showMessages(Tone::Error, {present.error().message});
                        if (present.error().node != noId)
                            m_selection.reveal(Item::fromNode(present.error().node));
                    }
                });
}

// The work functions capture `this` only for their presenters, which are never called after the panel is destroyed.

void RunPanel::run(const std::string& value)
{
    start(tr("Running"), [this, value](RunRequest& request, const Context& context) -> Presenter {
        if (!value.empty())
            request.options.values = {value};
        const InputSpecification choices = request.readFirstSample();
        const Inputs inputs = prepareInputs(request.model, choices);
        const RunShapes shapes = inferRunShapes(request.model, inputs, context);
        if (shapes.error && value.empty()) // a value may be upstream of the error
            return [this, shapes] { showShapeError(shapes); };
        const RunResult result = executeWithPartialFallback(request.model, inputs, request.options, context);
        QStringList notices = request.notices + collectRunNotices(result, choices);
        const auto nanOutput =
            std::ranges::find_if(result.values, [&](const auto& entry) { return containsNan(entry.second, context); });
        if (nanOutput != result.values.end())
            notices << tr("`%1` contains NaN.").arg(nanOutput->first);
        return [=, this] {
            m_result = result;
            m_document.setRunShapes(shapes);
            m_results->showValues(result);
            QStringList messages{tr("It ran in %1.").arg(formatSeconds(result.seconds))};
            const std::optional<ImagePreprocessingOptions> imageOptions = m_inputs->imageOptions();
            if (imageOptions)
                messages << (imageOptions->normalization.isEmpty() ? tr("The input image was not normalized.")
                                                                   : tr("The input image was normalized."));
            showMessages(notices.isEmpty() ? Tone::Success : Tone::Warning, messages + notices);
            if (imageOptions) {
                m_banner->addButton(tr("Image Options…"), [this] { m_imageOptions->trigger(); });
                m_banner->addPersistentButton(tr("Predictions"), [this] { showPredictions({}); });
            }
            m_banner->addPersistentButton(tr("Open Outputs"), [this] { openValues(0); });
            for (const auto& [valueIndex, entry] : std::views::enumerate(result.values)) {
                if (entry.first == value && !flattenTensors(entry.second).empty())
                    openValues(static_cast<int>(valueIndex));
            }
        };
    });
}

void RunPanel::showShapeError(const RunShapes& shapes)
{
    m_results->clearResults();
    showMessages(Tone::Error, {shapes.error->message});
    m_selection.reveal(Item::fromNode(shapes.error->node));
    const std::optional<ImagePreprocessingOptions> image = m_inputs->imageOptions();
    if (!image || shapes.nearestDims.size() != 1)
        return;
    const auto offer = [&](const QString& text, const Dims& dims, ImageFit fit) {
        ImagePreprocessingOptions options = *image;
        options.size = ImagePreprocessingOptions::forInput(makeStaticShape(dims)).size;
        options.fit = fit;
        m_banner->addButton(text, [this, options] {
            m_inputs->setImageOptions(options);
            run();
        });
    };
    const auto& [nearest, larger] = shapes.nearestDims.begin()->second;
    offer(tr("Resize"), nearest, ImageFit::Stretch);
    offer(tr("Pad"), larger, ImageFit::Letterbox);
}

void RunPanel::openValues(int first)
{
    std::vector<RuntimeValue> data(std::from_range, m_result.values | std::views::values);
    if (first >= std::ssize(data))
        return;
    std::ranges::rotate(data, data.begin() + first);
    emit pageRequested(new TensorPage(toQt(m_result.values[first].first), std::move(data)));
}

void RunPanel::profile(const std::function<void()>& onProfiled)
{
    start(tr("Profiling"), [this, onProfiled](RunRequest& request, const Context& context) -> Presenter {
        request.options.profiles = true;
        const Inputs inputs = request.inputs();
        const RunShapes shapes = inferRunShapes(request.model, inputs, context);
        if (shapes.error)
            return [this, shapes] { showShapeError(shapes); };
        const RunResult result = runModel(request.model, inputs, request.options, context);
        return [this, result, shapes, onProfiled, groupTree = std::make_shared<GroupTree>(request.model, context),
                notices = request.notices] {
            m_results->showProfile(result.profile, *groupTree);
            m_graph.setOverlay(*this, makeProfileOverlay(result.profile));
            const QString summary = tr("It ran in %1, with no nodes fused.").arg(formatSeconds(result.seconds));
            showMessages(Tone::Accent, QStringList(summary) + notices + result.notices);
            m_document.setRunShapes(shapes);
            emit profiled(result.profile);
            if (onProfiled)
                onProfiled();
        };
    });
}

void RunPanel::findNan()
{
    start(tr("Looking for a NaN"), [this](RunRequest& request, const Context& context) -> Presenter {
        const FirstNan first = findFirstNan(request.model, request.inputs(), request.options, context);
        return [this, first, id = first.value] {
            const Index& index = m_document.current().index();
            showMessages(id == noId ? Tone::Success : Tone::Warning, {describeFirstNan(index, first)});
            if (id == noId)
                return;
            // All calls of a function share its nodes.
            const NodeId node = first.call == noId ? index.value(id).producer : first.call;
            m_selection.reveal(node == noId ? Item::fromValue(id) : Item::fromNode(node));
            m_banner->addButton(tr("Show Its Value"), [this, name = makeValueReference(index, id)] { run(name); });
        };
    });
}

void RunPanel::showRuntimeShapes()
{
    start(tr("Measuring shapes"), [this](RunRequest& request, const Context& context) -> Presenter {
        Overlay overlay;
        for (const auto& [id, shape] : measureShapes(request.model, request.inputs(), request.options, context))
            overlay.values[id] = {formatShape(shape)};
        return [this, overlay] {
            m_graph.setOverlay(*this, overlay);
            showMessages(Tone::Accent, {tr("While this panel is open, the edges show the shapes of the run.")});
        };
    });
}

void RunPanel::verifyAgainstReference(const VerificationReference& reference)
{
    start(tr("Verifying"), [this, reference](RunRequest& request, const Context& context) -> Presenter {
        const VerifyOptions options{reference.tolerance, request.options.provider};
        VerificationReport result;
        if (QFileInfo(reference.path).isDir()) {
            result = verifyAgainstFiles(request.model, Dataset(request.datasetOptions, {request.model}), reference.path,
                                        options, context);
        } else {
            const Model referenceModel = reference.load(context);
            result = verifyModels(referenceModel, request.model,
                                  Dataset(request.datasetOptions, {request.model, referenceModel}), options, context);
        }
        return [this, result, notices = request.notices] {
            m_results->showVerification(result);
            showMessages(getVerdictTone(result.verdict),
                         QStringList(result.formatSummary()) + notices + result.notices);
            if (result.firstDifference && result.firstDifference->node != noId)
                m_banner->addPersistentButton(tr("Show the Node"), [this, node = result.firstDifference->node] {
                    m_selection.reveal(Item::fromNode(node));
                });
        };
    });
}

} // namespace lapidary
