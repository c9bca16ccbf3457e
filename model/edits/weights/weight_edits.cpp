#include "model/edits/weights/weight_edits.h"

#include "model/base/text.h"
#include "model/edits/interface/port_edits.h"
#include "model/edits/nodes/attributes.h"
#include "model/io/tensor/read.h"
#include "model/ir/constant.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/passes/opset/conversion.h"
#include "model/tensor/element_codec.h"

namespace lapidary {
namespace {

ValueId findWeight(const Index& index, const std::string& reference)
{
    const ValueId id = findValue(index, reference);
    if (!findConstant(index, id))
        throwError(DiagnosticCode::UnknownName, Tr::tr("`%1` is not a weight or constant."), reference);
    return id;
}

ValueType getElementsType(const Tensor& tensor)
{
    return {TypeKind::Tensor, tensor.type, makeStaticShape(tensor.dims)};
}

/// Falls back to the type of the loaded tensor, because a Constant with scalar or list attributes declares none.
ValueType getWeightType(const Model& model, ValueId id)
{
    const onnx::TensorProto* proto = findDenseConstant(model.index(), id);
    return proto ? getTensorType(*proto) : getElementsType(readWeightTensor(model, id));
}

/// Reads a tensor for a value of type `targetType`, from `file` or else from `text`.
Tensor readElements(const QString& file, const QString& text, const ValueType& targetType, const Context& context)
{
    if (file.isEmpty() == text.isEmpty())
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Specify either a tensor file or the elements."));
    const std::optional<Dims> dims = getStaticDims(targetType.shape);
    const std::optional<TensorFormat> format = file.isEmpty() ? std::nullopt : detectInputFormat(file);
    const bool isShapeless = format && (isTable(*format) || format == TensorFormat::Raw);
    Tensor tensor = file.isEmpty() ? parseTypedTensor(text, targetType.element)
                    : isShapeless
                        ? getSingleTensor(readTensorFile(file, {targetType.element, dims}, context).runtimeValue, file)
                        : getSingleTensor(readTensorFile(file, {}, context).runtimeValue, file);
    if (tensor.type != targetType.element) {
        tensor = castTensor(tensor, targetType.element);
        // Casts are lazy, and an out-of-range element must fail now, not when the model is saved.
        constexpr size_t chunkSize = 1 << 20;
        if (tensor.bytes)
            tensor.bytes->forEachChunk(chunkSize, [&](std::string_view) { context.throwIfCancelled(); });
    }
    // Loads small files eagerly, because users overwrite the same temporary file with successive arrays.
    if (constexpr std::uint64_t maxInMemoryBytes = 16 << 20;
        !file.isEmpty() && tensor.bytes && tensor.bytes->size() <= maxInMemoryBytes)
        tensor = materializeTensor(tensor);
    const bool usesTargetShape = file.isEmpty() && dims && !text.contains(u'[') &&
                                 (countElements(*dims) == tensor.count() || tensor.count() == 1);
    return usesTargetShape ? reshapeOrBroadcast(tensor, *dims) : tensor;
}

/// A sparse weight becomes dense.
void storeWeight(Draft& draft, const Index& index, ValueId id, const Tensor& tensor)
{
    const Value& value = index.value(id);
    onnx::TensorProto* proto = nullptr;
    if (value.initializer) {
        proto =
            &*std::ranges::find(*draft.graph(value.scope)->mutable_initializer(), value.name, &onnx::TensorProto::name);
    } else if (value.producer == noId) {
        removeInitializer(draft, value);
        proto = draft.graph(value.scope)->add_initializer();
        proto->set_name(value.name);
    } else {
        onnx::NodeProto& node = draft.node(value.producer);
        if (!findDenseConstant(index, id)) {
            node.clear_attribute();
            resetAttribute(node, "value", onnx::AttributeProto::TENSOR);
        }
        proto = std::ranges::find(*node.mutable_attribute(), "value", &onnx::AttributeProto::name)->mutable_t();
    }
    draft.setTensor(*proto, tensor);
    draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId declared) {
        if (declared == id && areTypesIncompatible(convertTypeFromProto(info.type()), getElementsType(tensor)))
            storeType(getElementsType(tensor), *info.mutable_type());
    });
}

