#include "model/edits/interface/adapting_edits.h"

#include "model/analysis/shape_inference.h"
#include "model/edits/descriptor.h"
#include "model/edits/interface/postprocessing.h"
#include "model/io/convert/option_text.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"
#include "model/tensor/element_text.h"

#include <QRegularExpression>

namespace lapidary {
namespace {

using onnx::TensorProto;

void checkCastSupport(ElementType type, int opset)
{
    // Element types are numbered in the order in which ONNX introduced them.
    constexpr std::array<std::pair<ElementType, int>, 6> firstOpsets{{{TensorProto::BFLOAT16, 13},
                                                                      {TensorProto::FLOAT8E4M3FN, 19},
                                                                      {TensorProto::UINT4, 21},
                                                                      {TensorProto::FLOAT4E2M1, 23},
                                                                      {TensorProto::FLOAT8E8M0, 24},
                                                                      {TensorProto::UINT2, 25}}};
    int requiredOpset = type == TensorProto::STRING ? 9 : 6;
    for (const auto& [first, version] : firstOpsets)
        requiredOpset = type >= first ? version : requiredOpset;
    if (type == 0 || getElementInfo(type).kind == ElementInfo::Kind::Complex)
        throwError(DiagnosticCode::TypeMismatch, Tr::tr("Cast does not support %1."), getElementTypeName(type));
    if (opset < requiredOpset)
        throwError(DiagnosticCode::TypeMismatch,
                   Tr::tr("Cast supports %1 from opset %2 on, and the model has %3. Upgrade its opset first."),
                   getElementTypeName(type), requiredOpset, opset);
}

ValueType getDeclaredTensorType(const Index& index, ValueId id)
{
    ValueType type = getDeclaredType(index, id);
    if (type.kind != TypeKind::Tensor)
        throwError(DiagnosticCode::TypeMismatch, Tr::tr("`%1` is of type %2, not a tensor."), index.value(id).name,
                   formatType(type));
    return type;
}

void setElementType(onnx::ValueInfoProto& info, ElementType type)
{
    info.mutable_type()->mutable_tensor_type()->set_elem_type(type);
}

/// Returns the only consumer of `input`, if it is a removable `opType` node; else noId.
NodeId findSingleConsumer(const Index& index, ValueId input, std::string_view opType)
{
    const Value& value = index.value(input);
    if (value.uses.size() != 1 || value.isOutput)
        return noId;
    const Node& consumer = index.node(value.uses.front().node);
    const bool isRemovable = isOp(*consumer.proto, opType) && consumer.scope == mainScope &&
                             consumer.outputs.size() == 1 && consumer.outputs[0] != noId &&
                             !index.value(consumer.outputs[0]).isOutput;
    return isRemovable ? value.uses.front().node : noId;
}

onnx::ValueInfoProto& getMutableInputDeclaration(Draft& draft, const std::string& name)
{
    eraseNamed(*draft.graph()->mutable_value_info(), name); // it would repeat the old type
    return *std::ranges::find(*draft.graph()->mutable_input(), name, &onnx::ValueInfoProto::name);
}

/// Whether a boundary Cast can be replaced: CastPort inserted it, or it only changes floating-point precision. Two
/// consecutive casts would keep the rounding of the intermediate type, and ONNX Runtime loses their outputs if
/// subgraphs consume them.
bool isAdapter(const onnx::NodeProto& cast, const std::string& outer, const std::string& inner, ElementType outerType,
               ElementType innerType)
{
    const auto isFloat = [](ElementType type) { return getElementInfo(type).kind == ElementInfo::Kind::Float; };
    return isOp(cast, "Cast") && ((inner == outer + '_' + getElementTypeName(innerType) &&
                                   cast.name().starts_with(cast.output(0) + "/Cast")) ||
                                  (isFloat(outerType) && isFloat(innerType)));
}

void castInput(Draft& draft, const Index& index, ValueId id, ElementType oldType, ElementType newType,
               QStringList& notes)
{
    const std::string name(index.value(id).name);
    const NodeId consumer = findSingleConsumer(index, id, "Cast");
    const onnx::AttributeProto* to = consumer == noId ? nullptr : findAttribute(draft.node(consumer), "to");
    if (!to || !isAdapter(draft.node(consumer), name, draft.node(consumer).output(0), oldType, to->i())) {
        const std::string inner =
            createInputInsertionPoint(draft, index, id, '_' + getElementTypeName(oldType), notes).inner;
        setInt(Builder(draft, index).addNode("Cast", {name}, inner), "to", oldType);
    } else if (to->i() == newType) {
        eraseAdapterNode(draft, index, consumer, name);
    }
    setElementType(getMutableInputDeclaration(draft, name), newType);
}

void castOutput(Draft& draft, const Model& model, ValueId id, ElementType oldType, ElementType newType,
                QStringList& notes, const Context& context)
{
    const Index& index = model.index();
    const Value& value = index.value(id);
    const std::string name(value.name);
    const Node* producerNode = value.producer == noId || !value.uses.empty() ? nullptr : &index.node(value.producer);
    const ValueId source = producerNode && isOp(*producerNode->proto, "Cast") && !producerNode->inputs.empty()
                               ? producerNode->inputs[0]
                               : noId;
    const ElementType inner = source == noId ? 0 : getDeclaredOrInferredType(model, source, context).element;
    if (source == noId || !isAdapter(*producerNode->proto, name, producerNode->proto->input(0), oldType, inner)) {
        const OutputInsertionPoint insertionPoint =
            createOutputInsertionPoints(draft, index, {&id, 1}, '_' + getElementTypeName(oldType), notes).front();
        setInt(Builder(draft, index).addNode("Cast", {insertionPoint.inner}, insertionPoint.outer), "to", newType);
    } else if (inner == newType && index.value(source).producer != noId && !index.value(source).isOutput) {
        eraseAdapterNode(draft, index, value.producer, name);
    } else {
        setInt(draft.node(value.producer), "to", newType);
    }
    eraseNamed(*draft.graph()->mutable_value_info(), name);
    for (onnx::ValueInfoProto& info : *draft.graph()->mutable_output()) {
        if (info.name() == name)
            setElementType(info, newType);
    }
}

/// The channel axis of an input.
struct ChannelLayout {
    std::int64_t axis = 0;
    std::int64_t axesAfter = 0;
    std::optional<std::int64_t> count;
};

ChannelLayout findChannels(const AddPreprocessing& edit, const ValueType& type)
{
    if (!type.shape || type.shape->empty())
        throwError(DiagnosticCode::UnknownType,
                   Tr::tr("`%1` has no known axes, so it has no channels. Set its shape first."), edit.input);
    const std::int64_t rank = std::ssize(*type.shape);
    const std::int64_t requestedAxis = edit.channelAxis.value_or(inferChannelAxis(*type.shape));
    if (requestedAxis < -rank || requestedAxis >= rank)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is %2, which has no axis %3."), edit.input,
                   formatType(type), requestedAxis);
    const std::int64_t axis = (requestedAxis + rank) % rank;
    ChannelLayout channels{axis, rank - axis - 1, (*type.shape)[axis].size};
    for (const auto* numbers : {&edit.scale, &edit.mean, &edit.deviation}) {
        if (numbers->size() > 1 && channels.count.value_or(std::ssize(*numbers)) != std::ssize(*numbers))
            throwError(
                DiagnosticCode::InvalidArgument,
                Tr::tr(
                    "`%1` has %2 channels on axis %3, but %4 numbers are specified. Specify one, or one per channel."),
                edit.input, *channels.count, axis, numbers->size());
        if (numbers->size() > 1)
            channels.count = std::ssize(*numbers);
    }
    constexpr std::int64_t maxChannels = 1 << 16;
    if (edit.reverseChannels && channels.count.value_or(maxChannels + 1) > maxChannels)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot reverse the channels of `%1`: axis %2 must have a static size of at most %3."),
                   edit.input, axis, maxChannels);
    return channels;
}

