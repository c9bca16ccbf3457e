#include "model/edits/interface/postprocessing.h"

#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"

namespace lapidary {
namespace {

struct NewOutput {
    std::string name;
    GraphEmitter::Name value;
    ElementType type;
    Shape shape;
    std::string_view description;
};

struct FloatOutput {
    GraphEmitter::Name value; ///< As float32.
    Shape shape;
};

FloatOutput readFloatOutput(GraphEmitter& graph, const Model& model, ValueId id, const Context& context)
{
    const std::string name(model.index().value(id).name);
    const ValueType type = refineType(getDeclaredType(model.index(), id), getInferredShapes(model, context).type(id));
    if (type.kind != TypeKind::Tensor || getElementInfo(type.element).kind != ElementInfo::Kind::Float || !type.shape ||
        type.shape->empty())
        throwError(DiagnosticCode::TypeMismatch,
                   Tr::tr("`%1` is %2. Choose an output that has floating-point scores and a known rank."), name,
                   formatType(type));
    return {type.element == onnx::TensorProto::FLOAT ? name : graph.addCast(name, onnx::TensorProto::FLOAT),
            *type.shape};
}

std::vector<NewOutput> addTopClasses(GraphEmitter& graph, FloatOutput logits, const AddPostprocessing& edit)
{
    const auto hasSizeOne = [](const Dim& dim) { return dim.size == 1; };
    if (logits.shape.size() > 2 && std::ranges::all_of(logits.shape | std::views::drop(2), hasSizeOne)) {
        logits.value = graph.addNode("Flatten", {logits.value}); // the output of a convolutional classifier
        logits.shape.resize(2);
    }
    if (edit.classCount < 1 || edit.classCount > logits.shape.back().size.value_or(edit.classCount))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("The count is %1, and the output has %2 classes. Choose from 1 to that number."),
                   edit.classCount, formatDim(logits.shape.back()));
    const GraphEmitter::Name scores =
        edit.appliesSoftmax ? graph.addNode("Softmax", {logits.value}, {{"axis", -1}}) : logits.value;
    const GraphEmitter::Names best =
        graph.addProto(makeNodeProto("TopK", {scores, graph.addIntegers({edit.classCount})}), 2);
    logits.shape.back() = {edit.classCount};
    return {{"scores", best[0], onnx::TensorProto::FLOAT, logits.shape, "In descending order"},
            {"classes", best[1], onnx::TensorProto::INT64, logits.shape, "The class index of each score"}};
}

/// Returns it as [N, channels, anchors].
FloatOutput orderDetectorOutput(GraphEmitter& graph, FloatOutput output, const DetectorLayout& layout)
{
    Shape& shape = output.shape;
    if (shape.size() != 3)
        throwError(
            DiagnosticCode::InvalidShape,
            Tr::tr("The output is %1, but a detector's has a batch, channels and anchors. Choose another output."),
            formatShape(shape));
    if (layout.order.empty() && suggestsAnchorsFirst(shape))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("The output is %1, which may have its anchors before its channels. Specify the layout: "
                          "anchors-channels or channels-anchors."),
                   formatShape(shape));
    if (layout.order == "anchors-channels") {
        output.value = graph.addNode("Transpose", {output.value}, {{"perm", Dims{0, 2, 1}}});
        std::swap(shape[1], shape[2]);
    }
    return output;
}

