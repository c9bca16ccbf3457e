#include "model/runtime/predictions/prediction.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

std::vector<OutputArray> readOutputArrays(const RunResult& run)
{
    constexpr std::int64_t maxElementCount = 1 << 25;
    std::vector<OutputArray> outputs;
    for (const auto& [name, value] : run.values) {
        const Tensor& tensor = value.tensor;
        if (!value.isTensor() || tensor.strings || tensor.dims.empty() || tensor.count() > maxElementCount)
            continue;
        OutputArray& output = outputs.emplace_back(toQt(name), tensor.dims);
        if (output.dims.size() > 2 || (output.dims.size() == 2 && output.dims.front() == 1 && output.dims.back() != 4))
            output.dims.erase(output.dims.begin());
        output.values = readReals(tensor, 0, std::min(tensor.count(), countElements(output.dims).value_or(0)));
        output.isInteger = getElementInfo(tensor.type).kind != ElementInfo::Kind::Float;
    }
    return outputs;
}

ClassScore findBestClass(std::span<const double> scores)
{
    const auto best = std::ranges::max_element(scores);
    return {best - scores.begin(), *best};
}

/// Accepts C×H×W or H×W×C scores, a map of probabilities or logits, and a map of class indices.
std::optional<Mask> decodeMask(const OutputArray& output, QSize inputSize, double threshold)
{
    const Dims dims = output.dims.size() == 2 ? Dims{1, output.dims[0], output.dims[1]} : output.dims;
    const auto coversInput = [&](std::int64_t height, std::int64_t width) {
        return std::min(height, width) >= 4 && std::abs(height * inputSize.width() - width * inputSize.height()) <=
                                                   std::max(inputSize.width(), inputSize.height());
    };
    const bool hasChannelsFirst = dims.size() == 3 && coversInput(dims[1], dims[2]);
    if (!hasChannelsFirst && !(dims.size() == 3 && coversInput(dims[0], dims[1])))
        return std::nullopt;
    const std::int64_t channelCount = dims[hasChannelsFirst ? 0 : 2];
    Mask mask{{static_cast<int>(dims[hasChannelsFirst ? 2 : 1]), static_cast<int>(dims[hasChannelsFirst ? 1 : 0])}};
    const std::int64_t pixelCount = std::int64_t{mask.size.width()} * mask.size.height();
    const bool isLogit = !output.values.empty() && std::ranges::min(output.values) < 0;
    std::vector<double> scores(channelCount);
    for (std::int64_t pixel = 0; pixel < pixelCount && channelCount > 0; ++pixel) {
        for (const auto& [channel, score] : std::views::enumerate(scores))
            score = output.values[hasChannelsFirst ? channel * pixelCount + pixel : pixel * channelCount + channel];
        if (channelCount == 1 && !output.isInteger) {
            mask.classIndices.push_back((isLogit ? 1 / (1 + std::exp(-scores[0])) : scores[0]) >= threshold ? 0 : -1);
            continue;
        }
        const auto classIndex =
            channelCount == 1 ? static_cast<std::int64_t>(scores[0]) : findBestClass(scores).classIndex;
        mask.classIndices.push_back(classIndex > 0 ? classIndex : -1); // by convention, class 0 is the background
    }
    return mask;
}

/// A recognizer has a distribution over characters at each step.
bool decodeSequence(const OutputArray& output, Prediction& prediction)
{
    const auto steps =
        output.values | std::views::chunk(output.dims.size() == 2 ? std::max<std::int64_t>(output.dims[1], 1) : 1);
    const auto isDistribution = [](const auto& step) {
        return std::abs(std::ranges::fold_left(step, 0.0, std::plus()) - 1) < 0.05 && std::ranges::min(step) >= 0;
    };
    if (output.dims.size() != 2 || output.dims[0] < 2 || !std::ranges::all_of(steps, isDistribution))
        return false;
    auto& [classes, classCount] = prediction.sequence.emplace(std::vector<ClassScore>(), output.dims[1]);
    std::int64_t previous = 0;
    for (const ClassScore& best : steps | std::views::transform([](const auto& step) { return findBestClass(step); })) {
        if (std::exchange(previous, best.classIndex) != best.classIndex && best.classIndex != 0)
            classes.push_back(best);
    }
    return true;
}

std::vector<ClassScore> findTopClasses(const OutputArray& output)
{
    constexpr size_t topCount = 5;
    std::vector<ClassScore> classes;
    for (const auto& [classIndex, score] : std::views::enumerate(toProbabilities(output.values)))
        classes.emplace_back(classIndex, std::isnan(score) ? 0 : score);
    std::ranges::stable_sort(classes, std::greater(), &ClassScore::score);
    classes.resize(std::min(classes.size(), topCount));
    return classes;
}

} // namespace

std::vector<double> toProbabilities(std::span<const double> scores)
{
    std::vector<double> probabilities(std::from_range, scores);
    const auto [low, high] = std::ranges::minmax(scores);
    if (low >= 0 && high <= 1)
        return probabilities;
    double sum = 0;
    for (double& probability : probabilities)
        sum += probability = std::exp(probability - high);
    for (double& probability : probabilities)
        probability /= sum;
    return probabilities;
}

Prediction interpretOutputs(const RunResult& run, QSize inputSize, double scoreThreshold)
{
    const std::vector<OutputArray> outputs = readOutputArrays(run);
    Prediction prediction;
    if (outputs.size() == 1 && decodeSequence(outputs.front(), prediction))
        return prediction;
    prediction.hasDetector = decodeDetections(outputs, inputSize, scoreThreshold, prediction);
    for (const OutputArray& output : prediction.hasDetector ? std::span<const OutputArray>() : outputs) {
        const bool isVector = output.values.size() > 1 && std::ranges::contains(output.dims, std::ssize(output.values));
        if (isVector && !output.isInteger && prediction.classes.empty())
            prediction.classes = findTopClasses(output);
        else if (!isVector && !prediction.mask)
            prediction.mask = decodeMask(output, inputSize, scoreThreshold);
    }
    return prediction;
}

} // namespace lapidary
