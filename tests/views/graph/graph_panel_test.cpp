#include "views/graph/graph_panel.h"

#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "views/browse/browse_panels.h"
#include "views/browse/search_panel.h"
#include "views/graph/scene.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTreeWidget>

namespace lapidary::test {
namespace {

/// Sixty blocks of three nodes, so that the graph is initially collapsed.
Model makeResidualBlocksModel(const std::string& before = "v0 = Identity(x)")
{
    std::string body = before;
    for (int i = 0; i < 60; ++i) {
        body += std::format(R"( ["/block.{0}/Mul"] a{0} = Mul(v{0}, w) ["/block.{0}/Relu"] b{0} = Relu(a{0})
                                ["/block.{0}/Add"] v{1} = Add(b{0}, v{0}))",
                            i, i + 1);
    }
    return parseModel("g (float[16] x) => (float[16] v60) { " + body + " }",
                      {makeRandomTensor("w", {16}), makeRandomTensor("big", {64})});
}

struct GraphPanelFixture {
    explicit GraphPanelFixture(const Model& model) : document(model), selection(document), panel(document, selection)
    {
        panel.resize(700, 700);
        panel.show();
        waitUntilIdle();
    }

    void waitUntilIdle() { QTRY_VERIFY(panel.isIdle()); }

    const Box& getNodeBox(NodeId node) const
    {
        return view.scene().picture->boxes[view.scene().picture->findNodeBox(node)];
    }
    QPoint mapCenterToView(const QRectF& rect) const { return view.getViewport().map(rect.center()).toPoint(); }

    void trigger(Page::Menu menu, const QString& name)
    {
        const QList<QAction*> actions = panel.getMenuActions(menu);
        const auto found = std::ranges::find(actions, name, &QAction::iconText);
        QVERIFY(found != actions.end());
        (*found)->trigger();
        waitUntilIdle();
    }

    Document document;
    Selection selection;
    GraphPanel panel;
    GraphView& view = panel.view();
};

} // namespace

class GraphPanelTest : public QObject {
    Q_OBJECT

private slots:
    void groupExpandsInPlaceAndRowClickSelectsWeight()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        QCOMPARE(graph.getNodeBox(4).kind, Box::Kind::Collapsed);
        const QPoint anchorPoint = graph.mapCenterToView(graph.getNodeBox(1).rect);
        QTest::mouseClick(&graph.view, Qt::LeftButton, {}, graph.mapCenterToView(graph.getNodeBox(4).rect));
        QCOMPARE(graph.selection.nodes(), std::vector({4, 5, 6}));
        QTest::mouseDClick(&graph.view, Qt::LeftButton, {}, graph.mapCenterToView(graph.getNodeBox(4).rect));
        graph.waitUntilIdle();
        QCOMPARE(graph.getNodeBox(4).kind, Box::Kind::Node);
        QVERIFY((graph.mapCenterToView(graph.getNodeBox(1).rect) - anchorPoint).manhattanLength() <= 2);

