#include "model/passes/quantization/sample_runner.h"

#include "model/base/text.h"
#include "model/io/tensor/tensor_format.h"
#include "model/runtime/benchmark.h"
#include "model/runtime/random_operators.h"
#include "model/tensor/quantization/kernels.h"

namespace lapidary {
namespace {

constexpr std::uint64_t maxUnpartitionedBytes = 128 << 20;

bool isFiniteTensor(const Tensor& tensor)
{
    if (getElementInfo(tensor.type).kind != ElementInfo::Kind::Float)
        return true;
    std::vector<float> values(tensor.count());
    readFloats(tensor, 0, values);
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

} // namespace

SampleRunner::SampleRunner(const Model& model, const DatasetOptions& options)
    : m_model(model), m_dataset(options, {model}), m_isPartitioned(estimateFileSize(model) > maxUnpartitionedBytes)
{
    const auto isFloatInput = [&](ValueId id) {
        return getElementInfo(getDeclaredType(model.index(), id).element).kind == ElementInfo::Kind::Float;
    };
    if (isImageFile(m_dataset.getSampleName(0)) &&
        std::ranges::all_of(model.index().getRequiredInputs(), isFloatInput) &&
        std::ranges::all_of(options.images, &Normalization::isEmpty, &ImageInputOptions::normalization))
        notices << Tr::tr("The images were passed as values from 0 to 255. If the model expects normalized ones, set "
                          "the mean and the deviation, and quantize again.");
}

std::vector<size_t> SampleRunner::selectSamples(size_t maxCount) const
{
    const size_t count = std::min(maxCount, getSampleCount());
    return mapToVector(std::views::iota(0UZ, count),
                       [&](size_t position) { return position * getSampleCount() / count; });
}

Inputs SampleRunner::readInputs(size_t sample)
{
    InputSpecification specification = m_dataset.readSample(sample, notices);
    notices.removeDuplicates();
    if (m_attempt)
        m_attempt(specification);
    for (const auto& [name, value] : specification.given) {
        if (value.isTensor() && !isFiniteTensor(value.tensor))
            throwError(DiagnosticCode::NanFound,
                       Tr::tr("The sample `%1` has NaN or infinity in the input `%2`. Remove or correct it."),
                       m_dataset.getSampleName(sample).isEmpty() ? toQt(name) : m_dataset.getSampleName(sample), name);
    }
    return prepareInputs(m_model, specification);
}

void SampleRunner::findValidInputs(const std::function<void()>& work, const Context& context)
{
    std::optional<Diagnostic> failure;
    for (const InputAttempt& attempt : listInputAttempts(m_model, m_dataset.readSample(0, notices), true, context)) {
        m_attempt = attempt;
        const Result<void> result = catchRecoverableErrors(work);
        if (result)
            return;
        failure = attempt && failure ? failure : result.error();
    }
    throwError(failure.value());
}

void SampleRunner::run(const Model& model, RunOptions options, size_t count, const InputReader& read,
                       const Visitor& visit, const Context& context) const
{
    options.isPartitioned = m_isPartitioned;
    const Executor executor(makeDeterministic(model, RandomMode::Mean), std::move(options));
    // A partitioned run holds the activations between two partitions for every input set.
    const size_t maxSetCount = m_isPartitioned ? 8 : 64;
    constexpr std::uint64_t maxInputBytes = 32 << 20;
    for (size_t first = 0; first < count;) {
        std::vector<Inputs> inputSets;
        for (std::uint64_t bytes = 0;
             first + inputSets.size() < count && inputSets.size() < maxSetCount && bytes < maxInputBytes;) {
            context.throwIfCancelled();
            bytes += countInputBytes(inputSets.emplace_back(read(first + inputSets.size())));
        }
        const auto toFraction = [&](size_t position) {
            return static_cast<double>(position) / static_cast<double>(count);
        };
        for (const RunResult& result : executor.run(
                 inputSets, context.selectProgressRange(toFraction(first), toFraction(first + inputSets.size()))))
            visit(first++, result);
    }
}

} // namespace lapidary
