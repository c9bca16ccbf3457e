#include "model/runtime/inputs.h"

#include "model/base/text.h"
#include "model/ir/constant.h"

#include <random>

namespace lapidary {
namespace {

/// The constraints that a value's consumers impose on it.
struct InputConstraints {
    std::optional<std::int64_t> tableRows;
    const onnx::AttributeProto* keys = nullptr; ///< The categories that an encoder maps.
    bool isMask = false;
    bool isPositive = false;
};

std::optional<std::int64_t> findTableRowCount(const Index& index, const Node& node, size_t slot, std::int64_t axis)
{
    if (slot >= node.inputs.size() || node.inputs[slot] == noId)
        return std::nullopt;
    const ValueId weight = findSourceConstant(index, node.inputs[slot]);
    const Shape shape = getDeclaredType(index, weight == noId ? node.inputs[slot] : weight).shape.value_or(Shape());
    axis += axis < 0 ? std::ssize(shape) : 0;
    return axis >= 0 && axis < std::ssize(shape) ? shape[axis].size.value_or(1) : 1;
}

InputConstraints inferInputConstraints(const Index& index, ValueId input)
{
    constexpr std::array forwardingOperators{"Cast",    "Reshape", "Unsqueeze", "Squeeze", "Identity",
                                             "Flatten", "Slice",   "Transpose", "Expand",  "Concat"};
    constexpr std::array positiveDomainOperators{"Sqrt", "Log", "Pow", "Reciprocal", "Acos", "Asin", "Atanh"};
    InputConstraints constraints{.isMask = toQt(index.value(input).name).contains("mask", Qt::CaseInsensitive)};
    const bool isString = getDeclaredType(index, input).element == onnx::TensorProto::STRING;
    std::vector<ValueId> pending{input};
    for (std::set<ValueId> seen; !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (id == noId || !seen.insert(id).second)
            continue;
        for (const auto& [consumer, slot] : index.value(id).uses) {
            const Node& node = index.node(consumer);
            const std::string& op = node.proto->op_type();
            const onnx::AttributeProto* axis = findAttribute(*node.proto, "axis");
            std::optional<std::int64_t> rows;
            if (node.callee != noId && slot < std::ssize(index.scope(node.callee).inputs))
                pending.push_back(index.scope(node.callee).inputs[slot]);
            else if (std::ranges::contains(forwardingOperators, op) && (slot == 0 || op == "Concat"))
                pending.append_range(node.outputs);
            else if ((op.starts_with("Gather") || op.starts_with("Scatter")) && slot == 1)
                rows = findTableRowCount(index, node, 0, axis ? axis->i() : 0);
            else if (op == "EmbedLayerNormalization" && slot < 2)
                rows = findTableRowCount(index, node, slot == 0 ? 2 : 4, 0);
            else if (op == "RoiAlign" && slot == 2)
                rows = findTableRowCount(index, node, 0, 0);
            else if ((op == "NegativeLogLikelihoodLoss" || op == "SoftmaxCrossEntropyLoss") && slot == 1)
                rows = findTableRowCount(index, node, 0, 1);
            for (const onnx::AttributeProto& attribute : node.proto->attribute()) {
                if (node.proto->domain() == "ai.onnx.ml" &&
                    (attribute.name().starts_with("keys_") || attribute.name().starts_with("cats_") ||
                     attribute.name() == "classes_strings") &&
                    (isString ? attribute.strings_size() : attribute.ints_size() + attribute.floats_size()) > 0)
                    constraints.keys = &attribute;
            }
            if (rows)
                constraints.tableRows = std::min(*rows, constraints.tableRows.value_or(*rows));
            constraints.isPositive |= slot == 0 && std::ranges::contains(positiveDomainOperators, op);
        }
    }
    return constraints;
}

std::function<double(std::int64_t)> createRandomGenerator(const Index& index, ValueId id, const ElementInfo& info,
                                                          const Dims& dims, const InputConstraints& constraints,
                                                          ElementRange range, std::mt19937& random)
{
    const auto createUniformGenerator = [&random](std::int64_t low, std::int64_t high) {
        return [&random, distribution = std::uniform_int_distribution(low, std::max(low, high))](std::int64_t) mutable {
            return static_cast<double>(distribution(random));
        };
    };
    const std::int64_t length = dims.empty() ? 1 : dims.back();
    const std::int64_t rows = dims.size() < 2 ? 1 : dims.front();
    const std::int64_t perRow = countElements(dims).value_or(0) / std::max<std::int64_t>(rows, 1);
    const std::int64_t maxValue =
        (std::int64_t{1} << std::min(info.bits - (info.kind == ElementInfo::Kind::Signed ? 1 : 0), 40)) - 1;

    if (constraints.isMask) // padded at the end, each sample more than the one before
        return
            [=](std::int64_t i) { return i % length < std::max<std::int64_t>(1, length * (rows - i / perRow) / rows); };
    if (info.kind == ElementInfo::Kind::Bool) // consecutive samples differ in their first element
        return [=, &random](std::int64_t i) { return i % perRow == 0 ? i / perRow % 2 == 0 : random() % 2 == 0; };
    if (const onnx::AttributeProto* keys = constraints.keys)
        return [=](std::int64_t i) {
            const auto key = static_cast<int>((i / perRow + i % perRow) % (keys->ints_size() + keys->floats_size()));
            return keys->ints().empty() ? keys->floats(key) : static_cast<double>(keys->ints(key));
        };
    if (info.isInteger() && range != ElementRange::Default)
        return [=](std::int64_t) { return range == ElementRange::Positive; };
    if (constexpr std::int64_t maxExactFloat16 = 2048; !info.isInteger() && constraints.tableRows)
        return createUniformGenerator(0, std::min(*constraints.tableRows - 1, maxExactFloat16));
    if (!info.isInteger()) {
        if (constraints.isPositive || range == ElementRange::Positive || info.bits <= 8)
            return [&random, distribution = std::uniform_real_distribution(0.05, 0.95)](std::int64_t) mutable {
                return distribution(random);
            };
        return
            [&random, distribution = std::normal_distribution()](std::int64_t) mutable { return distribution(random); };
    }
    if (toQt(index.value(id).name).contains("position", Qt::CaseInsensitive))
        return [=](std::int64_t i) {
            return static_cast<double>(i % length % std::max<std::int64_t>(1, constraints.tableRows.value_or(length)));
        };
    if (constraints.tableRows)
        return createUniformGenerator(0, std::min(*constraints.tableRows - 1, maxValue));
    return info.bits <= 8 ? createUniformGenerator(0, maxValue) : createUniformGenerator(1, 3);
}

} // namespace

RuntimeValue generateRandomInput(const Index& index, ValueId id, const ValueType& type, unsigned seed,
                                 ElementRange range)
{
    const std::string name(index.value(id).name);
    if ((type.kind == TypeKind::Sequence || type.kind == TypeKind::Optional) && !type.contained.empty()) {
        RuntimeValue container{type.kind == TypeKind::Sequence ? RuntimeValue::Kind::Sequence
                                                               : RuntimeValue::Kind::Optional};
        for (unsigned item = 0; item < (type.kind == TypeKind::Sequence ? 2U : 1U); ++item)
            container.items.push_back(generateRandomInput(index, id, type.contained.front(), seed + item, range));
        return container;
    }
    const ElementInfo& info = getElementInfo(type.element);
    if (type.kind != TypeKind::Tensor || info.kind == ElementInfo::Kind::Unknown)
        throwError(DiagnosticCode::InvalidInput,
                   Tr::tr("Cannot generate random data of type %1 for `%2`. Provide a file."), formatType(type), name);
    const Dims dims = getStaticDims(type.shape).value();
    constexpr std::int64_t maxRandomElements = std::int64_t{1} << 30;
    if (countElements(dims).value_or(maxRandomElements + 1) > maxRandomElements)
        throwError(
            DiagnosticCode::LimitExceeded,
            Tr::tr("Cannot generate random data of shape %1 for `%2`: the limit is %3 elements. Choose smaller sizes."),
            formatShape(type.shape), name, formatCount(maxRandomElements));

    const InputConstraints constraints = inferInputConstraints(index, id);
    std::mt19937 random(seed);
    std::vector<double> values(*countElements(dims));
    if (info.kind == ElementInfo::Kind::String) {
        QStringList words(std::ssize(values));
        for (const auto& [position, word] : std::views::enumerate(words))
            word = constraints.keys ? toQt(constraints.keys->strings(position % constraints.keys->strings_size()))
                                    : QString(QChar(u'a' + static_cast<int>(random() % 26)));
        return RuntimeValue::fromTensor(makeTensorFromTexts(type.element, dims, words));
    }
    std::ranges::transform(std::views::iota(std::int64_t{0}, std::ssize(values)), values.begin(),
                           createRandomGenerator(index, id, info, dims, constraints, range, random));
    Tensor tensor = makeTensorFromReals(type.element, dims, values);
    tensor.name = name;
    return RuntimeValue::fromTensor(tensor);
}

} // namespace lapidary