/// The height and the width are the last two axes that are not the channels.
std::int64_t findHeightAxis(const AddPreprocessing& edit, const ValueType& type)
{
    checkChoice(AddPreprocessing::editName, "resize", edit.resize);
    const ChannelLayout channels = findChannels(edit, type);
    const std::int64_t rank = std::ssize(*type.shape);
    const std::int64_t axis = rank - (channels.axesAfter == 0 ? 3 : 2);
    if (rank < 3 || rank > 4 || channels.axesAfter == 1 || !(*type.shape)[axis].size || !(*type.shape)[axis + 1].size)
        throwError(DiagnosticCode::InvalidShape,
                   Tr::tr("Cannot resize to `%1`: it is %2, and must be an image with a static height and width. Set "
                          "its shape first."),
                   edit.input, formatType(type));
    if (edit.resize == "letterbox" && !edit.padValue && !edit.uint8 && edit.scale.empty() &&
        type.element != TensorProto::UINT8)
        throwError(
            DiagnosticCode::InvalidArgument,
            Tr::tr("The range of the pixels of `%1` is unknown. Specify the pad value of the letterbox, or a scale."),
            edit.input);
    return axis;
}

} // namespace

EditResult CastPort::applyTo(const Model& model, const Context& context) const
{
    const Index& index = model.index();
    const ValueId id = index.find(name);
    const bool isInput = std::ranges::contains(index.getRequiredInputs(), id);
    if (!isInput && !std::ranges::contains(index.scope(mainScope).outputs, id))
        throwError(DiagnosticCode::UnknownName, Tr::tr("There is no input or output `%1`."), name);
    const ElementType newType = parseElementType(type);
    const ElementType oldType = getDeclaredTensorType(index, id).element;
    if (newType == oldType)
        return {model};
    QStringList notes;
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        Builder builder(draft, index);
        checkCastSupport(newType, builder.opset());
        checkCastSupport(oldType, builder.opset());
        if (isInput)
            castInput(draft, index, id, oldType, newType, notes);
        else
            castOutput(draft, model, id, oldType, newType, notes, context);
    });
    return {result, notes};
}

