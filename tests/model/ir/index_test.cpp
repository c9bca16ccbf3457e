#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class IndexTest : public QObject {
    Q_OBJECT

private slots:
    void indexRecordsUsesInSubgraphs()
    {
        const Model model = makeBranchingModel();
        const Index& index = model.index();
        QCOMPARE(index.value(index.find("w")).uses.size(), 2);
        const Node& ifNode = index.node(index.value(index.find("z")).producer);
        QCOMPARE(ifNode.captures, (std::vector{index.find("x"), index.find("w"), index.find("r")}));
        QCOMPARE(index.find("m"), noId);
        const Node& call = index.node(index.value(index.find("a", ifNode.subgraphs[0])).producer);
        QCOMPARE(index.scope(call.callee).function->name(), "Twice");
    }

    void downstreamTraversalCoversSubgraphsAndFunctions()
    {
        const Model model = makeBranchingModel();
        const Index& index = model.index();
        const std::vector<bool> reached = index.markDownstreamValues(std::vector{index.find("w")});
        QVERIFY(reached[index.find("y")]);
        QVERIFY(reached[index.scopes().back().outputs[0]]);
        QVERIFY(!reached[index.find("r")]);
    }

    void indexAcceptsCyclesAndUndefinedValues()
    {
        const Model model =
            parseModel("g (float[2] x) => (float[2] y) { a = Add(x, b) b = Relu(a) y = Add(b, nowhere) }");
        const Index& index = model.index();
        QCOMPARE(index.value(index.find("b")).uses.size(), 2);
        QVERIFY(!index.value(index.find("nowhere")).isDefined());
    }
};

const bool indexSuite = addSuite<IndexTest>();

} // namespace lapidary::test

#include "index_test.moc"
