#include "model/edits/reduce/model_reduction.h"

#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/edits/compose/extract_part.h"
#include "model/io/model/save.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/benchmark.h"
#include "model/runtime/debugging.h"

namespace lapidary {
namespace {

using NodeIds = std::vector<NodeId>;

SaveOptions chooseStorage(const Model& model)
{
    constexpr std::uint64_t maxEmbeddedBytes = std::uint64_t{1} << 30;
    return {estimateFileSize(model) < maxEmbeddedBytes ? SaveOptions::Storage::Embedded
                                                       : SaveOptions::Storage::OneFile};
}

class ModelReducer {
public:
    ModelReducer(const Model& model, const ReductionOptions& options, const Context& context)
        : m_model(validateAndSortGraph(model)), m_index(m_model.index()), m_options(options), m_context(context),
          m_silentContext(context.removeProgressCallback())
    {
    }

    ReducedModel run()
    {
        m_result.model = m_model;
        m_result.failure = runCommand(m_model);
        rejectUnlessFailing(m_result.failure);
        m_inputs = prepareInputs(m_model, Dataset(m_options.dataset, {m_model}).readSample(0, m_result.notices));
        computeSizeValues();

        // What depends on no input, such as a weight's DequantizeLinear, comes with its consumers.
        const std::vector<bool> isDynamic = m_index.markDownstreamValues(m_index.getRequiredInputs());
        NodeIds nodes = m_index.scope(mainScope).nodes;
        std::erase_if(nodes, [&](NodeId id) {
            return std::ranges::none_of(m_index.node(id).outputs,
                                        [&](ValueId output) { return output != noId && isDynamic[output]; });
        });
        m_expectedTrialCount = 2 * std::bit_width(nodes.size()) + 4;
        keepShortestFailingEnd(nodes, true);
        keepAncestors(nodes);
        keepShortestFailingEnd(nodes, false);
        removeInnerNodes(nodes);
        if (nodes.size() == 1 && m_smallerFailureCount + 1 == m_result.trialCount && m_result.trialCount > 2)
            m_result.notices << Tr::tr(
                "The command failed on every candidate. If it fails for another reason, require a text in its output.");
        collectInputs();
        return m_result;
    }

private:
    CommandResult runCommand(const Model& candidate)
    {
        m_context.reportProgress(std::min(m_result.trialCount++, m_expectedTrialCount), m_expectedTrialCount + 1);
        const TemporaryDirectory directory;
        const QString path = directory.path() + "/candidate.onnx";
        getValueOrThrow(saveModel(candidate, path, chooseStorage(candidate), m_silentContext));
        return runExternalCommand(QStringList(m_options.command).replaceInStrings("{}", path), m_silentContext);
    }

    void rejectUnlessFailing(const CommandResult& result) const
    {
        const QString& program = m_options.command.front();
        if (result.status == CommandResult::Status::TimedOut)
            throwError(DiagnosticCode::Timeout,
                       Tr::tr("The command `%1` timed out after %2 s on the whole model. Increase the timeout with "
                              "--timeout, or in Tools > Runtime."),
                       program, QString::number(m_context.runtime.timeoutSeconds));
        if (!result.hasFailed())
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("The command `%1` succeeds on the whole model, so there is nothing to reduce. It must "
                              "exit with a non-zero code."),
                       program);
        if (!result.output.contains(m_options.requiredOutput))
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("The command `%1` fails on the whole model, but the end of its output does not contain "
                              "`%2`. It printed: %3"),
                       program, m_options.requiredOutput, result.output.right(500));
    }

    /// The runtime may be what fails on the model, so the nodes that it cannot run are skipped.
    RunResult computeValues(const std::vector<std::string>& names) const
    {
        return catchRecoverableErrors([&] {
                   return runModel(m_model, m_inputs,
                                   {.values = names,
                                    .overridesShapes = true,
                                    .optimizes = false,
                                    .isPartitioned = true,
                                    .skipsFailures = true},
                                   m_silentContext);
               })
            .value_or(RunResult());
    }

    /// A cut through shape arithmetic gets constants, because a compiler would reject a shape that is an input.
    void computeSizeValues()
    {
        std::vector<std::string> names;
        for (const auto& [value, known] :
             std::views::zip(m_index.values(), inferKnownValues(m_model, m_silentContext))) {
            if (value.scope == mainScope && value.producer != noId && known.elements &&
                !isOp(*m_index.node(value.producer).proto, "Constant"))
                names.emplace_back(value.name);
        }
        if (!names.empty())
            m_sizeValues = computeValues(names);
        std::erase_if(m_sizeValues.values,
                      [&](const auto& entry) { return !std::ranges::contains(names, entry.first); });
    }

    Model extractNodes(const NodeIds& nodes) const
    {
        const Boundary boundary = computeBoundary(m_index, nodes);
        const Model part =
            ExtractPart{getValueNames(m_index, boundary.inputs), getValueNames(m_index, boundary.outputs)}
                .applyTo(m_model, m_silentContext)
                .model;
        return part.applyMutation([&](Draft& draft) {
            for (const ValueId id : part.index().getRequiredInputs()) {
                const std::string name(part.index().value(id).name);
                const RuntimeValue* value = m_sizeValues.find(name);
                if (!value)
                    continue;
                draft.setTensor(*draft.graph()->add_initializer(), materializeTensor(value->tensor));
                draft.graph()->mutable_initializer()->rbegin()->set_name(name);
                if (part.skeleton().ir_version() >= minIrVersionForNonInputInitializers)
                    eraseNamed(*draft.graph()->mutable_input(), name);
            }
        });
    }