EditResult SwitchLayout::applyTo(const Model& model, const Context& /*context*/) const
{
    const Index& index = model.index();
    const ValueId id = findInput(index, input);
    const ValueType type = getDeclaredTensorType(index, id);
    if (!type.shape || type.shape->size() < (batched ? 3 : 2))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot switch the layout of `%1`: it is %2, and requires batch, channel and spatial axes."),
                   input, formatType(type));
    if (batched && channelsLast && type.shape->size() == 3 && type.shape->front().size == 3)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` is %2, so it seems to have no batch axis. Switch it to HWC instead."), input,
                   formatType(type));
    if (!batched && type.shape->size() == 4 && type.shape->front().size.value_or(1) == 1 &&
        ((*type.shape)[1].size == 3 || type.shape->back().size == 3))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` is %2, so it seems to have a batch axis. Switch between NCHW and NHWC instead."), input,
                   formatType(type));
    const auto moveChannels = [skipped = batched ? 1 : 0](auto first, auto end, bool toLast) {
        std::rotate(first + skipped, toLast ? first + skipped + 1 : end - 1, end);
    };
    const auto makePermutation = [&](bool toLast) {
        Dims order(std::from_range, std::views::iota(0Z, std::ssize(*type.shape)));
        moveChannels(order.begin(), order.end(), toLast);
        return order;
    };
    QStringList notes;
    if (type.shape->size() == 4 && (inferChannelAxis(*type.shape) == 3) == channelsLast &&
        (*type.shape)[channelsLast ? 3 : 1].size == 3)
        notes << Tr::tr("`%1` was %2, which appears to be in that layout already.").arg(input, formatType(type));
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        const NodeId consumer = findSingleConsumer(index, id, "Transpose");
        const onnx::AttributeProto* perm = consumer == noId ? nullptr : findAttribute(draft.node(consumer), "perm");
        if (perm && std::ranges::equal(perm->ints(), makePermutation(channelsLast))) {
            eraseAdapterNode(draft, index, consumer, input);
        } else {
            const std::string inner =
                createInputInsertionPoint(draft, index, id, channelsLast ? "_nchw" : "_nhwc", notes).inner;
            setInts(Builder(draft, index).addNode("Transpose", {input}, inner), "perm", makePermutation(!channelsLast));
        }
        auto& dims = *getMutableInputDeclaration(draft, input)
                          .mutable_type()
                          ->mutable_tensor_type()
                          ->mutable_shape()
                          ->mutable_dim();
        moveChannels(dims.pointer_begin(), dims.pointer_end(), channelsLast);
    });
    return {result, notes};
}

