#include "model/layout/layouter.h"

#include "model/edits/compose/name_changes.h"
#include "model/io/model/model_format.h"
#include "model/layout/shape_labels.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <random>

namespace lapidary::test {
namespace {

/// Nodes in nested name scopes, which mostly consume the outputs of nearby nodes. Some have no inputs, and with
/// `cyclic` some consume the outputs of later nodes.
Model makeRandomScopedModel(unsigned seed, int size, bool cyclic)
{
    std::mt19937 random(seed);
    const auto randomBelow = [&](int limit) { return static_cast<int>(random() % limit); };
    onnx::ModelProto proto = parseProto("g (float[1] v0) => (float[1] v1) { v1 = Relu(v0) }");
    for (int id = 2; id < size; ++id) {
        onnx::NodeProto& node = *proto.mutable_graph()->add_node();
        node.set_op_type(std::string(1 + randomBelow(20), 'x'));
        const int scopeIndex = randomBelow(10) == 0 ? randomBelow(size) : id;
        node.set_name(randomBelow(5) == 0 ? "" : std::format("/m{}/n{}/op", scopeIndex / 16, scopeIndex / 5));
        node.add_output(std::format("v{}", id));
        for (int inputs = randomBelow(4); inputs > 0; --inputs) {
            const int distantIndex = cyclic ? randomBelow(size) : randomBelow(id);
            node.add_input(
                std::format("v{}", randomBelow(6) == 0 ? distantIndex : std::max(0, id - 1 - randomBelow(3))));
        }
        if (randomBelow(12) == 0)
            proto.mutable_graph()->add_output()->set_name(node.output(0));
    }
    return Model(Skeleton(proto));
}

GraphLayoutPtr computeExpandedLayout(const Model& model, const LayoutOptions& options = {})
{
    const auto groupTree = std::make_shared<GroupTree>(model);
    return Layouter(groupTree, options).layOut(computeFullExpansion(*groupTree));
}

QRectF getNodeRect(const GraphLayout& graphLayout, NodeId node)
{
    return graphLayout.boxes[graphLayout.findNodeBox(node)].rect;
}

/// Describes the first invariant that the layout violates; empty if there is none.
QString findLayoutViolation(const GraphLayout& graphLayout)
{
    size_t expectedArrowCount = 0;
    for (const Box& box : graphLayout.boxes) {
        const QRectF inside = box.rect.adjusted(0.1, 0.1, -0.1, -0.1);
        if (!(box.parent == noId ? graphLayout.bounds : graphLayout.boxes[box.parent].rect).contains(inside))
            return "a box sticks out of its frame";
        for (const int id : graphLayout.boxIndex.find(inside)) {
            if (const Box& other = graphLayout.boxes[id]; &other != &box && other.parent == box.parent)
                return "two boxes overlap";
        }
        if (box.node != noId)
            expectedArrowCount += graphLayout.groupTree->flow().edgeInputs(box.node).size();
        else if (box.kind == Box::Kind::Collapsed)
            expectedArrowCount += graphLayout.groupTree->group(box.group).inputs.size();
        else if (box.kind == Box::Kind::Output)
            ++expectedArrowCount;
    }
    for (const EdgeLabelRect& label : graphLayout.labels) {
        const QRectF start(label.rect.topLeft(), label.rect.size().boundedTo({70, EdgeLabelRect::height}));
        const auto isCovered = [&](int id) {
            const Box& box = graphLayout.boxes[id];
            return box.kind != Box::Kind::Frame && box.parent == graphLayout.findBoxAt(start.topLeft());
        };
        if (std::ranges::any_of(graphLayout.boxIndex.find(start), isCovered))
            return "a label covers a box";
    }
    const auto key = [](ValueId value, QPointF at) {
        return std::tuple(value, qRound(at.x() * 8), qRound(at.y() * 8));
    };
    std::set<std::tuple<ValueId, int, int>> arrowTips;
    for (const EdgeSegment& segment : graphLayout.edgeSegments) {
        for (int step = 1; step < 16; ++step) {
            const QPointF point = segment.evaluatePoint(step / 16.0, graphLayout.flow());
            const int box = graphLayout.findBoxAt(point);
            if (box != noId && graphLayout.boxes[box].kind != Box::Kind::Frame &&
                graphLayout.boxes[box].rect.adjusted(0.1, 0.1, -0.1, -0.1).contains(point))
                return "an edge passes through a box";
        }
        if (segment.hasArrow) {
            arrowTips.insert(key(segment.value, segment.to));
            continue;
        }
        const bool hasContinuation = std::ranges::any_of(
            graphLayout.edgeSegmentIndex.find(QRectF(segment.to, segment.to).adjusted(-0.1, -0.1, 0.1, 0.1)),
            [&](int id) {
                return &graphLayout.edgeSegments[id] != &segment && graphLayout.edgeSegments[id].value == segment.value;
            });
        if (!hasContinuation)
            return "an edge ends in the open";
    }
    return arrowTips.size() == expectedArrowCount ? "" : "not every use has an arrow of its own";
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void layoutSatisfiesInvariantsOnRandomGraphs()
    {
        for (unsigned seed = 0; seed < 160; ++seed) {
            const auto groupTree =
                std::make_shared<GroupTree>(makeRandomScopedModel(seed, 3 + (2 * seed), seed % 2 == 1));
            Layouter layouter(groupTree, {.modules = seed % 5 != 0, .horizontal = seed % 3 == 0});
            Expansion partialExpansion = computeFullExpansion(*groupTree);
            partialExpansion.removeIf([&](const QString& path) { return (groupTree->find(path) + seed) % 3 == 0; });
            for (const Expansion& expansion : {Expansion(), partialExpansion, computeFullExpansion(*groupTree)}) {
                const QString violation = findLayoutViolation(*layouter.layOut(expansion));
                QVERIFY2(violation.isEmpty(), qPrintable(QString("seed %1: %2").arg(seed).arg(violation)));
            }
        }
    }

    void layoutSatisfiesInvariantsOnOnnxTestModels()
    {
        for (const QString& path : listOnnxTestModels() | std::views::stride(5)) {
            const QString violation = findLayoutViolation(
                *computeExpandedLayout(getValueOrThrow(loadModel(path)), {.names = true, .attributes = true}));
            QVERIFY2(violation.isEmpty(), qPrintable(path + ": " + violation));
        }
    }

    void layoutSatisfiesInvariantsOnWideGraph()
    {
        QCOMPARE(findLayoutViolation(*computeExpandedLayout(makeRandomScopedModel(1, 4000, false), {.modules = false})),
                 "");
    }

    void layoutIsIndependentOfPreviousExpansion()
    {
        const auto groupTree = std::make_shared<GroupTree>(makeRandomScopedModel(7, 200, false));
        Layouter reusedLayouter(groupTree, {});
        reusedLayouter.layOut({});
        reusedLayouter.layOut({groupTree->group(1).path});
        QVERIFY(std::ranges::equal(reusedLayouter.layOut(computeFullExpansion(*groupTree))->boxes,
                                   computeExpandedLayout(makeRandomScopedModel(7, 200, false))->boxes, {}, &Box::rect,
                                   &Box::rect));
    }

    void layoutAlignsMainPathAcrossExpandedGroups()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            const GraphLayoutPtr graphLayout = computeExpandedLayout(makeRandomScopedModel(seed, 120, false));
            std::set<int> centres;
            for (const Box& box : graphLayout->boxes) {
                if (box.node != noId && graphLayout->groupTree->flow().mainInput(box.node) != noId)
                    centres.insert(qRound(box.rect.center().x() + 0.1));
            }
            QCOMPARE(centres.size(), 1U);
        }
    }

