#include "model/edits/deploy/deploy_edits.h"

#include "model/base/platform.h"
#include "model/base/text.h"
#include "model/edits/deploy/quantization_report.h"
#include "model/edits/descriptor.h"
#include "model/edits/targets/target_file.h"
#include "model/passes/fusion/fusion.h"
#include "model/passes/node_selection.h"

#include <QCryptographicHash>
#include <QDirListing>

namespace lapidary {
namespace {

const std::vector<std::string> quantizationTypeNames{"int8", "int8-dynamic", "int4"}; // by QuantizationMode

QuantizationPlan checkQuantizeOptions(const Quantize& edit)
{
    const auto type = std::ranges::find(quantizationTypeNames, edit.type);
    const std::optional<QuantizationScheme> scheme = loadTarget(toQt(edit.target)).quantization;
    if (type == quantizationTypeNames.end())
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot quantize to `%1`. Choose int8, int8-dynamic or int4."), edit.type);
    if (!scheme)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot quantize for the target `%1`. Choose among these: %2."), edit.target,
                   listQuantizationTargets().join(", "));
    const auto mode = static_cast<QuantizationMode>(type - quantizationTypeNames.begin());
    if (mode == QuantizationMode::Dynamic && !scheme->supportsDynamic)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("The target `%1` has no dynamic quantization. Choose int8."),
                   edit.target);
    // ONNX Runtime fuses no other size, except 512, for which it computes wrong values.
    if (edit.blockSize < 16 || edit.blockSize > 256 || !std::has_single_bit(static_cast<unsigned>(edit.blockSize)))
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("The block size is %1. Choose 16, 32, 64, 128 or 256."),
                   edit.blockSize);
    if (edit.maxFloatShare && (*edit.maxFloatShare < 0 || *edit.maxFloatShare > 1))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("The float share is %1. It must be a fraction from 0 to 1.").arg(*edit.maxFloatShare));
    return {.mode = mode, .scheme = *scheme, .blockSize = edit.blockSize};
}

void checkQuantizable(const Model& model, QuantizationMode mode, const DatasetOptions& dataset)
{
    const Index& index = model.index();
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const std::string& op = index.node(id).proto->op_type();
        if (isQuantizing(*index.node(id).proto) || op.starts_with("QLinear") || op.contains("Integer") ||
            op == "MatMulNBits")
            throwError(DiagnosticCode::AlreadyQuantized,
                       Tr::tr("The model is already quantized: it has %1. Start from the float model."),
                       index.describe(id));
    }
    if (mode != QuantizationMode::Static)
        return;
    QStringList notices;
    const Inputs given = Dataset(dataset, {model}).readSample(0, notices).given;
    for (const ValueId id : index.getRequiredInputs()) {
        if (!given.contains(std::string(index.value(id).name)))
            throwError(DiagnosticCode::InvalidInput,
                       Tr::tr("int8 needs samples of the input `%1`, to calibrate its ranges. Provide a directory of "
                              "typical samples, or choose int8-dynamic or int4, which need none."),
                       index.value(id).name);
    }
}

bool isLayerOperator(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"Conv", "ConvTranspose", "Gemm", "MatMul", "Gather"});
}

/// A layer's name is all that identifies it across fusions.
Model nameLayers(const Model& model)
{
    return rewriteGraph(model, [&](Draft& draft) {
        std::unordered_set<std::string> usedNames;
        for (const Node& node : model.index().nodes())
            usedNames.insert(node.proto->name());
        for (const auto& [id, node] : std::views::enumerate(model.index().nodes())) {
            if (isLayerOperator(*node.proto) && node.proto->name().empty() && node.proto->output_size() > 0)
                draft.node(static_cast<NodeId>(id)).set_name(reserveUniqueName(node.proto->output(0), usedNames));
        }
    });
}

