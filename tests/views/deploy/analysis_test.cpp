#include "model/edits/interface/adapting_edits.h"
#include "model/ir/constant.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/windows.h"
#include "views/common/sortable_table.h"
#include "views/graph/graph_panel.h"
#include "views/run/inputs_table.h"
#include "views/run/run_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace lapidary::test {

class AnalysisTest : public QObject {
    Q_OBJECT

    static QString writeImageClassifier()
    {
        onnx::ModelProto proto = parseProto(
            R"(g (float[1,3,H,W] x) => (float[1,3] y) {
            [first] a = Conv(x, w1) [relu] r = Relu(a) [second] b = Conv(r, w2) p = GlobalAveragePool(b) y = Flatten(p) })",
            {makeTensor<float>("w1", onnx::TensorProto::FLOAT, {3, 3, 1, 1}, {1, 0, 0.1, 0, 1, 0, 0.3, 0, 1}),
             makeTensor<float>("w2", onnx::TensorProto::FLOAT, {3, 3, 1, 1}, {1, 0, 0, 0.2, 1, 0, 0, 0, 1})});
        proto.add_metadata_props()->set_key("names");
        proto.mutable_metadata_props(0)->set_value("{0: 'red', 1: 'green', 2: 'blue'}");
        return writeFile("classifier.onnx", proto.SerializeAsString());
    }

    static QString writeImage(const QString& path, const QColor& color, QSize size = {10, 6})
    {
        QImage image(size, QImage::Format_RGB32);
        image.fill(color);
        QDir().mkpath(QFileInfo(path).path());
        image.save(path);
        return QFileInfo(path).absoluteFilePath();
    }

    static void dropImageDirectory(const WindowDriver& driver)
    {
        writeImage("images/a.png", Qt::green);
        writeImage("images/b.png", Qt::blue);
        dropFiles(driver.page().workspace()->graph(), {QFileInfo("images").absoluteFilePath()});
    }

    static QString listBoxTitles(const WindowDriver& driver)
    {
        return mapToStrings(driver.page().workspace()->graph().view().scene().picture->boxes,
                            [](const Box& box) { return box.nodeLabel->title; })
            .join(u' ');
    }