EditResult AddPreprocessing::applyTo(const Model& original, const Context& context) const
{
    EditResult edited = resize.empty() ? EditResult{original} : upgradeForEmitter(original, context);
    const Model model = edited.model;
    constexpr int firstWithBroadcasting = 7;
    const Index& index = model.index();
    const ValueId id = findInput(index, input);
    const ValueType type = getDeclaredTensorType(index, id);
    const bool hasArithmetic = !scale.empty() || !mean.empty() || !deviation.empty();
    const bool hasCast = uint8 && type.element != TensorProto::UINT8;
    if (!hasArithmetic && !hasCast && !reverseChannels && resize.empty())
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Specify the preprocessing for `%1`: set a scale, mean or "
                          "deviation, reverse its channels, resize it, or make it uint8."),
                   input);
    if (hasArithmetic && getElementInfo(type.element).kind != ElementInfo::Kind::Float)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot scale or shift `%1`: it is %2, not floating-point."),
                   input, formatType(type));
    if (std::ranges::contains(deviation, 0.0))
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("A deviation cannot be 0, as the input is divided by it."));
    const bool isPerChannel = reverseChannels || std::max({scale.size(), mean.size(), deviation.size()}) > 1;
    const ChannelLayout channels = isPerChannel ? findChannels(*this, type) : ChannelLayout();

    const std::int64_t heightAxis = resize.empty() ? 0 : findHeightAxis(*this, type);
    QStringList& notes = edited.notes;
    if (isPerChannel && !channelAxis)
        notes << formatMessage(Tr::tr("The channels of `%1` are assumed to be on axis %2."), input, channels.axis);
    edited.model = rewriteGraph(model, [&](Draft& draft) {
        Builder builder(draft, index);
        if (builder.opset() < firstWithBroadcasting)
            throwError(DiagnosticCode::UnsupportedConversion,
                       Tr::tr("Preprocessing requires opset %1 or later. Upgrade the model's opset first."),
                       firstWithBroadcasting);
        const InputInsertionPoint insertionPoint = createInputInsertionPoint(draft, index, id, "_preprocessed", notes);
        onnx::NodeProto* last = nullptr;
        const auto appendNode = [&](const std::string& opType, std::vector<std::string> operands,
                                    const std::string& role) {
            operands.insert(operands.begin(), last ? last->output(0) : input);
            last = &builder.addNodeWithUniqueOutput(opType, operands, input + role);
        };
        const auto appendArithmetic = [&](const std::string& opType, const std::vector<double>& numbers,
                                          const std::string& role) {
            if (numbers.empty())
                return;
            Dims dims(numbers.size() == 1 ? 0 : channels.axesAfter + 1, 1);
            if (!dims.empty())
                dims[0] = std::ssize(numbers);
            appendNode(opType, {builder.addConstant(input + role, makeTensorFromReals(type.element, dims, numbers))},
                       role + "_applied");
        };
        if (reverseChannels) {
            const Dims reversed(std::from_range, std::views::iota(0Z, *channels.count) | std::views::reverse);
            appendNode("Gather", {builder.addIntegers(input + "_channel_order", reversed)}, "_reversed");
            setInt(*last, "axis", channels.axis);
        }
        if (hasCast) {
            setElementType(insertionPoint.declaration, TensorProto::UINT8);
            appendNode("Cast", {}, '_' + getElementTypeName(type.element));
            setInt(*last, "to", type.element);
        }
        if (!resize.empty()) {
            constexpr double defaultPadValue = 114;
            GraphEmitter graph(builder, draft, TensorProto::FLOAT);
            const auto convert = [&](const std::string& value, ElementType to) {
                return type.element == TensorProto::FLOAT ? value : graph.addCast(value, to);
            };
            std::string resized = addImageResize(
                graph, convert(last ? last->output(0) : input, TensorProto::FLOAT), *type.shape, heightAxis,
                resize == "letterbox" ? std::optional(padValue.value_or(defaultPadValue)) : std::nullopt);
            if (getElementInfo(type.element).isInteger())
                resized = graph.addNode("Round", {resized});
            last = graph
                       .commit(input + "_resize",
                               {{convert(resized, type.element), draft.makeUniqueName(input + "_resized")}})
                       .back();
            auto& dims =
                *insertionPoint.declaration.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim();
            dims[static_cast<int>(heightAxis)].set_dim_param(input + "_height");
            dims[static_cast<int>(heightAxis) + 1].set_dim_param(input + "_width");
        }
        appendArithmetic("Mul", scale, "_scale");
        appendArithmetic("Sub", mean, "_mean");
        appendArithmetic("Div", deviation, "_deviation");
        last->set_output(0, insertionPoint.inner);
    });
    mapBoxesToImage(edited);
    return edited;
}