/// A node that fuses into a layer, or that follows its rounding, stands for that layer.
std::set<std::string> listKeptLayerNames(const Index& index, const Quantize& edit)
{
    std::set<std::string> names;
    const std::vector<bool> dependsOnInputs = index.markDownstreamValues(index.getRequiredInputs());
    const std::set<NodeId> named = selectNodes(index, edit.keptNodes, {});
    for (NodeId id : selectNodes(index, edit.keptNodes, edit.keptOperators)) {
        for (const bool isNamed = named.contains(id);
             isNamed && id != noId && !isLayerOperator(*index.node(id).proto);) {
            std::vector<ValueId> activations = index.node(id).inputs;
            std::erase_if(activations, [&](ValueId input) { return input == noId || !dependsOnInputs[input]; });
            id = activations.size() == 1 ? index.value(activations.front()).producer : noId;
        }
        if (id != noId)
            names.insert(index.node(id).proto->name());
    }
    return names;
}

Model prepareForQuantization(const Model& named, QuantizationMode mode, const Context& context)
{
    const int minOpset = mode == QuantizationMode::Static ? 13 : mode == QuantizationMode::Dynamic ? 11 : 21;
    Model model =
        getStandardOpset(named.index()) < minOpset ? ChangeOpset{minOpset}.applyTo(named, context).model : named;
    model =
        upgradeIrVersion(model, std::max<std::int64_t>(model.skeleton().ir_version(), getIrVersionForOpset(minOpset)));
    if (mode != QuantizationMode::Static)
        return makeValueNamesUnique(model);
    // A runtime has no integer kernel for the products inside an Attention.
    const std::array<std::string, 1> skippedPatterns{"attention"};
    return fuseLayers(Simplify().applyTo(model, context).model, skippedPatterns, context).model;
}

/// Everything that a calibration depends on.
QByteArray computeCalibrationKey(const Model& model, const Quantize& edit, const QuantizationScheme& scheme,
                                 const ApplyOptions& options, const Context& context)
{
    const DatasetOptions& dataset = options.dataset;
    const QJsonObject step =
        Edit(Quantize{.type = edit.type, .blockSize = edit.blockSize, .target = edit.target}, options).toJson();
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QJsonDocument(QJsonArray{step, memberToJson(dataset.sizes), static_cast<qint64>(dataset.seed),
                                          context.runtime.library})
                     .toJson());
    hash.addData(QJsonDocument(fieldsToJson(scheme)).toJson());
    hash.addData(model.skeleton().SerializeAsString());
    for (const auto& source : model.sources() | std::views::values)
        hash.addData(QByteArray::number(reinterpret_cast<quintptr>(source->payload.bytes.get())));
    QStringList paths = mapToStrings(dataset.files, &NamedArgument::value);
    for (const QString& directory : {dataset.sampleDirectory, dataset.directory}) {
        if (!directory.isEmpty())
            paths << mapToStrings(QDirListing(directory, QDirListing::IteratorFlag::Recursive),
                                  &QDirListing::DirEntry::filePath);
    }
    for (const QString& path : paths) {
        const platform::FileIdentity identity = platform::getFileIdentity(path).value_or(platform::FileIdentity());
        hash.addData(std::format("{} {} {} {}", path.toStdString(), identity.inode, identity.size, identity.modified));
    }
    return hash.result();
}

/// The last calibration, so that repeating a step with other float layers takes only one run.
struct CalibrationCache {
    std::mutex mutex;
    QByteArray key;
    Model model; ///< It keeps the addresses in the key unique.
    std::unique_ptr<Quantizer> quantizer;
};

} // namespace

