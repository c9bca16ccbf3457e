#include "model/edits/interface/postprocessing.h"

#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/interface/adapting_edits.h"

namespace lapidary {
namespace {

/// The doc string by which mapBoxesToImage() tells the node from a model's own Resize.
constexpr std::string_view rawImageResizeDescription = "Scales the raw image to the network's input, from axis ";

} // namespace

EditResult upgradeForEmitter(const Model& model, const Context& context)
{
    constexpr int firstOpset = 11;
    const int opset = getStandardOpset(model.index());
    if (opset == 0 || opset >= firstOpset)
        return {model};
    const EditResult upgraded = getValueOrThrow(applyEdit(ChangeOpset{firstOpset}, model, context));
    // Its shapes and its verification do not hold for the model that the caller makes of it.
    return {.model = upgraded.model, .notes = upgraded.notes, .warnings = upgraded.warnings};
}

GraphEmitter::Name addImageResize(GraphEmitter& graph, const GraphEmitter::Name& image, const Shape& shape,
                                  std::int64_t heightAxis, std::optional<double> padValue)
{
    using Name = GraphEmitter::Name;
    const std::int64_t rank = std::ssize(shape);
    const Dims size{shape[heightAxis].size.value(), shape[heightAxis + 1].size.value()};
    const auto concatenate = [&](const GraphEmitter::Names& lists) {
        return graph.addNode("Concat", lists, {{"axis", 0}});
    };
    const auto addFloats = [&](const Name& integers) { return graph.addCast(integers, onnx::TensorProto::FLOAT); };
    const Name dims = graph.addNode("Shape", {image});
    Name scaledSize = graph.addIntegers(size);
    if (padValue) {
        const Name rawSize = addFloats(graph.addSlice(dims, 0, heightAxis, heightAxis + 2));
        const Name ratio = graph.addNode("ReduceMin", {graph.addNode("Div", {addFloats(scaledSize), rawSize})});
        scaledSize = graph.addCast(graph.addFormula("Max(Round(Mul(a, b)), 1)", {{"a", rawSize}, {"b", ratio}}),
                                   onnx::TensorProto::INT64);
    }
    GraphEmitter::Names sizes{scaledSize};
    if (heightAxis > 0)
        sizes.insert(sizes.begin(), graph.addSlice(dims, 0, 0, heightAxis));
    if (heightAxis + 2 < rank)
        sizes.push_back(graph.addSlice(dims, 0, heightAxis + 2, rank));
    const Name omitted = graph.opset() < 13 ? graph.addNumbers({0}, {}) : "";
    onnx::NodeProto resize =
        makeNodeProto("Resize", {image, omitted, omitted, concatenate(sizes)}, {{"mode", "linear"}});
    resize.set_doc_string(std::format("{}{}", rawImageResizeDescription, heightAxis));
    Name resized = graph.addProto(resize).front();
    if (padValue) {
        const Name margins = graph.addNode("Sub", {graph.addIntegers(size), scaledSize});
        const Name before = graph.addNode("Div", {margins, graph.addIntegers({2})});
        GraphEmitter::Names pads;
        for (const Name& margin : {before, graph.addNode("Sub", {margins, before})}) {
            if (heightAxis > 0)
                pads.push_back(graph.addIntegers(Dims(heightAxis)));
            pads.push_back(margin);
            if (heightAxis + 2 < rank)
                pads.push_back(graph.addIntegers(Dims(rank - heightAxis - 2)));
        }
        resized = graph.addNode("Pad", {resized, concatenate(pads), graph.addNumber(*padValue)});
    }
    // Inference cannot follow the arithmetic above.
    return graph.addReshape(resized, mapToVector(shape, [](const Dim& dim) { return dim.size.value_or(0); }));
}

void mapBoxesToImage(EditResult& edited)
{
    using Name = GraphEmitter::Name;
    const Model model = edited.model;
    const Index& index = model.index();
    const auto isResize = [](const Node& node) {
        return node.proto->doc_string().starts_with(rawImageResizeDescription);
    };
    const auto& outputs = model.skeleton().graph().output();
    const auto boxesOutput = std::ranges::find(outputs, networkBoxesDescription, &onnx::ValueInfoProto::doc_string);
    if (boxesOutput == outputs.end() || std::ranges::count_if(index.nodes(), isResize) != 1)
        return;
    const Node& resize = *std::ranges::find_if(index.nodes(), isResize);
    const std::int64_t heightAxis = resize.proto->doc_string().back() - '0';
    const std::vector<Use>& uses = index.value(resize.firstOutput()).uses;
    const auto pad =
        std::ranges::find_if(uses, [&](const Use& use) { return isOp(*index.node(use.node).proto, "Pad"); });
    const std::array boxes{index.find(boxesOutput->name())};
    edited.model = rewriteGraph(model, [&](Draft& draft) {
        const OutputInsertionPoint point =
            createOutputInsertionPoints(draft, index, boxes, "_network", edited.notes).front();
        point.declarations.front()->set_doc_string("x1, y1, x2, y2, in pixels of the raw image");
        Builder builder(draft, index);
        GraphEmitter graph(builder, draft, onnx::TensorProto::FLOAT);
        const auto selectXyxy = [&](const Name& list) {
            const Dims axes{heightAxis + 1, heightAxis, heightAxis + 1, heightAxis};
            return graph.addCast(graph.addNode("Gather", {list, graph.addIntegers(axes)}), onnx::TensorProto::FLOAT);
        };
        GraphEmitter::Variables variables{{"boxes", point.inner},
                                          {"raw", selectXyxy(graph.addNode("Shape", {resize.proto->input(0)}))},
                                          {"scaled", selectXyxy(graph.addNode("Shape", {resize.proto->output(0)}))},
                                          {"offset", 0.0}};
        if (pad != uses.end())
            variables["offset"] = selectXyxy(index.node(pad->node).proto->input(1));
        graph.commit("postprocess/to_image",
                     {{graph.addFormula("Min(Max(Mul(Sub(boxes, offset), Div(raw, scaled)), 0), raw)", variables),
                       point.outer}});
    });
    edited.notes << Tr::tr("`%1` is in the coordinates of the raw image.").arg(boxesOutput->name());
}

} // namespace lapidary
