#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/windows.h"
#include "views/common/banner.h"
#include "views/common/list_view.h"
#include "views/common/sortable_table.h"
#include "views/compare/changes_panel.h"
#include "views/deploy/target_selector.h"
#include "views/edits/edit_dialog.h"
#include "views/graph/graph_panel.h"
#include "views/interface/interface_model.h"
#include "views/run/inputs_table.h"
#include "views/run/run_panel.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QSettings>
#include <QSpinBox>

namespace lapidary::test {

class DeployToolsTest : public QObject {
    Q_OBJECT

    static QString writeGraphFile(const std::string& graph)
    {
        return writeFile("model.onnx", getModelBytes(parseModel(graph)));
    }

private slots:
    void bannerOffersSimplifyAfterShapeBecomesStatic()
    {
        const WindowDriver driver(
            writeGraphFile("g (float[N,4] x) => (float[N,4] y) { n = Size(x) f = Cast<to=1>(n) y = Mul(x, f) }"));
        QCOMPARE(driver.getBannerText(), "");
        typeInCell(driver.find<ListView>("Inputs and outputs"), "x", InterfaceModel::ShapeColumn, "2,4");
        driver.waitUntilIdle();
        QVERIFY(driver.getBannerText().contains("static"));
        driver.click("Simplify");
        QVERIFY(driver.getBannerText().contains("from 3 nodes to 1") && driver.getBannerText().contains("Verified"));
        QVERIFY(driver.window.findChild<HistoryComparison*>()->isVisible());
        driver.trigger("Undo");
        QCOMPARE(driver.index().nodes().size(), 3);
        QCOMPARE(driver.getBannerText(), "");
    }

    void deployPagePlansAppliesAndCompares()
    {
        const WindowDriver driver(writeGraphFile("g (float[N,4] x) => (float[N,4] y) { y = Trilu(x) }"));
        driver.trigger("Deploy");
        const auto waitForPage = [&] { QTRY_VERIFY_WITH_TIMEOUT(driver.window.currentPage()->isIdle(), 120'000); };
        auto& target = driver.find<TargetSelector>("Target");
        QVERIFY(target.itemText(target.findData("qnn")).contains("untested"));
        target.setCurrentIndex(target.findData("opencv"));
        waitForPage();
        QCOMPARE(getRowTexts(driver.find<ListView>("Violations")).size(), 0);
        QTest::keyClicks(&driver.find<QLineEdit>("Size of N"), "3");
        waitForPage();
        QVERIFY(getRowTexts(driver.find<ListView>("Violations")).value(0).contains("Where"));
        driver.click("Prepare");
        waitForPage();
        QCOMPARE(driver.document().undoStack().count(), 1);
        QCOMPARE(formatType(getDeclaredType(driver.index(), driver.index().find("y"))), "float32[3×4]");
        QCOMPARE(getRowTexts(driver.find<ListView>("Violations")).size(), 0);
        QCOMPARE(getRowTexts(driver.find<SortableTable>("Before and after")).size(), 4);
        const QPointer deployPage = driver.window.currentPage();
        delete &driver.page();
        QTRY_VERIFY(!deployPage);
        QSettings().remove("target");
    }

    void precisionSkipsSelectedNodes()
    {
        const WindowDriver driver(
            writeGraphFile("g (float[4] x) => (float[4] y) { a = Relu(x) b = Tanh(a) y = Neg(b) }"));
        driver.page().workspace()->selection().select(Item::fromNode(1));
        driver.trigger("Change Precision");
        driver.find<QCheckBox>("Keep the selected nodes (1)").click();
        driver.click("Apply");
        QCOMPARE(formatTypeName(driver.document().shapes()->type(driver.index().find("a"))), "float16");
        QCOMPARE(formatTypeName(driver.document().shapes()->type(driver.index().find("b"))), "float32");
    }

    void precisionUsesImageAndOptionsOfRunPanel()
    {
        const WindowDriver driver(
            writeGraphFile("g (float[1,3,H,W] x) => (float[1,3,H,W] y) { square = Mul(x, x) y = Sqrt(square) }"));
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::white);
        QVERIFY(image.save("white.png"));
        InputsTable& inputs = driver.page().workspace()->runPanel().inputs();
        inputs.useFile(QDir().absoluteFilePath("white.png"));
        inputs.setImageOptions(
            {.size = {4, 4}, .normalization = {{0}, {0.001}}}); // the square of 1,000 overflows float16
        driver.trigger("Change Precision");
        driver.click("Apply");
        QVERIFY2(driver.getBannerText().contains("the samples"), qPrintable(driver.getBannerText()));
        QCOMPARE(formatTypeName(driver.document().shapes()->type(driver.index().find("square"))), "float32");
    }

    void unverifiedEditRequiresConfirmation()
    {
        const WindowDriver driver(writeGraphFile("g (float[4] x) => (float[4] y) { y = Plugin(x) }"));
        driver.trigger("Change Opset");
        driver.find<QSpinBox>("Opset").setValue(13);
        driver.click("Apply");
        QVERIFY(driver.getBannerText().contains("cannot be verified"));
        const auto* banner = driver.window.findChild<EditDialog*>()->findChild<Banner*>();
        QCOMPARE_GE(banner->minimumHeight(), banner->heightForWidth(banner->width()));
        QCOMPARE(driver.index().opset(""), 17);
        driver.click("Apply Anyway");
        QCOMPARE(driver.index().opset(""), 13);
        QVERIFY(driver.getBannerText().contains("Not verified"));
    }

    void targetCheckListsHighlightsAndFixesViolations()
    {
        const WindowDriver driver(
            writeGraphFile("g (float[4] x) => (float[4] y) { a = Relu(x) [swish] y = HardSwish(a) }"));
        auto& list = driver.find<ListView>("Problems");
        const QAbstractItemModelTester tester(list.model());
        driver.trigger("Check Against Target");
        driver.find<QSpinBox>("Maximum opset").setValue(13);
        driver.find<QLineEdit>("Unsupported types").setText("float99");
        driver.click("Check");
        QVERIFY(driver.getBannerText().contains("float99"));
        driver.find<QLineEdit>("Unsupported types").clear();
        driver.click("Check");
        QVERIFY(list.isVisible());
        QCOMPARE(getRowTexts(list).size(), 2);
        QVERIFY(getRowTexts(list)[1].contains("swish") && getRowTexts(list)[1].endsWith("Convert to opset 13"));

        GraphView& graph = driver.page().workspace()->graph().view();
        const QImage highlightedImage = graph.grab().toImage();
        driver.click("Clear");
        QVERIFY(getRowTexts(list).isEmpty() && graph.grab().toImage() != highlightedImage);

        driver.trigger("Check Against Target"); // the dialog retains the previous limits
        driver.click("Check");
        list.setCurrentIndex(list.model()->index(1, 0));
        QCOMPARE(driver.getSelectedItem(), Item::fromNode(1));
        driver.click("Convert to opset 13");
        QCOMPARE(driver.index().opset(""), 13);
        QVERIFY(getRowTexts(list).isEmpty() && driver.find<QLabel>("Target").text().contains("no violations"));
        driver.trigger("Undo");
        QCOMPARE(getRowTexts(list).size(), 2);
    }
};

const bool deployToolsSuite = addSuite<DeployToolsTest>();

} // namespace lapidary::test

#include "deploy_tools_test.moc"