EditResult Quantize::applyTo(const Model& original, const ApplyOptions& applyOptions, const Context& context) const
{
    const Context silentContext = context.removeProgressCallback();
    QuantizationPlan plan = checkQuantizeOptions(*this);
    const bool isStatic = plan.mode == QuantizationMode::Static;
    checkQuantizable(original, plan.mode, applyOptions.dataset);
    const Model named = nameLayers(inlineAllFunctions(validateAndSortGraph(original)));
    const FloatLayerOptions floatLayers{listKeptLayerNames(named.index(), *this), minSqnr,
                                        maxFloatShare.value_or(isStatic ? defaultFloatShare : 0),
                                        maxFloatShare.value_or(1)};

    static CalibrationCache cache;
    const QByteArray key = computeCalibrationKey(original, *this, plan.scheme, applyOptions, context);
    std::unique_ptr<Quantizer> quantizer;
    if (const std::scoped_lock lock(cache.mutex); cache.key == key)
        quantizer = std::move(cache.quantizer);
    if (!quantizer) {
        plan.model = prepareForQuantization(named, plan.mode, silentContext);
        const auto create = [&] {
            return std::make_unique<Quantizer>(original, plan, applyOptions.dataset, isStatic || !applyOptions.force,
                                               context.selectProgressRange(0, 0.3));
        };
        quantizer = getValueOrThrow(catchRecoverableErrors(create).transform_error([&](Diagnostic failure) {
            failure.isOverridable = !isStatic && failure.code == DiagnosticCode::RuntimeFailure;
            failure.node = failure.value = noId; // they belong to another snapshot
            return failure;
        }));
    }
    const auto returnToCache = qScopeGuard([&] {
        const std::scoped_lock lock(cache.mutex);
        std::tie(cache.key, cache.model, cache.quantizer) = std::tuple(key, original, std::move(quantizer));
    });

    const QuantizationResult result =
        getValueOrThrow(catchRecoverableErrors([&] {
                            return quantizer->quantize(floatLayers, context.selectProgressRange(0.3, 1));
                        }).transform_error([](const Diagnostic& failure) {
            return Diagnostic{failure.code, Tr::tr("The quantized model does not run. %1").arg(failure.message)};
        }));
    if (result.quantized.empty())
        throwError(DiagnosticCode::NothingToQuantize,
                   (QStringList(Tr::tr("There is no Conv, Gemm or MatMul left to quantize."))
                    << formatLayerObstacles(quantizer->plan()))
                       .join(u' '));
    if (const auto [name, sqnr] = result.findWorstValue(); sqnr < minSqnr && !applyOptions.force)
        throwOverridableError(
            DiagnosticCode::InsufficientAccuracy,
            formatMessage(Tr::tr("`%1` reaches an SQNR of %2 with %3 of %4 layers quantized, and %5 is required. Lower "
                                 "the minimum SQNR, allow a larger float share, or provide typical samples."),
                          name, formatSqnr(sqnr), result.quantized.size(), quantizer->plan().layers.size(),
                          formatSqnr(minSqnr)));
    EditResult edited = describeQuantization(original, *quantizer, result, applyOptions.dataset, silentContext);
    if (const int opset = getStandardOpset(edited.model.index()); opset != getStandardOpset(original.index()))
        edited.notes << formatMessage(Tr::tr("Converted opset %1 to %2."), getStandardOpset(original.index()), opset);
    return edited;
}

EditDescriptor describeQuantize()
{
    return makeDescriptor<Quantize>({
        .summary = "Quantize to int8 or int4, and report the accuracy, size and latency",
        .example = "model.onnx -o small.onnx --samples images/",
        .check = EditCheck::NewErrorsAfterRun,
        .parameters =
            {{.key = "type",
              .option = "TYPE",
              .help = "By default int8, which needs samples",
              .choices = quantizationTypeNames},
             {"min_sqnr", "--min-sqnr", "Reject a result with an output below this SQNR; by default 10", {}, "DB"},
             {"max_float_share",
              "--max-float-share",
              "The largest share of the MACs to keep in float; 0 skips the search",
              {},
              "X"},
             {"keep", "--keep", "Keep this layer in float; NAME may contain *"},
             {"keep_ops", "--keep-op", "Keep the layers of this operator in float"},
             {"block_size",
              "--block-size",
              "For int4, the number of weights that share a scale; by default 32",
              {},
              "N"},
             makeTargetParameter("The name or JSON file of the target to place the Q/DQ nodes for")},
        .lowersPrecision = true,
    });
}

} // namespace lapidary