/// A small tensor may be a shape, axes or scales operand, on which the types downstream depend.
bool canAffectShapes(const Dims& dims)
{
    constexpr std::int64_t maxElements = 64;
    return countElements(dims) <= maxElements;
}

EditResult replaceWeightTensor(const Model& model, ValueId id, const Tensor& tensor, const Context& context)
{
    const Index& index = model.index();
    const Model result = model.applyMutation([&](Draft& draft) { storeWeight(draft, index, id, tensor); });
    const ValueType before = getWeightType(model, id);
    if (before == getElementsType(tensor) && !canAffectShapes(tensor.dims))
        return {result};
    EditResult edited = updateValueInfo(result, getValueNames(index, {&id, 1}), context);
    if (before != getElementsType(tensor))
        edited.notes << Tr::tr("`%1` was %2, and is now %3.")
                            .arg(index.value(id).name, formatType(before), formatType(getElementsType(tensor)));
    return edited;
}

std::int64_t computeFlatIndex(const Cell& cell, const Tensor& tensor)
{
    const auto isWithin = [](std::int64_t axisIndex, std::int64_t size) { return axisIndex >= 0 && axisIndex < size; };
    if (!std::ranges::equal(cell.at, tensor.dims, isWithin))
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is %2, which has no element [%3]."), tensor.name,
                   describe(tensor), formatShape(makeStaticShape(cell.at)).replace(u'×', u','));
    std::int64_t element = 0;
    for (const auto& [axisIndex, size] : std::views::zip(cell.at, tensor.dims))
        element = element * size + axisIndex;
    return element;
}

Tensor applyCellEdits(Tensor tensor, std::span<const Cell> cells)
{
    if (tensor.strings) {
        std::vector<std::string> strings = *tensor.strings;
        for (const Cell& cell : cells)
            strings[computeFlatIndex(cell, tensor)] = cell.value.toStdString();
        tensor.strings = std::make_shared<const std::vector<std::string>>(std::move(strings));
        return tensor;
    }
    const int bits = getElementInfo(tensor.type).bits;
    std::map<std::uint64_t, char> patches;
    for (const Cell& cell : cells) {
        const std::uint64_t firstBit = computeFlatIndex(cell, tensor) * bits;
        std::string raw = makeTensorFromTexts(tensor.type, {}, {cell.value}).bytes->readAll();
        if (bits < 8) { // sub-byte elements share a byte
            const std::uint64_t code = getElementBits(raw.data(), bits, 0);
            tensor.bytes->read(firstBit / 8, raw);
            const auto old = static_cast<std::uint8_t>(patches.try_emplace(firstBit / 8, raw[0]).first->second);
            raw[0] = static_cast<char>((old & ~(((1U << bits) - 1) << firstBit % 8)) | code << firstBit % 8);
        }
        for (const auto& [offset, byte] : std::views::enumerate(raw))
            patches[firstBit / 8 + offset] = byte;
    }
    tensor.bytes = makeComputedBytes(
        tensor.bytes->size(), [base = tensor.bytes, patches](std::uint64_t offset, std::span<char> destination) {
            base->read(offset, destination);
            for (auto patch = patches.lower_bound(offset);
                 patch != patches.end() && patch->first < offset + destination.size(); ++patch)
                destination[patch->first - offset] = patch->second;
        });
    return tensor;
}

EditResult convertDefaultsToConstants(const Model& model, const std::string& pattern, const Context& context)
{
    std::vector<std::string> names = getValueNames(model.index(), model.index().getOverridableInitializers());
    std::erase_if(names, [&](const std::string& name) { return !matchesWildcard(name, pattern); });
    if (names.empty())
        throwError(DiagnosticCode::UnknownName, Tr::tr("No input that has a default matches `%1`."), pattern);
    const std::unordered_set<std::string_view> constantNames(names.begin(), names.end());
    const Model result = upgradeIrVersion(model, minIrVersionForNonInputInitializers).applyMutation([&](Draft& draft) {
        eraseIf(*draft.graph()->mutable_input(),
                [&](const onnx::ValueInfoProto& info) { return constantNames.contains(info.name()); });
    });
    return updateValueInfo(result, names, context);
}