    void layoutRoutesResidualEdgeNextToBlock()
    {
        const GraphLayoutPtr graphLayout = computeExpandedLayout(
            parseModel("g (float[1] x) => (float[1] y) { a = Relu(x) b = Relu(a) y = Add(b, x) }"));
        const QRectF block = getNodeRect(*graphLayout, 0).adjusted(-20, -1000, 20, 1000);
        QVERIFY(std::ranges::all_of(graphLayout->edgeSegments,
                                    [&](const EdgeSegment& segment) { return block.contains(segment.to); }));
    }

    void layoutInlinesConstantsAndPlacesSourcesAboveConsumer()
    {
        const GraphLayoutPtr graphLayout = computeExpandedLayout(parseModel(R"(g (float[1] x) => (float[1] y) {
            k = Constant<value = int64[2] {1, -1}>() n = RandomNormal<shape = [1]>()
            a = Reshape(x, k) b = Relu(a) y = Add(b, n) })"));
        QCOMPARE(graphLayout->findNodeBox(0), graphLayout->findNodeBox(2));
        QCOMPARE(graphLayout->boxes[graphLayout->findNodeBox(2)].nodeLabel->rows.at(0).text, "[1, -1]");
        QCOMPARE(getNodeRect(*graphLayout, 1).top(), getNodeRect(*graphLayout, 3).top());
    }