/// Returns the boxes as corners, [N, anchors, 4], and the scores, [N, classes, anchors].
std::pair<GraphEmitter::Name, GraphEmitter::Name>
decodeDetectorOutputs(GraphEmitter& graph, std::span<const FloatOutput> outputs, const DetectorLayout& layout)
{
    const FloatOutput first = orderDetectorOutput(graph, outputs.front(), layout);
    const FloatOutput last = orderDetectorOutput(graph, outputs.back(), layout);
    const std::int64_t firstClass = (outputs.size() == 1 ? 4 : 0) + (layout.hasObjectness ? 1 : 0);
    const std::int64_t minChannelCount = firstClass + layout.classCount.value_or(1);
    if (layout.classCount.value_or(1) < 1 || last.shape[1].size.value_or(minChannelCount) < minChannelCount ||
        (outputs.size() > 1 && first.shape[1].size.value_or(4) != 4))
        throwError(DiagnosticCode::InvalidShape,
                   Tr::tr("The output is %1, which does not have 4 box coordinates and the class scores. Check the "
                          "layout options."),
                   formatShape(outputs.back().shape));
    const auto selectChannels = [&](const FloatOutput& output, std::int64_t start, std::int64_t end) {
        return graph.addSlice(output.value, 1, start, end);
    };
    const auto selectScores = [&](std::int64_t start, std::int64_t end) {
        return graph.addFormula(layout.appliesSigmoid ? "Sigmoid(a)" : "a", {{"a", selectChannels(last, start, end)}});
    };
    GraphEmitter::Name scores = selectScores(firstClass, layout.classCount ? minChannelCount : allElements);
    if (layout.hasObjectness)
        scores = graph.addNode("Mul", {scores, selectScores(firstClass - 1, firstClass)});
    GraphEmitter::Name boxes;
    if (layout.hasCorners) {
        boxes = selectChannels(first, 0, 4);
    } else {
        const GraphEmitter::Variables halves{{"centre", selectChannels(first, 0, 2)},
                                             {"extent", selectChannels(first, 2, 4)}};
        boxes = graph.addNode("Concat",
                              {graph.addFormula("Sub(centre, Mul(extent, 0.5))", halves),
                               graph.addFormula("Add(centre, Mul(extent, 0.5))", halves)},
                              {{"axis", 1}});
    }
    boxes = graph.addNode("Transpose", {boxes}, {{"perm", Dims{0, 2, 1}}});
    if (const std::vector<double>& scale = layout.boxScale; !scale.empty())
        boxes = graph.addNode("Mul", {boxes, graph.addNumbers({4}, std::array{scale.front(), scale.back(),
                                                                              scale.front(), scale.back()})});
    return {boxes, scores};
}

std::vector<NewOutput> addDetections(GraphEmitter& graph, std::span<const FloatOutput> outputs,
                                     const AddPostprocessing& edit)
{
    using Name = GraphEmitter::Name;
    const auto [boxes, scores] = decodeDetectorOutputs(graph, outputs, edit.layout);
    const auto addList = [&](double number) { return graph.addNumbers({1}, std::array{number}); };
    const auto addFilled = [&](const Name& like) { // with a score that no threshold accepts
        return graph.addNode(
            "Expand", {graph.addNumber(-std::numeric_limits<double>::infinity()), graph.addNode("Shape", {like})});
    };
    // Each anchor competes only in its best class.
    const Name classes = graph.addNode("ArgMax", {scores}, {{"axis", 1}});
    const Name best = graph.addNode("GatherElements", {scores, classes}, {{"axis", 1}});
    const Name candidates = edit.ignoresClasses
                                ? best
                                : graph.addNode("ScatterElements", {addFilled(scores), classes, best}, {{"axis", 1}});
    const Name limit = graph.addIntegers({edit.maxDetectionCount});
    const Name selected = graph.addNode(
        "NonMaxSuppression", {boxes, candidates, limit, addList(edit.iouThreshold), addList(edit.scoreThreshold)});

    // The operator orders and limits its results by class, so they are ranked again within each sample.
    const Name selectedAnchors = graph.addNode("Gather", {selected, graph.addIntegers({0, 2})}, {{"axis", 1}});
    const Name anchorScores = graph.addNodeWithAxes("Squeeze", best, {1});
    const Name selectedScores =
        graph.addNode("ScatterND", {addFilled(anchorScores), selectedAnchors,
                                    graph.addNode("GatherND", {anchorScores, selectedAnchors})});
    const Name count =
        graph.addFormula("Where(Less(a, b), a, b)",
                         {{"a", limit}, {"b", graph.addSlice(graph.addNode("Shape", {anchorScores}), 0, 1, 2)}});
    const GraphEmitter::Names ranked = graph.addProto(makeNodeProto("TopK", {selectedScores, count}), 2);
    const Name ranks =
        graph.addFormula("Transpose(NonZero(Greater(a, b)))", {{"a", ranked[0]}, {"b", edit.scoreThreshold}});
    const Name samples = graph.addSlice(ranks, 1, 0, 1);
    const Name anchors = graph.addNode(
        "Concat", {samples, graph.addNodeWithAxes("Unsqueeze", graph.addNode("GatherND", {ranked[1], ranks}), {1})},
        {{"axis", 1}});
    const Dim detections{.symbol = "detections"};
    return {{"boxes",
             graph.addNode("GatherND", {boxes, anchors}),
             onnx::TensorProto::FLOAT,
             {detections, {4}},
             networkBoxesDescription},
            {"scores",
             graph.addNode("GatherND", {anchorScores, anchors}),
             onnx::TensorProto::FLOAT,
             {detections},
             "In descending order within each sample"},
            {"classes",
             graph.addNode("GatherND", {graph.addNodeWithAxes("Squeeze", classes, {1}), anchors}),
             onnx::TensorProto::INT64,
             {detections},
             "The class index of each box"},
            {"batch_indices",
             graph.addNodeWithAxes("Squeeze", samples, {1}),
             onnx::TensorProto::INT64,
             {detections},
             "The sample of each box"}};
}