EditParameter makeFileParameter()
{
    return {.key = "file",
            .option = "FILE",
            .help = "A tensor in any format that convert reads",
            .fileKind = FileKind::Tensor};
}

EditParameter makeValueParameter()
{
    return {.key = "value",
            .option = "--value",
            .help = "The elements, such as 1,-1; a single one fills the shape",
            .excludedOption = "FILE"};
}

} // namespace

QString ReplaceWeight::describe() const
{
    return file.isEmpty() ? Tr::tr("Set %1 to %2").arg(weight, value)
                          : Tr::tr("Replace %1 from %2").arg(weight, QFileInfo(file).fileName());
}

EditResult ReplaceWeight::applyTo(const Model& model, const Context& context) const
{
    const ValueId id = findWeight(model.index(), weight);
    return replaceWeightTensor(model, id, readElements(file, value, getWeightType(model, id), context), context);
}

Cell Cell::fromFlatIndex(std::span<const std::int64_t> dims, std::int64_t element, QString value)
{
    Cell cell{Dims(dims.size()), std::move(value)};
    for (size_t axis = dims.size(); axis-- > 0; element /= dims[axis])
        cell.at[axis] = element % dims[axis];
    return cell;
}

QString SetCells::describe() const
{
    return cells.size() == 1 ? Tr::tr("Set an element of %1 to %2").arg(weight, cells[0].value)
                             : formatMessage(Tr::tr("Set %1 elements of %2"), cells.size(), weight);
}

EditResult SetCells::applyTo(const Model& model, const Context& context) const
{
    const ValueId id = findWeight(model.index(), weight);
    return replaceWeightTensor(model, id, applyCellEdits(readWeightTensor(model, id), cells), context);
}

EditResult FreezeInput::applyTo(const Model& model, const Context& context) const
{
    const Index& index = model.index();
    if (index.find(input) == noId && input.contains('*') && file.isEmpty() && value.isEmpty())
        return convertDefaultsToConstants(model, input, context);
    const bool hasDefault = std::ranges::contains(index.getOverridableInitializers(), index.find(input));
    const ValueId id = hasDefault ? index.find(input) : findInput(index, input);
    const ValueType type = getDeclaredType(index, id);
    if (type.kind != TypeKind::Tensor)
        throwError(DiagnosticCode::TypeMismatch,
                   Tr::tr("Cannot turn `%1` into a constant: it is of type %2, not a tensor."), input,
                   formatType(type));
    std::optional<Tensor> tensor;
    if (!hasDefault || !file.isEmpty() || !value.isEmpty())
        tensor = readElements(file, value, type, context);
    if (tensor && areTypesIncompatible(type, getElementsType(*tensor)))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot turn `%1` into a constant: it requires %2, and the tensor is %3. The elements can be "
                          "prefixed with a shape, such as %4[1,8] 0."),
                   input, formatType(type), lapidary::describe(*tensor), formatTypeName(type));
    const Model result = upgradeIrVersion(model, minIrVersionForNonInputInitializers).applyMutation([&](Draft& draft) {
        eraseNamed(*draft.graph()->mutable_input(), input);
        if (!tensor)
            return;
        removeInitializer(draft, index.value(id));
        onnx::TensorProto& proto = *draft.graph()->add_initializer();
        proto.set_name(input);
        if (const onnx::ValueInfoProto& declared = *index.value(id).declared; declared.has_doc_string())
            proto.set_doc_string(declared.doc_string());
        *proto.mutable_metadata_props() = index.value(id).declared->metadata_props();
        draft.setTensor(proto, *tensor);
    });
    EditResult edited = updateValueInfo(result, std::vector{input}, context);
    if (std::ranges::any_of(index.value(id).uses,
                            [&](const Use& use) { return isOp(*index.node(use.node).proto, "If"); }))
        edited.notes << Tr::tr("An If now has a constant condition. Simplify next: ONNX Runtime can fail to load one "
                               "that has weights in its branches.");
    return edited;
}

