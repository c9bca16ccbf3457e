#include "model/analysis/summary/summary.h"

#include "model/analysis/shape_inference.h"
#include "model/analysis/summary/cost.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class SummaryTest : public QObject {
    Q_OBJECT

private slots:
    void parameterCountIncludesSparseAndSubgraphWeights()
    {
        onnx::ModelProto proto = makeBranchingModel().skeleton();
        onnx::GraphProto& branch = *proto.mutable_graph()->mutable_node(1)->mutable_attribute(0)->mutable_g();
        onnx::TensorProto& values = *branch.add_sparse_initializer()->mutable_values();
        values.set_name("s");
        values.set_data_type(onnx::TensorProto::FLOAT16);
        values.add_dims(3);
        const Model model{Skeleton(proto)};
        QCOMPARE(countParameters(model), 7);
        const std::vector<TypeTotal> types = computeTotalsByType(listWeights(model));
        QCOMPARE(types.at(0).bytes, 16);
        QCOMPARE(types.at(1).bytes, 6);
    }

    void operatorCountsAreSortedByFrequency()
    {
        const Model model = parseModel("g (float[1] x) => (float[1] y) { a = Abs(x) b = Relu(a) y = Relu(b) }");
        QVERIFY((countOperatorUses(model) == std::vector<OperatorCount>{{"Relu", 2}, {"Abs", 1}}));
    }

    void searchCoversSubgraphsAndRanksExactMatchesFirst()
    {
        const Model model = makeBranchingModel();
        const SearchIndex search(model);
        QCOMPARE(model.index().node(search.find("SUB").at(0).node).proto->op_type(), "Sub");
        QCOMPARE(search.find("w").at(0).value, model.index().find("w"));
        QCOMPARE(search.find("relu act").size(), 1U);
        QVERIFY(search.find("relu flip").empty());
    }

    void traceFollowsSubgraphCapturesAndOutputs()
    {
        const Model model = makeBranchingModel();
        const Index& index = model.index();
        const auto traceOperators = [&](NodeId from, Direction direction) {
            QStringList operators;
            for (const NodeId node : traceDependencies(index, {&from, 1}, {}, direction))
                operators << QString::fromStdString(index.node(node).proto->op_type());
            return operators.join(u' ');
        };
        QCOMPARE(traceOperators(2, Direction::Upstream), "Relu If Neg Mul Twice Sub Add");
        QCOMPARE(traceOperators(0, Direction::Downstream), "Relu If Neg Sub");
    }

    void costCounterChargesFunctionBodyToCall()
    {
        const Model model = parseModel(R"(g (float[2,3] x, float[3,5] w) => (float[2,5] y) { y = local.F(x, w) }
        <domain: "local", opset_import: ["" : 17]> F (p, k) => (q) { q = MatMul(p, k) })");
        const Shapes shapes = getInferredShapes(model);
        QCOMPARE(CostCounter(model.index(), shapes).computeNodeCost(0).multiplyAccumulates, 30);
    }
};

const bool summarySuite = addSuite<SummaryTest>();

} // namespace lapidary::test

#include "summary_test.moc"
