#include "model/backend/reshape/constants/operand_builder.h"

#include "model/backend/rules/rules.h"
#include "model/ir/graph/builder.h"

namespace lapidary {
namespace {

using onnx::TensorProto;

bool isFoldable(const std::optional<Dims>& dims)
{
    return dims && countElements(*dims).value_or(allElements) <= OperandBuilder::maxConstantElements;
}

BuiltTensor gatherConstant(const BuiltTensor& constant, int axis, const Dims& indices)
{
    Dims dims = constant.dims;
    const std::int64_t stride = computeStrides(dims)[axis];
    const std::int64_t blockSize = stride * std::exchange(dims[axis], std::ssize(indices));
    std::vector<double> values;
    for (std::int64_t block = 0; block < std::ssize(*constant.values); block += blockSize) {
        for (const std::int64_t index : indices)
            values.append_range(std::span(*constant.values).subspan(block + index * stride, stride));
    }
    return makeConstant(constant.type, std::move(dims), std::move(values));
}

/// The offset in a tensor with `dims` of each element of its broadcast to `broadcastDims`.
Dims computeBroadcastOffsets(Dims dims, const Dims& broadcastDims)
{
    dims.insert(dims.begin(), broadcastDims.size() - dims.size(), 1);
    Dims strides = computeStrides(dims);
    for (const auto& [stride, size] : std::views::zip(strides, dims))
        stride = size == 1 ? 0 : stride;
    return computeStridedOffsets(broadcastDims, strides);
}

} // namespace

BuiltTensor makeConstant(ElementType type, Dims dims, std::vector<double> values)
{
    return {type, std::move(dims), std::make_shared<const std::vector<double>>(std::move(values))};
}

BuiltTensor sliceConstant(const BuiltTensor& constant, int axis, std::int64_t first, std::int64_t count)
{
    return gatherConstant(constant, axis, {std::from_range, std::views::iota(first, first + count)});
}

OperandBuilder::OperandBuilder(const Index& index, std::function<Expr(const Expr&)> resolveSize)
    : m_index(index), m_resolveSize(std::move(resolveSize))
{
    for (const Value& value : index.values()) {
        if (value.name.contains("_refit_"))
            m_usedNames.emplace(value.name);
    }
}

void OperandBuilder::setConsumer(NodeId consumer, const std::vector<Sizes>& inputDims)
{
    m_consumer = consumer;
    m_inputDims = mapToVector(inputDims, [this](const Sizes& dims) { return resolve(dims); });
    m_nameCounter = 0;
}

std::string OperandBuilder::emitValue(const BuiltTensor& tensor)
{
    return tensor.values
               ? addTensorNode("Constant", toProto(makeTensorFromReals(tensor.type, tensor.dims, *tensor.values)))
               : tensor.name;
}

BuiltTensor OperandBuilder::makeSize(const Expr& unresolved, ElementType type)
{
    const Expr size = resolve(unresolved);
    if (size.number())
        return makeConstant(type, {1}, {static_cast<double>(size.constant())});
    if (type != TensorProto::INT64)
        return cast(makeSize(size), type);
    if (const auto source = findAxisWithSize(size))
        return gather(addNode("Shape", {{.name = source->first}}, type), makeSize(source->second), 0);
    if (const Atom* atom = size.atom()) {
        if (atom->kind == Atom::Kind::Symbol || atom->kind == Atom::Kind::Unknown)
            throwError(DiagnosticCode::HardcodedDimension,
                       Tr::tr("it would require a size that none of its inputs has."));
        const BuiltTensor left = makeSize(atom->left);
        const BuiltTensor right = makeSize(atom->right);
        if (atom->kind == Atom::Kind::FloorDiv)
            return combine("Div", left, right);
        // Min and Max accept integers only from opset 12.
        const BuiltTensor isLess = combine("Less", left, right);
        return atom->kind == Atom::Kind::Min ? select(isLess, left, right) : select(isLess, right, left);
    }
    BuiltTensor sum = makeSize(size.constant());
    for (const Term& term : size.terms()) {
        BuiltTensor product = makeSize(term.coefficient);
        for (const AtomPtr& factor : term.factors)
            product = combine("Mul", makeSize(Expr({Term{1, {factor}}})), product);
        sum = combine("Add", product, sum);
    }
    return sum;
}

BuiltTensor OperandBuilder::makeSizeList(const Sizes& unresolved)
{
    const Sizes sizes = resolve(unresolved);
    if (const auto numbers = toNumbers(sizes))
        return makeIntegers(*numbers);
    std::vector<BuiltTensor> parts;
    for (const auto run :
         sizes | std::views::chunk_by([](const Expr& a, const Expr& b) { return a.number() && b.number(); }))
        parts.push_back(run.front().number() ? makeIntegers(*toNumbers(run)) : makeSize(run.front()));
    return concatenate(parts, 0);
}

BuiltTensor OperandBuilder::makeReshapeTarget(const Sizes& sizes)
{
    const Node& consumer = m_index.node(m_consumer);
    const onnx::AttributeProto* allowsZero = findAttribute(*consumer.proto, "allowzero");
    const Sizes& input = m_inputDims.front();
    // A Squeeze without axes also removes a changed dimension when its size is 1.
    const NodeId producer = m_index.value(consumer.inputs[0]).producer;
    const bool canCopy =
        !(allowsZero && allowsZero->i()) &&
        (producer == noId || !isOp(*m_index.node(producer).proto, "Squeeze") ||
         m_index.node(producer).getInput(1) != noId || findAttribute(*m_index.node(producer).proto, "axes"));
    Sizes target = resolve(sizes);
    for (size_t axis = 0; axis < std::min(target.size(), input.size()) && canCopy; ++axis) {
        if (!target[axis].number() && target[axis] == input[axis])
            target[axis] = 0;
    }
    // Inference keeps more of a size that is stated than of a quotient, so -1 stands for the only dynamic size at most.
    const auto isDynamic = [](const Expr& size) { return !size.number(); };
    const auto unknown =
        std::ranges::find_if(target, [](const Expr& size) { return size.findFirstUnknown().has_value(); });
    if (unknown != target.end())
        *unknown = -1;
    else if (std::ranges::count_if(target, isDynamic) == 1)
        *std::ranges::find_if(target, isDynamic) = -1;
    return makeSizeList(target);
}

BuiltTensor OperandBuilder::makeRange(const Expr& count, int axis, size_t rank, ElementType type)
{
    Dims dims(rank, 1);
    if (const auto length = resolve(count).number(); length && isFoldable(Dims{*length})) {
        dims[axis] = *length;
        return makeConstant(type, dims, {std::from_range, listIndices(*length)});
    }
    constexpr int firstOpsetWithRange = 11;
    BuiltTensor range;
    if (m_index.opset("", m_index.node(m_consumer).scope) >= firstOpsetWithRange) {
        range = addNode("Range", {makeScalar(range.type, 0), reshape(makeSize(count), {}), makeScalar(range.type, 1)},
                        range.type);
    } else {
        const onnx::TensorProto one = toProto(makeTensorFromReals(TensorProto::FLOAT, {1}, std::array{1.0}));
        range = addNode("NonZero", {{.name = addTensorNode("ConstantOfShape", one, emitValue(makeSize(count)))}},
                        range.type);
    }
    dims[axis] = -1;
    return cast(addNode("Reshape", {range, makeIntegers(dims)}, range.type), type);
}

BuiltTensor OperandBuilder::combine(std::string_view opType, const BuiltTensor& left, const BuiltTensor& right)
{
    const double identity = opType == "Mul" || opType == "Div" ? 1 : 0;
    if (opType != "Less" && right.values && *right.values == std::vector{identity} && right.dims.size() <= 1 &&
        !left.values)
        return left;
    const ElementType type = opType == "Less" ? TensorProto::BOOL : left.type;
    const bool isInteger = getElementInfo(type).isInteger();
    const auto compute = [operation = opType.front(), isInteger](const double* operands) -> double {
        switch (operation) {
        case 'A':
            return operands[0] + operands[1];
        case 'S':
            return operands[0] - operands[1];
        case 'M':
            return operands[0] * operands[1];
        case 'D':
            return isInteger ? std::trunc(operands[0] / operands[1]) : operands[0] / operands[1];
        default:
            return operands[0] < operands[1] ? 1 : 0;
        }
    };
    const std::optional<BuiltTensor> folded = foldElementwise({left, right}, type, compute);
    return folded ? *folded : addNode(opType, {left, right}, type);
}

BuiltTensor OperandBuilder::apply(std::string_view opType, const BuiltTensor& input)
{
    const auto compute = [isSine = opType == "Sin", isCosine = opType == "Cos"](const double* x) {
        return isSine ? std::sin(*x) : isCosine ? std::cos(*x) : std::sqrt(*x);
    };
    const std::optional<BuiltTensor> folded = foldElementwise({input}, input.type, compute);
    return folded ? *folded : addNode(opType, {input}, input.type);
}

BuiltTensor OperandBuilder::select(const BuiltTensor& condition, const BuiltTensor& ifTrue, const BuiltTensor& ifFalse)
{
    const auto compute = [](const double* operands) { return operands[0] != 0 ? operands[1] : operands[2]; };
    const std::optional<BuiltTensor> folded = foldElementwise({condition, ifTrue, ifFalse}, ifTrue.type, compute);
    return folded ? *folded : addNode("Where", {condition, ifTrue, ifFalse}, ifTrue.type);
}

BuiltTensor OperandBuilder::cast(const BuiltTensor& input, ElementType type)
{
    if (input.type == type)
        return input;
    return input.values ? BuiltTensor{type, input.dims, input.values} : addNode("Cast", {input}, type, "to", type);
}

BuiltTensor OperandBuilder::gather(const BuiltTensor& input, const BuiltTensor& indices, int axis)
{
    Dims dims = input.dims;
    if (input.values && indices.values)
        dims[axis] = std::ssize(*indices.values);
    if (!input.values || !indices.values || !isFoldable(dims))
        return addNode("Gather", {input, indices}, input.type, "axis", axis);
    return gatherConstant(input, axis,
                          mapToVector(*indices.values, [](double index) { return static_cast<std::int64_t>(index); }));
}

BuiltTensor OperandBuilder::concatenate(const std::vector<BuiltTensor>& parts, int axis)
{
    const BuiltTensor& first = parts.front();
    if (parts.size() == 1)
        return first;
    if (std::ranges::any_of(parts, [](const BuiltTensor& part) { return !part.values; }))
        return addNode("Concat", parts, first.type, "axis", axis);
    Dims dims = first.dims;
    for (const BuiltTensor& part : parts | std::views::drop(1))
        dims[axis] += part.dims[axis];
    const std::int64_t blockCount = countElements(std::span(dims).first(axis)).value();
    std::vector<double> values;
    for (std::int64_t block = 0; block < blockCount; ++block) {
        for (const BuiltTensor& part : parts) {
            const size_t blockSize = part.values->size() / blockCount;
            values.append_range(std::span(*part.values).subspan(block * blockSize, blockSize));
        }
    }
    return makeConstant(first.type, std::move(dims), std::move(values));
}

BuiltTensor OperandBuilder::reshape(const BuiltTensor& input, const Sizes& sizes)
{
    if (const auto dims = toNumbers(resolve(sizes)); dims && input.values)
        return {input.type, *dims, input.values};
    return addNode("Reshape", {input, makeSizeList(sizes)}, input.type);
}

BuiltTensor OperandBuilder::transpose(const BuiltTensor& input, const Dims& permutation)
{
    onnx::NodeProto node;
    node.set_op_type("Transpose");
    node.add_input(emitValue(input));
    setInts(node, "perm", permutation);
    return {.type = input.type, .name = addUniqueNode(std::move(node))};
}

BuiltTensor OperandBuilder::expand(const BuiltTensor& input, const Sizes& sizes)
{
    const std::optional<Dims> dims = toNumbers(resolve(sizes));
    if (!input.values || !isFoldable(dims))
        return addNode("Expand", {input, makeSizeList(sizes)}, input.type);
    return makeConstant(input.type, *dims,
                        mapToVector(computeBroadcastOffsets(input.dims, *dims),
                                    [&](std::int64_t offset) { return (*input.values)[offset]; }));
}

std::optional<BuiltTensor> OperandBuilder::foldElementwise(const std::vector<BuiltTensor>& inputs, ElementType type,
                                                           const std::function<double(const double*)>& compute)
{
    Dims dims;
    for (const BuiltTensor& input : inputs) {
        if (!input.values)
            return std::nullopt;
        dims.insert(dims.begin(), input.dims.size() - std::min(input.dims.size(), dims.size()), 1);
        for (const auto& [size, inputSize] :
             std::views::zip(dims | std::views::reverse, input.dims | std::views::reverse))
            size = size == 1 ? inputSize : size;
    }
    if (!isFoldable(dims))
        return std::nullopt;
    const auto offsets =
        mapToVector(inputs, [&](const BuiltTensor& input) { return computeBroadcastOffsets(input.dims, dims); });
    std::vector<double> values(offsets.front().size());
    std::array<double, 3> operands{};
    for (size_t element = 0; element < values.size(); ++element) {
        for (size_t slot = 0; slot < inputs.size(); ++slot)
            operands[slot] = (*inputs[slot].values)[offsets[slot][element]];
        values[element] = compute(operands.data());
    }
    return makeConstant(type, std::move(dims), std::move(values));
}

/// Not a folded constant, because a double cannot represent a slice's "to the end".
BuiltTensor OperandBuilder::makeIntegers(const Dims& numbers)
{
    return {.name = addTensorNode("Constant",
                                  toProto(makeTensorFromIntegers(TensorProto::INT64, {std::ssize(numbers)}, numbers)))};
}

/// Returns the name of a value that is visible to the consumer, and the axis on which it has the size `size`.
std::optional<std::pair<std::string, std::int64_t>> OperandBuilder::findAxisWithSize(const Expr& size) const
{
    const Node& consumer = m_index.node(m_consumer);
    for (const ValueId input :
         m_index.getRootScope(consumer.scope) == mainScope ? m_index.getRequiredInputs() : std::vector<ValueId>()) {
        const Shape shape = getDeclaredType(m_index, input).shape.value_or(Shape());
        if (const auto found = std::ranges::find(shape, size.text(), &Dim::symbol); found != shape.end())
            return {{std::string(m_index.value(input).name), found - shape.begin()}};
    }
    for (const auto& [input, dims] : std::views::zip(consumer.inputs, m_inputDims)) {
        if (const auto found = std::ranges::find(dims, size); found != dims.end())
            return {{std::string(m_index.value(input).name), found - dims.begin()}};
    }
    return std::nullopt;
}

BuiltTensor OperandBuilder::addNode(std::string_view opType, const std::vector<BuiltTensor>& inputs, ElementType type,
                                    const char* attribute, std::int64_t attributeValue)
{
    onnx::NodeProto node;
    node.set_op_type(opType);
    for (const BuiltTensor& input : inputs)
        node.add_input(emitValue(input));
    if (attribute)
        setInt(node, attribute, attributeValue);
    return {.type = type, .name = addUniqueNode(std::move(node))};
}

std::string OperandBuilder::addTensorNode(const char* opType, const onnx::TensorProto& tensor, const std::string& input)
{
    onnx::NodeProto node;
    node.set_op_type(opType);
    if (!input.empty())
        node.add_input(input);
    *resetAttribute(node, "value", onnx::AttributeProto::TENSOR).mutable_t() = tensor;
    return addUniqueNode(std::move(node));
}

/// The node is named after the consumer, so that it is displayed in the same group.
std::string OperandBuilder::addUniqueNode(onnx::NodeProto node)
{
    const Node& consumer = m_index.node(m_consumer);
    const auto [entry, isNew] = m_outputsBySerializedNode.try_emplace({consumer.scope, node.SerializeAsString()});
    std::string& name = entry->second;
    if (!isNew)
        return name;
    const std::string& stem = consumer.proto->name().empty() ? consumer.proto->op_type() : consumer.proto->name();
    do
        name = std::format("{}_refit_{}", stem, ++m_nameCounter);
    while (!m_usedNames.insert(name).second);
    node.set_name(name);
    node.add_output(name);
    m_nodes.push_back(std::move(node));
    return name;
}

} // namespace lapidary