EditResult WeightToInput::applyTo(const Model& original, const Context& context) const
{
    const Model model = keepDefault ? upgradeIrVersion(original, minIrVersionForNonInputInitializers) : original;
    const Index& index = model.index();
    const ValueId id = findMainValue(index, weight);
    const Value& value = index.value(findWeight(index, weight));
    if (value.isInput && keepDefault)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is an input with a default already."), weight);
    const ValueType type = getWeightType(model, id);
    const Model result = model.applyMutation([&](Draft& draft) {
        onnx::GraphProto& graph = *draft.graph();
        if (!value.isInput) {
            onnx::ValueInfoProto& info = *graph.add_input();
            declarePort(info, index, id, type);
            if (value.initializer && !info.has_doc_string() && value.initializer->has_doc_string())
                info.set_doc_string(value.initializer->doc_string());
            if (value.initializer && info.metadata_props().empty())
                *info.mutable_metadata_props() = value.initializer->metadata_props();
        }
        eraseNamed(*graph.mutable_value_info(), value.name);
        if (!keepDefault)
            removeInitializer(draft, value);
        if (value.producer == noId)
            return;
        removeNodes(draft, index, {&value.producer, 1}, true);
        if (keepDefault) {
            onnx::TensorProto& proto = *graph.add_initializer();
            proto.set_name(value.name);
            draft.setTensor(proto, readWeightTensor(model, id));
        }
    });
    return canAffectShapes(getStaticDims(type.shape).value_or(Dims()))
               ? updateValueInfo(result, getValueNames(index, {&id, 1}), context)
               : EditResult{result};
}

EditDescriptor describeReplaceWeight()
{
    return makeDescriptor<ReplaceWeight>({
        .summary = "Replace a weight or constant",
        .example = "model.onnx -o out.onnx fc.bias bias.npy",
        .parameters = {{"weight", "WEIGHT", "Its name", Required}, makeFileParameter(), makeValueParameter()},
    });
}

EditDescriptor describeSetCells()
{
    const auto parseCell = [](const QString& word, QJsonObject& step) {
        Cell cell{.value = word.section(u'=', 1)};
        bool isValid = word.contains(u'=');
        for (const QString& index : word.section(u'=', 0, 0).split(u',', Qt::SkipEmptyParts))
            cell.at.push_back(isValid ? index.toLongLong(&isValid) : 0);
        if (!isValid)
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Write %1, not `%2`."), "INDEX=VALUE", word);
        appendItem(step, "cells", fieldsToJson(cell));
    };
    return makeDescriptor<SetCells>({
        .summary = "Change single elements of a weight",
        .example = "model.onnx -o out.onnx fc.weight 0,3=0.5",
        .parameters = {{"weight", "WEIGHT", "Its name", Required},
                       {"cells", "CELLS", "An element's index on each axis, and its value", Required, "INDEX=VALUE",
                        parseCell}},
    });
}

EditDescriptor describeFreezeInput()
{
    return makeDescriptor<FreezeInput>({
        .summary = "Turn an input into a constant",
        .example = "model.onnx -o out.onnx threshold --value 0.5",
        .parameters = {{"input", "INPUT", "Its name", Required}, makeFileParameter(), makeValueParameter()},
    });
}

EditDescriptor describeWeightToInput()
{
    return makeDescriptor<WeightToInput>({
        .summary = "Turn a weight or constant into an input",
        .example = "model.onnx -o out.onnx threshold",
        .parameters = {{"weight", "WEIGHT", "Its name", Required},
                       {"keep_default", "--keep-default", "Keep its elements as the input's default"}},
    });
}

} // namespace lapidary