void checkPostprocessingOptions(const AddPostprocessing& edit)
{
    const auto require = [](bool holds, const char* key, const QString& expectation) {
        if (!holds)
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` must be %2."), key, expectation);
    };
    const DetectorLayout& layout = edit.layout;
    checkChoice(AddPostprocessing::editName, "type", edit.type);
    if (!layout.order.empty())
        checkChoice(AddPostprocessing::editName, "layout", layout.order);
    require(edit.iouThreshold >= 0 && edit.iouThreshold <= 1, "iou_threshold", Tr::tr("a fraction from 0 to 1"));
    require(edit.maxDetectionCount > 0, "max_detections", Tr::tr("positive"));
    require(layout.boxScale.size() <= 2, "box_scale", Tr::tr("a width and a height"));
}

} // namespace

bool suggestsAnchorsFirst(const Shape& shape)
{
    return shape.size() == 3 && shape[2].size && shape[1].size.value_or(allElements) > *shape[2].size;
}

QString AddPostprocessing::describe() const
{
    return type == "nms" ? Tr::tr("Add non-maximum suppression") : Tr::tr("Return the best %1 classes").arg(classCount);
}

EditResult AddPostprocessing::applyTo(const Model& original, const Context& context) const
{
    checkPostprocessingOptions(*this);
    EditResult edited = upgradeForEmitter(original, context);
    const Model model = edited.model;
    const Index& index = model.index();
    std::vector<ValueId> sources =
        output.empty() ? index.scope(mainScope).outputs : std::vector{findOutput(index, output)};
    const ValueId scores = layout.scoresOutput.empty() || type != "nms" ? noId : findOutput(index, layout.scoresOutput);
    std::erase(sources, scores);
    if (sources.size() != 1)
        throwError(DiagnosticCode::AmbiguousName, Tr::tr("Specify the output to process: %1."),
                   formatQuotedList(getValueNames(index, index.scope(mainScope).outputs)));
    if (scores != noId)
        sources.push_back(scores);

    edited.model = rewriteGraph(model, [&](Draft& draft) {
        Builder builder(draft, index);
        GraphEmitter graph(builder, draft, onnx::TensorProto::FLOAT);
        const std::vector<FloatOutput> values =
            mapToVector(sources, [&](ValueId id) { return readFloatOutput(graph, model, id, context); });
        const std::vector<NewOutput> outputs =
            type == "nms" ? addDetections(graph, values, *this) : addTopClasses(graph, values.front(), *this);
        // The new outputs get temporary names first, because values of the model may have theirs.
        const auto results = mapToVector(outputs, [&](const NewOutput& each) {
            return std::pair(each.value, draft.makeUniqueName("postprocess/" + each.name));
        });
        const std::vector<onnx::NodeProto*> nodes = graph.commit("postprocess/" + type, results);
        std::map<std::string, std::string> newNames;
        NewNames displaced;
        for (const auto& [each, result] : std::views::zip(outputs, results)) {
            for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
                if (index.value(id).name != each.name)
                    continue;
                displaced[id] = newNames.try_emplace(each.name, draft.makeUniqueName(each.name + "_raw")).first->second;
                if (index.value(id).isInput || (index.value(id).isOutput && !std::ranges::contains(sources, id)))
                    throwError(DiagnosticCode::NameConflict,
                               Tr::tr("The model already has an input or output `%1`. Rename it first."), each.name);
            }
            newNames[result.second] = each.name;
        }
        renameValues(draft, index, displaced);
        auto& declarations = *draft.graph()->mutable_output();
        for (const ValueId id : sources)
            eraseNamed(declarations, displaced.contains(id) ? displaced.at(id) : index.value(id).name);
        for (onnx::NodeProto* node : nodes)
            renameInNode(*node,
                         [&](std::string* name) { *name = newNames.contains(*name) ? newNames.at(*name) : *name; });
        for (const NewOutput& each : outputs) {
            onnx::ValueInfoProto& declaration = *declarations.Add();
            setDeclaration(declaration, each.name, {TypeKind::Tensor, each.type, each.shape});
            declaration.set_doc_string(each.description);
        }
    });
    mapBoxesToImage(edited);
    return edited;
}

EditDescriptor describeAddPostprocessing()
{
    return makeDescriptor<AddPostprocessing>({
        .summary = "Append non-maximum suppression to a detector, or top-k to a classifier",
        .example = "model.onnx -o out.onnx nms --score-threshold 0.4",
        .parameters =
            {{.key = "type",
              .option = "TYPE",
              .help = "What to append",
              .flags = Required,
              .choices = {"nms", "top-k"}},
             {"output", "--output", "The output to process, if there are several", {}, "NAME"},
             {"score_threshold",
              "--score-threshold",
              "nms: the score that a box must exceed; by default 0.25",
              {},
              "X"},
             {"iou_threshold",
              "--iou-threshold",
              "nms: the overlap above which a box is suppressed; by default 0.45",
              {},
              "X"},
             {"max_detections", "--max-detections", "nms: for each sample; by default 300", {}, "N"},
             {"class_agnostic", "--class-agnostic", "nms: boxes of different classes suppress each other too"},
             {.key = "layout",
              .option = "--layout",
              .help = "nms: the order of the axes after the batch",
              .choices = {"channels-anchors", "anchors-channels"}},
             {"objectness", "--objectness", "nms: a confidence precedes the class scores, as in YOLOv5"},
             {"corners", "--corners", "nms: boxes are x1, y1, x2, y2, not centre and extent"},
             {"scores", "--scores", "nms: the output with the class scores, if it is a separate one", {}, "NAME"},
             {"box_scale", "--box-scale", "nms: the input's size, if boxes are fractions of it", {}, "W,H"},
             {"sigmoid", "--sigmoid", "nms: the scores are logits"},
             {"class_count", "--class-count", "nms: the number of classes, if other channels follow them", {}, "N"},
             {"count", "--count", "top-k: the number of classes to return; by default 5", {}, "K"},
             {"softmax", "--softmax", "top-k: the scores are logits"}},
    });
}

} // namespace lapidary