int inferChannelAxis(const Shape& shape)
{
    const auto last = static_cast<int>(shape.size()) - 1;
    // Rank 3 is an unbatched image, unless the leading dimensions suggest a batch of signals.
    const bool isBatched =
        shape.size() > 3 || (shape.size() == 3 && shape[0].size.value_or(1) == 1 && shape[1].size.value_or(5) <= 4);
    const int leadingAxis = isBatched ? 1 : 0;
    const auto isChannelSized = [&](int axis) { return shape[axis].size.value_or(5) <= 4; };
    return shape.size() < 3 || (isChannelSized(last) && !isChannelSized(leadingAxis)) ? last : leadingAxis;
}

EditDescriptor describeCastPort()
{
    return makeDescriptor<CastPort>({
        .summary = "Change the element type of an input or output",
        .example = "model.onnx -o out.onnx input_ids int32",
        .parameters = {{"name", "NAME", "The input or output", Required},
                       {"type", "TYPE", "Such as float16, int32 or uint8", Required}},
    });
}

EditDescriptor describeSwitchLayout()
{
    const auto parseLayout = [](const QString& word, QJsonObject& appendNode) {
        appendNode.insert("channels_last", word.endsWith(u'c'));
        appendNode.insert("batched", word.startsWith(u'n'));
    };
    return makeDescriptor<SwitchLayout>({
        .summary = "Switch an input between NCHW and NHWC",
        .example = "model.onnx -o out.onnx input nhwc",
        .parameters = {{"input", "INPUT", "Its name", Required},
                       {.key = "channels_last",
                        .option = "LAYOUT",
                        .help = "Its new layout",
                        .flags = Required,
                        .valueName = "TEXT",
                        .parse = parseLayout,
                        .choices = {"nchw", "nhwc", "chw", "hwc"}}},
    });
}

EditDescriptor describeAddPreprocessing()
{
    return makeDescriptor<AddPreprocessing>({
        .summary = "Make the model compute (x * scale - mean) / deviation from an input",
        .example =
            "model.onnx -o out.onnx input --uint8 --scale 1/255 --mean 0.485,0.456,0.406 --deviation 0.229,0.224,0.225",
        .parameters = {{"input", "INPUT", "Its name", Required},
                       {"scale", "--scale", "One number, or one for each channel in the graph's order"},
                       {"mean", "--mean", "One number, or one for each channel"},
                       {"deviation", "--deviation,--std", "One number, or one for each channel"},
                       {"reverse_channels", "--reverse-channels",
                        "Take BGR where the graph expects RGB, or the reverse"},
                       {"uint8", "--uint8", "Take bytes"},
                       {.key = "resize",
                        .option = "--resize",
                        .help = "Take an image of any size; a letterbox keeps its aspect ratio",
                        .choices = {"stretch", "letterbox"}},
                       {"pad_value", "--pad-value", "The pixel value around a letterbox; by default 114", {}, "X"},
                       {"channel_axis", "--channel-axis", "By default it is inferred from the shape"}},
    });
}

} // namespace lapidary