    /// If the command fails on these nodes as it does on the model, they become the result.
    bool tryNodes(const NodeIds& nodes)
    {
        const Result<Model> candidate = catchRecoverableErrors([&] { return extractNodes(nodes); });
        if (!candidate)
            return false;
        const CommandResult result = runCommand(*candidate);
        if (result.status == CommandResult::Status::TimedOut && m_result.notices.empty())
            m_result.notices << Tr::tr("The command timed out on some candidates, which count as passing.");
        if (!result.hasSameStatus(m_result.failure) || !result.output.contains(m_options.requiredOutput))
            return false;
        m_result.model = *candidate;
        m_result.failure = result;
        ++m_smallerFailureCount;
        return true;
    }

    void keepShortestFailingEnd(NodeIds& nodes, bool keepsPrefix)
    {
        const auto takeEnd = [&](size_t count) {
            return NodeIds(std::from_range, keepsPrefix ? std::span(nodes).first(count) : std::span(nodes).last(count));
        };
        size_t failingCount = nodes.size();
        for (size_t passingCount = 0; passingCount + 1 < failingCount;) {
            const size_t count = std::midpoint(passingCount, failingCount);
            (tryNodes(takeEnd(count)) ? failingCount : passingCount) = count;
        }
        nodes = takeEnd(failingCount);
    }

    /// The last node is necessary, and parallel branches before it usually are not.
    void keepAncestors(NodeIds& nodes)
    {
        if (nodes.empty())
            return;
        std::vector<ValueId> roots = m_index.node(nodes.back()).outputs;
        std::erase(roots, noId);
        const LiveSet live = computeLiveSet(m_index, roots);
        NodeIds ancestors = nodes;
        if (std::erase_if(ancestors, [&](NodeId id) { return !live.nodes[id]; }) > 0 && tryNodes(ancestors))
            nodes = ancestors;
    }

    /// Removes ever shorter runs of nodes between the first and the last, within a bounded number of trials.
    void removeInnerNodes(NodeIds& nodes)
    {
        const int maxTrialCount = m_result.trialCount + 2 * m_expectedTrialCount;
        for (size_t length = nodes.size() - std::min<size_t>(2, nodes.size()); length > 0;
             length = length == 1 ? 0 : (length + 1) / 2) {
            for (size_t first = 1; first + 1 < nodes.size() && m_result.trialCount < maxTrialCount;) {
                NodeIds rest(std::from_range, std::span(nodes).first(first));
                rest.append_range(std::span(nodes).subspan(std::min(first + length, nodes.size() - 1)));
                if (tryNodes(rest))
                    nodes = rest;
                else
                    first += length;
            }
        }
    }

    void collectInputs()
    {
        const Index& reduced = m_result.model.index();
        const std::vector<std::string> names = getValueNames(reduced, reduced.getRequiredInputs());
        const RunResult values = computeValues(names);
        InputSpecification specification;
        for (const std::string& name : names) {
            if (const RuntimeValue* value = m_inputs.contains(name) ? &m_inputs.at(name) : values.find(name))
                specification.given[name] = *value;
            else
                m_result.notices << Tr::tr("ONNX Runtime cannot compute `%1`, so its saved value is random.").arg(name);
        }
        m_result.inputs = catchRecoverableErrors([&] {
                              return prepareInputs(m_result.model, specification);
                          }).value_or(specification.given);
    }

    Model m_model;
    const Index& m_index;
    const ReductionOptions& m_options;
    const Context& m_context;
    Context m_silentContext;
    Inputs m_inputs;
    RunResult m_sizeValues;
    ReducedModel m_result;
    int m_expectedTrialCount = 1;
    int m_smallerFailureCount = 0;
};

} // namespace

ReducedModel reduceModel(const Model& model, const ReductionOptions& options, const Context& context)
{
    if (options.command.filter("{}").isEmpty())
        throwError(
            DiagnosticCode::InvalidArgument,
            options.command.isEmpty()
                ? Tr::tr("The command is missing. Give a program and its arguments, with {} for the model's path.")
                : Tr::tr("The command has no argument {}, so it would not read the candidates. Write {} for the "
                         "model's path."));
    return ModelReducer(model, options, context).run();
}

QString saveReducedModel(const ReducedModel& reduced, const QString& path, const Context& context)
{
    const QString directory = path + ".inputs";
    checkOutputPath(path, FileKind::Model);
    OutputFileSet files(directory);
    writeOutputs({.values = {std::from_range, reduced.inputs}}, directory, files, context);
    getValueOrThrow(saveModel(reduced.model, path, chooseStorage(reduced.model), context));
    files.commit();
    const auto isOperator = [](const Node& node) { return !isOp(*node.proto, "Constant"); };
    return formatMessage(
        Tr::tr("The command still fails on `%1`. Nodes: %2. Trials: %3. Its input values are in `%4`."), path,
        std::ranges::count_if(reduced.model.index().nodes(), isOperator), reduced.trialCount, directory);
}

} // namespace lapidary