    void layoutExpandsSubgraphsAndShowsCapturedValues()
    {
        const GraphLayoutPtr graphLayout = computeExpandedLayout(makeBranchingModel());
        QStringList outer;
        for (const Box& box : graphLayout->boxes) {
            if (box.kind == Box::Kind::Outer)
                outer << box.nodeLabel->title;
        }
        QCOMPARE(outer, QStringList({"x", "r"}));
        for (NodeId node = 0; node < std::ssize(graphLayout->groupTree->index().nodes()); ++node)
            QCOMPARE(graphLayout->boxes[graphLayout->findNodeBox(node)].node, node);
    }

    void layoutExpandsRecursiveFunctionOnce()
    {
        const auto groupTree =
            std::make_shared<GroupTree>(parseModel(R"(g (float[1] x) => (float[1] y) { y = local.F(x) }
            <domain: "local", opset_import: ["local" : 1]> F (p) => (q) { q = local.F(p) })"));
        Expansion all;
        for (const Group& group : groupTree->groups())
            all << group.path;
        QCOMPARE(Layouter(groupTree, {}).layOut(all)->boxes.size(), 6U);
    }

    void groupTreeUsesScopeMetadataAndCountsParameters()
    {
        onnx::ModelProto proto =
            parseProto("g (float[4] x) => (float[4] y) { a = Mul(x, w) b = Mul(a, w) c = Relu(b) y = Neg(c) }",
                       {makeRandomTensor("w", {4})});
        for (onnx::NodeProto& node : *proto.mutable_graph()->mutable_node() | std::views::take(3)) {
            onnx::StringStringEntryProto& entry = *node.add_metadata_props();
            entry.set_key("pkg.torch.onnx.name_scopes");
            entry.set_value("['', 'net', 'net.mlp', 'op']");
        }
        const GroupTree groupTree{Model(Skeleton(proto))};
        const Group& group = groupTree.group(groupTree.getNodeGroup(0));
        QCOMPARE(group.name, "net/mlp");
        QCOMPARE(group.totals.nodes, 3);
        QCOMPARE(group.totals.parameters, 4);
        QCOMPARE(groupTree.getNodeGroup(3), mainGroup);
    }

    void groupTreeUnwrapsRootAndGroupsShapeComputations()
    {
        std::string body;
        for (int i = 0; i < 40; ++i) {
            body += std::format(R"(["/net/b{0}/Shape"] s{0} = Shape(v{0}) t{0} = Abs(s{0}) u{0} = Abs(t{0})
                                   ["/net/b{0}/Reshape"] v{1} = Reshape(v{0}, u{0}) )",
                                i, i + 1);
        }
        const GroupTree groupTree(parseModel("g (float[4] v0) => (float[4] y) { " + body + " y = Neg(v40) }"));
        const Group& shapes = groupTree.group(groupTree.getNodeGroup(1));
        QCOMPARE(shapes.kind, Group::Kind::Shapes);
        QCOMPARE(shapes.nodes, std::vector({0, 1, 2}));
        QCOMPARE(groupTree.group(shapes.parent).path, "/b0");
    }