        const QSignalSpy requests(&graph.panel, &GraphPanel::tensorRequested);
        QTest::mouseClick(&graph.view, Qt::LeftButton, {}, graph.mapCenterToView(graph.getNodeBox(4).rowRect(0)));
        QCOMPARE(graph.selection.current().value, graph.document.current().index().find("w"));
        QTest::mouseDClick(&graph.view, Qt::LeftButton, {}, graph.mapCenterToView(graph.getNodeBox(4).rowRect(0)));
        QCOMPARE(requests.size(), 1);
    }

    void keyboardNavigationFollowsEdgesAndHistory()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        graph.selection.reveal(Item::fromNode(121));
        graph.waitUntilIdle();
        QVERIFY(graph.view.getViewport().area.contains(graph.getNodeBox(121).rect));
        QTest::keyClick(&graph.view, Qt::Key_Down);
        QCOMPARE(graph.selection.current().node, 122);
        graph.trigger(Page::Menu::Go, "Back");
        QCOMPARE(graph.selection.current().node, 121);
        graph.trigger(Page::Menu::Go, "Forward");
        QCOMPARE(graph.selection.current().node, 122);
        graph.trigger(Page::Menu::Go, "Trace Upstream");
        QTRY_COMPARE(graph.selection.nodes().size(), 123U);
        graph.trigger(Page::Menu::Go, "Back");
        QCOMPARE(graph.selection.current().node, 122);
    }

    void rubberBandSelectsNodesAndEdgeClickSelectsValue()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        const QRectF selectionRect = graph.view.getViewport().map(graph.getNodeBox(1).rect | graph.getNodeBox(4).rect);
        QTest::mousePress(&graph.view, Qt::LeftButton, Qt::ShiftModifier,
                          selectionRect.topLeft().toPoint() - QPoint(9, 9));
        QMouseEvent move(QEvent::MouseMove, selectionRect.bottomRight(), selectionRect.bottomRight(), Qt::NoButton,
                         Qt::LeftButton, Qt::ShiftModifier);
        QApplication::sendEvent(&graph.view, &move);
        QTest::mouseRelease(&graph.view, Qt::LeftButton, Qt::ShiftModifier, selectionRect.bottomRight().toPoint());
        QCOMPARE(graph.selection.nodes(), std::vector({1, 2, 3, 4, 5, 6}));
        QTest::mouseClick(&graph.view, Qt::LeftButton, {}, selectionRect.center().toPoint());
        QCOMPARE(graph.selection.current().value, graph.document.current().index().find("v1"));
    }

    void setModelPreservesViewportAndExpansion()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        graph.view.reveal(Item::fromNode(121));
        graph.waitUntilIdle();
        const QPoint before = graph.mapCenterToView(graph.getNodeBox(121).rect);
        graph.view.setModel(makeResidualBlocksModel("n = Neg(x) v0 = Neg(n)"), nullptr);
        graph.waitUntilIdle();
        QCOMPARE(graph.getNodeBox(122).node, 122);
        QVERIFY((graph.mapCenterToView(graph.getNodeBox(122).rect) - before).manhattanLength() <= 2);
    }

    void zoomIsAnchoredAtCursor()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        const QPointF cursorPosition(300, 200);
        const QPointF before = graph.view.mapToScene(cursorPosition);
        QWheelEvent wheel(cursorPosition, cursorPosition, {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&graph.view, &wheel);
        QVERIFY(graph.view.camera().zoom > 1.4);
        QVERIFY((graph.view.mapToScene(cursorPosition) - before).manhattanLength() < 2);
    }

    void collapsedGroupAggregatesOverlay()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        graph.view.setOverlay(
            {{{1, {QColor(255, 0, 0, 40), {}, Mark::Added}}, {2, {QColor(0, 0, 255, 90), {}, Mark::Changed}}}});
        const Highlights::BoxState boxState = graph.view.scene().highlights.getBoxState(graph.getNodeBox(1));
        QCOMPARE(boxState.marked, 2);
        QCOMPARE(boxState.tint, qRgba(0, 0, 255, 90));
    }

    void searchRevealsNodeAndSyncsOutline()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        const SearchPanel search(graph.document, graph.selection, graph.panel);
        OutlinePanel outline(graph.document, graph.selection, graph.panel);
        outline.show();
        QTest::keyClicks(search.findChild<QLineEdit*>(), "block.40 relu");
        QTest::keyClick(search.findChild<QLineEdit*>(), Qt::Key_Return);
        QTRY_COMPARE(graph.selection.current().node, 122);
        graph.waitUntilIdle();
        QCOMPARE(graph.view.scene().highlights.getBoxState(graph.getNodeBox(122)).matches, 1);
        QCOMPARE(outline.findChild<QTreeView*>()->currentIndex().parent().data().toString(), "block.40");
    }

    void outlineModelPassesItemModelTester()
    {
        OutlineModel outline;
        const QAbstractItemModelTester tester(&outline);
        outline.setStructure(std::make_shared<GroupTree>(makeBranchingModel()));
        QCOMPARE(outline.index(3, 0).data().toString(), "Function Twice");
    }

    void weightsPanelSortsAndSummarySelectsOperators()
    {
        GraphPanelFixture graph(makeResidualBlocksModel());
        WeightsPanel weights(graph.document, graph.selection, graph.panel);
        auto* list = weights.findChild<QTreeView*>();
        const QAbstractItemModelTester tester(list->model());
        QCOMPARE(list->model()->rowCount(), 0);
        weights.show();
        list->sortByColumn(WeightsModel::Size, Qt::DescendingOrder);
        QCOMPARE(list->model()->index(0, 0).data().toString(), "big");

        SummaryPanel summary(graph.document, graph.selection, graph.panel);
        summary.show();
        QTRY_VERIFY(!summary.isLoading());
        auto* tree = summary.findChild<QTreeWidget*>();
        tree->setCurrentItem(tree->findItems("Relu", Qt::MatchRecursive).value(0));
        QCOMPARE(graph.selection.nodes().size(), 60U);
    }

    void exportGraphSupportsAllFormatsAndSelection()
    {
        const Model model = makeBranchingModel();
        for (const QString path : {"g.svg", "g.png", "g.PDF"})
            VERIFY_OK(exportGraph(model, getDeclaredShapes(model), path, true));
        QVERIFY(readFile("g.svg").contains(">Sub</text>"));
        QVERIFY(readFile("g.svg").contains(", sans-serif"));
        QVERIFY(readFile("g.PDF").starts_with("%PDF"));
        QVERIFY(QImage("g.png").height() > 300);
        VERIFY_ERROR(exportGraph(model, getDeclaredShapes(model), "g.gif", true), UnsupportedFormat);
        QVERIFY(!QFile::exists("g.gif"));

        GraphPanelFixture graph(model);
        graph.selection.select(Item::fromNode(0));
        graph.panel.exportTo("part.svg", true);
        QTRY_VERIFY(QFile::exists("part.svg"));
        QVERIFY(readFile("part.svg").contains(">Relu</text>") && !readFile("part.svg").contains(">Neg</text>"));
    }
};

const bool graphPanelSuite = addSuite<GraphPanelTest>();

} // namespace lapidary::test

#include "graph_panel_test.moc"