private slots:
    void quantizeLandsOnLayersAndRepeatsWithKeptLayer()
    {
        const WindowDriver driver(writeImageClassifier());
        dropImageDirectory(driver);
        driver.trigger("Quantize");
        driver.click("Apply");
        driver.waitUntilIdle();
        auto& layers = driver.find<SortableTable>("Layer errors");
        QVERIFY2(layers.isVisible(), qPrintable(driver.getBannerText()));
        QCOMPARE(listBoxTitles(driver), "x Conv Relu Conv GlobalAveragePool Flatten y");
        QCOMPARE(getRowTexts(layers).front().section(" | ", 0, 0), "first");

        layers.selectRow(1); // the Relu stands for its layer
        driver.click("Keep These in Float");
        driver.waitUntilIdle();
        QCOMPARE(driver.document().undoStack().count(), 1);
        QVERIFY(findConstant(driver.index(), driver.index().find("w1")) && driver.index().find("w2") == noId);
        QVERIFY(layers.model()->rowCount() > 0);

        driver.trigger("Fold Q/DQ Nodes");
        QCOMPARE(listBoxTitles(driver).count("DequantizeLinear"), 4);
        driver.trigger("Fold Q/DQ Nodes");
        driver.trigger("Undo");
        QVERIFY(driver.index().find("w2") != noId);
    }

    void quantizeWithoutSamplesChangesNothing()
    {
        const WindowDriver driver(writeImageClassifier());
        driver.trigger("Quantize");
        driver.click("Apply");
        QVERIFY(QApplication::activeModalWidget());
        QCOMPARE(driver.document().undoStack().count(), 0);
        driver.click("Cancel");
    }

    void fuseSimplifiesFirst()
    {
        const WindowDriver driver(writeFile(
            "gemm.onnx", getModelBytes(parseModel(
                             "g (float[2,4] x) => (float[2,4] y) { m = MatMul(x, w) i = Identity(m) y = Add(i, b) }",
                             {makeRandomTensor("w", {4, 4}), makeRandomTensor("b", {4})}))));
        driver.trigger("Fuse");
        driver.click("Apply");
        QCOMPARE(listBoxTitles(driver), "x Gemm y");
    }

    void costsFollowTheLastRun()
    {
        const WindowDriver driver(writeImageClassifier());
        dropFiles(driver.page().workspace()->graph(), {writeImage("wide.png", Qt::red)});
        driver.waitUntilIdle();
        driver.trigger("Costs");
        QVERIFY(getRowTexts(driver.find<SortableTable>("Costs"))
                    .front()
                    .startsWith("first | Conv | 540 | 9 |")); // 10 × 6 × 3 × 3
    }

    void predictionsStepThroughSamplesWithLabels()
    {
        const WindowDriver driver(writeImageClassifier());
        dropImageDirectory(driver);
        driver.trigger("Predictions");
        driver.click("Show");
        QTRY_VERIFY(driver.find<QLabel>("Prediction").text().startsWith("green"));
        driver.find<QComboBox>("Sample").setCurrentIndex(1);
        QTRY_VERIFY(driver.find<QLabel>("Prediction").text().startsWith("blue"));
    }

    void benchmarkShowsTheExecutedGraph()
    {
        const WindowDriver driver(writeImageClassifier());
        dropImageDirectory(driver);
        driver.trigger("Benchmark");
        driver.click("Run");
        QTRY_VERIFY_WITH_TIMEOUT(driver.window.currentPage()->isIdle(), 60'000);
        const QStringList kernels = getRowTexts(driver.find<SortableTable>("Executed nodes"));
        QCOMPARE(kernels.filter("Conv | CPU").size(), 2);
        QVERIFY(kernels.filter("| Relu |").isEmpty());
    }

    void reduceSavesTheFailingNode()
    {
        const WindowDriver driver(writeImageClassifier());
        dropImageDirectory(driver);
        driver.trigger("Reduce");
        driver.find<QLineEdit>("Command").setText(R"(sh -c "! grep -q Flatten $0" {})");
        driver.click("Reduce");
        onnx::ModelProto reduced;
        QVERIFY(reduced.ParseFromString(readFile("classifier.reduced.onnx")));
        QCOMPARE(reduced.graph().node_size(), 1);
    }

    void invalidImageSizeOffersResize()
    {
        const WindowDriver driver(writeFile(
            "pyramid.onnx",
            getModelBytes(parseModel(R"(g (float[1,3,H,W] x) => (float[1,3,?,?] y) <float[4] scales = {1,1,4,4}> {
            p = MaxPool<kernel_shape=[4,4], strides=[4,4]>(x) r = Resize(p, "", scales) y = Add(r, x) })"))));
        dropFiles(driver.page().workspace()->graph(), {writeImage("odd.png", Qt::red, {16, 9})});
        driver.waitUntilIdle();
        driver.click("Resize");
        QCOMPARE(driver.document().getCostShapes().description, "x = 1×3×8×16");
    }

    void preprocessingStepStopsImageNormalization()
    {
        const WindowDriver driver(writeImageClassifier());
        InputsTable& inputs = driver.page().workspace()->runPanel().inputs();
        inputs.useFile(writeImage("red.png", Qt::red));
        inputs.setImageOptions({.normalization = {{0.5}, {0.5}}});
        driver.document().apply(AddPreprocessing{.input = "x", .scale = {1.0 / 255}}, [](const Result<EditResult>&) {});
        driver.waitUntilIdle();
        QVERIFY(inputs.imageOptions().value().normalization.isEmpty());
        driver.trigger("Undo");
        QVERIFY(!inputs.imageOptions().value().normalization.isEmpty());
    }
};

const bool analysisSuite = addSuite<AnalysisTest>();

} // namespace lapidary::test

#include "analysis_test.moc"