    void dataflowAnalysisClassifiesShapeComputations()
    {
        const Model model = parseModel(R"(g (float[4] x) => (float[4] y) {
            s = Shape(x) t = Abs(s) r = Reshape(x, t) f = Cast<to = 1>(s) y = Mul(r, f) })");
        const DataflowAnalysis flow(model.index());
        using enum DataflowAnalysis::Role;
        for (const auto& [node, role] : std::views::enumerate(std::array{Shape, Shape, Data, Auxiliary, Data}))
            QCOMPARE(flow.role(static_cast<NodeId>(node)), role);
    }

    void groupTreeGroupsRepeatedBlocksOfUnscopedModel()
    {
        std::string nodes = "v0 = Exp(x) ";
        for (int block = 0; block < 60; ++block)
            nodes += std::format("m{0} = MatMul(v{0}, w) r{0} = Relu(m{0}) v{1} = Add(r{0}, v{0}) ", block, block + 1);
        const GroupTree tree(parseModel("g (float[4,4] x) => (float[4,4] y) { " + nodes + "y = Softmax(v60) }",
                                        {makeRandomTensor("w", {4, 4})}));
        QCOMPARE(tree.group(mainGroup).nodes.size(), 2);
        const Group& repeated = tree.group(tree.group(mainGroup).children.at(0));
        QCOMPARE(repeated.name, "MatMul, Relu ×60");
        QCOMPARE(tree.group(repeated.children.at(1)).nodes, (std::vector{4, 5, 6}));
    }

    void shapeLabelsAbbreviateLongSymbolsAndExpressions()
    {
        const Model model =
            parseModel("g (float[exported_dimension_0,3,48,exported_dimension_1] x) => (float[?] y) { y = Shape(x) }");
        const Shape shape{
            {.symbol = "exported_dimension_0"}, {.symbol = "(exported_dimension_1 + 1234567) // 8"}, {16}};
        const ShapeLabels labels(model.index());
        QCOMPARE(formatShape(labels.abbreviateShape(getDeclaredShape(model.index(), model.index().find("x")).value())),
                 "N×3×48×W");
        QCOMPARE(labels.abbreviateShape({{.symbol = "(exported_dimension_1 + 7) // 8 * 2 + 100"}}).front().symbol,
                 "≈W/4");
        QCOMPARE(formatShape(labels.evaluateShape(shape)), "1×154322×16");
    }

    void describeConstantListsScalesAndHalfPrecisionScalars()
    {
        const Model model = parseModel(
            "g () => (float[4] y) <float[4] scales = {1, 1, 2, 0.5}, float16 half = {14336}> { y = Identity(scales) }");
        QCOMPARE(describeConstant(model, model.index().find("scales")), "[1, 1, 2, 0.5]");
        QCOMPARE(describeConstant(model, model.index().find("half")), "0.5");
    }

    void groupTreeKeepsUnscopedNodesInModuleAfterPrefix()
    {
        const Model model = parseModel(R"(g (float[1] x) => (float[1] y) {
        [Size_0] n = Shape(x) ["/block/Reshape"] r = Reshape(x, n) ["/block/Neg"] a = Neg(r)
        ["/head/Abs"] b = Abs(a) ["/head/Exp"] y = Exp(b) })");
        const GroupTree groupTree(getValueOrThrow(applyEdit(PrefixNames{"enc/"}, model)).model);
        QCOMPARE(groupTree.getContainingGroup(0), groupTree.getContainingGroup(1));
    }
};

const bool layoutSuite = addSuite<LayoutTest>();

} // namespace lapidary::test

#include "layout_test.moc"
