// Decodes the output layouts of common detectors.

#include "model/runtime/predictions/prediction.h"

namespace lapidary {
namespace {

/// A matrix with a row for each anchor, whichever axis the output has them on.
struct AnchorTable {
    const OutputArray& output;
    bool isTransposed = false;

    std::int64_t countAnchors() const { return output.dims[isTransposed ? 1 : 0]; }
    std::int64_t countFields() const { return output.dims[isTransposed ? 0 : 1]; }
    double get(std::int64_t anchor, std::int64_t field) const
    {
        return output.values[isTransposed ? field * countAnchors() + anchor : anchor * countFields() + field];
    }
    bool holdsForField(std::int64_t field, const std::function<bool(double)>& predicate) const
    {
        return std::ranges::all_of(std::views::iota(0, countAnchors()),
                                   [&](std::int64_t anchor) { return predicate(get(anchor, field)); });
    }
};

bool isProbability(double value)
{
    return value >= 0 && value <= 1;
}

/// Fields 0 to 3 are either two corners or a centre and an extent, in pixels or in fractions of the input.
std::function<QRectF(std::int64_t)> makeBoxReader(const AnchorTable& table, QSize inputSize, bool mayBeCorners)
{
    const bool hasCorners =
        mayBeCorners && std::ranges::all_of(std::views::iota(0, table.countAnchors()), [&](std::int64_t anchor) {
            return table.get(anchor, 2) >= table.get(anchor, 0) && table.get(anchor, 3) >= table.get(anchor, 1);
        });
    const bool isRelative = table.holdsForField(0, [](double x) { return x <= 1.5; }) &&
                            table.holdsForField(2, [](double x) { return x <= 1.5; });
    return [=, scale = isRelative ? QSizeF(inputSize) : QSizeF(1, 1)](std::int64_t anchor) {
        const QPointF first(table.get(anchor, 0) * scale.width(), table.get(anchor, 1) * scale.height());
        const QPointF second(table.get(anchor, 2) * scale.width(), table.get(anchor, 3) * scale.height());
        return hasCorners ? QRectF(first, second) : QRectF(first - second / 2, first + second / 2);
    };
}

void suppressOverlaps(std::vector<Detection>& detections, double scoreThreshold)
{
    constexpr double maxOverlap = 0.45;
    constexpr size_t maxDetectionCount = 100;
    std::erase_if(detections, [&](const Detection& detection) { return !(detection.best.score >= scoreThreshold); });
    std::ranges::stable_sort(detections, std::greater(),
                             [](const Detection& detection) { return detection.best.score; });
    const auto getArea = [](const QRectF& box) { return box.width() * box.height(); };
    std::vector<Detection> kept;
    for (const Detection& detection : detections) {
        if (kept.size() < maxDetectionCount && std::ranges::none_of(kept, [&](const Detection& other) {
                const double common = getArea(detection.box & other.box);
                return other.best.classIndex == detection.best.classIndex &&
                       common > maxOverlap * (getArea(detection.box) + getArea(other.box) - common);
            }))
            kept.push_back(detection);
    }
    detections = kept;
}

/// Each detection's last fields are the coefficients of the prototype masks.
Mask decodeInstanceMasks(const AnchorTable& table, const OutputArray& prototypes, std::span<const Detection> detections,
                         QSize inputSize)
{
    const auto [count, height, width] = std::tuple(prototypes.dims[0], prototypes.dims[1], prototypes.dims[2]);
    Mask mask{{static_cast<int>(width), static_cast<int>(height)}, std::vector<std::int64_t>(height * width, -1)};
    for (const auto& [pixel, classIndex] : std::views::enumerate(mask.classIndices)) {
        const auto [row, column] = std::div(pixel, width);
        const QPointF point((static_cast<double>(column) + 0.5) * inputSize.width() / static_cast<double>(width),
                            (static_cast<double>(row) + 0.5) * inputSize.height() / static_cast<double>(height));
        for (const Detection& detection : detections) {
            double logit = 0;
            for (std::int64_t k = 0; k < count && classIndex < 0 && detection.box.contains(point); ++k)
                logit += table.get(detection.anchor, table.countFields() - count + k) *
                         prototypes.values[k * height * width + pixel];
            classIndex = logit > 0 ? detection.best.classIndex : classIndex;
        }
    }
    return mask;
}

/// One output has each anchor's box and then its scores: YOLO with or without objectness, or with a class index.
bool decodeCombinedOutput(std::span<const OutputArray> outputs, QSize inputSize, double scoreThreshold,
                          Prediction& prediction)
{
    const OutputArray& output = outputs.front();
    if (output.dims.size() != 2 || output.values.empty())
        return false;
    const auto isBoxTable = [](const AnchorTable& table) {
        return table.countFields() > 4 && table.holdsForField(4, isProbability) &&
               !table.holdsForField(2, [](double x) { return x < 0; });
    };
    const bool isWide = output.dims[0] < output.dims[1];
    const AnchorTable table{output, isBoxTable({output, isWide}) ? isWide : !isWide};
    if (!isBoxTable(table))
        return false;
    const OutputArray* prototypes =
        outputs.size() == 2 && outputs[1].dims.size() == 3 && outputs[1].dims[0] + 4 < table.countFields() ? &outputs[1]
                                                                                                           : nullptr;
    const std::int64_t fieldCount = table.countFields() - (prototypes ? prototypes->dims[0] : 0);
    const bool hasClassIndex =
        fieldCount > 5 && !table.isTransposed && table.holdsForField(5, [](double x) { return x == std::floor(x); });
    std::int64_t scoreEnd = 5;
    while (!hasClassIndex && scoreEnd < fieldCount && table.holdsForField(scoreEnd, isProbability))
        ++scoreEnd;
    const bool hasObjectness = !table.isTransposed && scoreEnd > 5;
    const auto readBox = makeBoxReader(table, inputSize, hasClassIndex);
    for (std::int64_t anchor = 0; anchor < table.countAnchors(); ++anchor) {
        ClassScore best{hasClassIndex ? static_cast<std::int64_t>(table.get(anchor, 5)) : 0, -1};
        for (std::int64_t first = hasObjectness ? 5 : 4, field = first; field < scoreEnd; ++field) {
            if (const double score = table.get(anchor, field) * (hasObjectness ? table.get(anchor, 4) : 1);
                score > best.score)
                best = {hasClassIndex ? best.classIndex : field - first, score};
        }
        prediction.detections.emplace_back(readBox(anchor), best, anchor);
    }
    suppressOverlaps(prediction.detections, scoreThreshold);
    if (prototypes)
        prediction.mask = decodeInstanceMasks(table, *prototypes, prediction.detections, inputSize);
    return true;
}

/// The boxes have an output of their own, beside scores and class indices, or beside the scores of every class.
bool decodeSeparateOutputs(std::span<const OutputArray> outputs, QSize inputSize, double scoreThreshold,
                           Prediction& prediction)
{
    const auto boxes = std::ranges::find_if(
        outputs, [](const OutputArray& output) { return output.dims.size() == 2 && output.dims[1] == 4; });
    const auto findColumn = [&](const auto& predicate) {
        const auto found = std::ranges::find_if(outputs, [&](const OutputArray& output) {
            return &output != &*boxes && output.dims.size() <= 2 && output.dims.front() == boxes->dims.front() &&
                   predicate(output);
        });
        return found == outputs.end() ? nullptr : &*found;
    };
    const auto isClassList = [](const OutputArray& output) {
        return output.isInteger || output.name.contains(QRegularExpression("label|classes"));
    };
    const OutputArray* scores =
        boxes == outputs.end() ? nullptr : findColumn([&](const OutputArray& output) { return !isClassList(output); });
    if (!scores)
        return false;
    const OutputArray* classes = findColumn(isClassList);
    const auto readBox = makeBoxReader({*boxes}, inputSize, true);
    const std::int64_t classCount = scores->dims.size() == 2 ? scores->dims[1] : 1;
    const bool hasLogits = !std::ranges::all_of(scores->values, isProbability);
    const auto getRow = [&](std::int64_t anchor) {
        return std::span(scores->values).subspan(anchor * classCount, classCount);
    };
    // With a softmax, the last class is "no object", which most queries have. Otherwise each class has a sigmoid.
    const bool hasNoObjectClass =
        hasLogits && classCount > 1 &&
        2 * std::ranges::count_if(std::views::iota(0, boxes->dims[0]), [&](std::int64_t anchor) {
            return std::ranges::max(getRow(anchor)) == getRow(anchor).back();
        }) > boxes->dims[0];
    for (std::int64_t anchor = 0; anchor < boxes->dims[0] && classCount > 0; ++anchor) {
        std::vector<double> row =
            hasNoObjectClass ? toProbabilities(getRow(anchor)) : mapToVector(getRow(anchor), [&](double score) {
                return hasLogits ? 1 / (1 + std::exp(-score)) : score;
            });
        const auto best = std::max_element(row.begin(), row.end() - (hasNoObjectClass ? 1 : 0));
        prediction.detections.emplace_back(
            readBox(anchor),
            ClassScore{classes ? static_cast<std::int64_t>(classes->values[anchor]) : best - row.begin(), *best},
            anchor);
    }
    suppressOverlaps(prediction.detections, scoreThreshold);
    return true;
}

} // namespace

bool decodeDetections(std::span<const OutputArray> outputs, QSize inputSize, double scoreThreshold,
                      Prediction& prediction)
{
    // A map of probabilities could pass for a table of boxes.
    const auto isMap = [&](const OutputArray& output) {
        return output.dims == Dims{inputSize.height(), inputSize.width()};
    };
    return !outputs.empty() && !isMap(outputs.front()) &&
           (decodeSeparateOutputs(outputs, inputSize, scoreThreshold, prediction) ||
            decodeCombinedOutput(outputs, inputSize, scoreThreshold, prediction));
}

} // namespace lapidary
