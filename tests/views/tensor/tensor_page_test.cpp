#include "model/io/convert/conversion.h"
#include "model/io/tensor/read.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "views/tensor/saving.h"
#include "views/tensor/tensor_page.h"
#include "views/tensor/tensor_pane.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QMimeData>

namespace lapidary::test {

class TensorPageTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

    static void waitUntilIdle(Page& page)
    {
        page.resize(1200, 700);
        page.show();
        QTRY_VERIFY((page.grab(), page.isIdle()));
    }

    static Tensor makeIotaTensor(const Dims& dims) { return generateTensor("generate(iota)", T::INT64, dims); }

private slots:
    void tableNavigatesToIndexAndCopiesRange()
    {
        TensorPage page("t", {RuntimeValue::fromTensor(makeIotaTensor({1'000'000, 3}))});
        waitUntilIdle(page);
        auto* table = page.findChild<TensorTable*>();
        const QAbstractItemModelTester tester(table->model());
        auto* index = page.findChild<QToolBar*>()->findChild<QLineEdit*>();
        QTest::keyClicks(index, "600000, 1\r");
        QTRY_COMPARE(page.findChild<ElementValueLabel*>()->text(), "[600000, 1] = 1800001");
        QTest::keyClick(table, Qt::Key_Right, Qt::ShiftModifier);
        QTest::keyClick(table, Qt::Key_Down, Qt::ShiftModifier);
        QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "1800001\t1800002\n1800004\t1800005");
        page.findChild<QAction*>("bits")->trigger();
        QTRY_COMPARE(table->currentIndex().data().toString(), "0x00000000001b7745");
    }

    void imageClickShowsElementValue()
    {
        TensorPage page("t", {RuntimeValue::fromTensor(makeIotaTensor({5, 6, 7}))});
        waitUntilIdle(page);
        auto* picture = page.findChild<ImageView*>();
        QTest::mouseClick(picture, Qt::LeftButton, {},
                          picture->getPixelCentre(picture->tileLayout().findPixel(100).value()).toPoint());
        QTRY_COMPARE(page.findChild<ElementValueLabel*>()->text(), "[2, 2, 2] = 100");
    }

    void cellEditInvokesCallback()
    {
        TensorPage page("t", {RuntimeValue::fromTensor(makeIotaTensor({2, 2}))});
        Dims edits;
        page.setCellEditor([&](std::int64_t index, const Tensor& value) {
            edits.append_range(Dims{index, readIntegers(value, 0, 1)[0]});
        });
        waitUntilIdle(page);
        QAbstractItemModel* cells = page.findChild<TensorTable*>()->model();
        QVERIFY(!cells->setData(cells->index(1, 0), "0.5"));
        QVERIFY(cells->setData(cells->index(1, 0), "-7"));
        QCOMPARE(edits, (Dims{2, -7}));
    }

    void differencePageShowsMaximum()
    {
        const Tensor after = generateTensor("generate(iota,0,3)", T::FLOAT, {4});
        const auto page = std::make_unique<TensorPage>("a and b", [&](const Context&) {
            return TensorContent::makeComparison({"a", makeIotaTensor({4})}, {"b", after});
        });
        waitUntilIdle(*page);
        QCOMPARE(page->findChildren<TensorPane*>().size(), 3);
        QCOMPARE(page->findChild<QLabel*>("Maximum")->text(), "6");
    }

    void pageSupportsScalarEmptyAndStringTensors()
    {
        for (const Tensor& tensor :
             {makeIotaTensor({}), makeIotaTensor({0, 3, 3}), makeTensorFromTexts(T::STRING, {2}, {"<b>", ""})}) {
            TensorPage page("t", {RuntimeValue::fromTensor(tensor)});
            waitUntilIdle(page);
            page.findChild<QAction*>("picture")->trigger();
            waitUntilIdle(page);
            QCOMPARE(page.findChild<QLabel*>("Elements")->text(), QString::number(tensor.count()));
        }
    }

    void weightDragProvidesTensorFile()
    {
        const Model model = parseModel("g () => (float[2] y) <float[2] w = {1, 2}> { y = Relu(w) }");
        const std::unique_ptr<QMimeData> dragData(makeWeightsMimeData(model, {model.index().find("w")}));
        QCOMPARE(readIntegers(readTensorFile(dragData->urls().at(0).toLocalFile()).runtimeValue.tensor, 0, 2),
                 (Dims{1, 2}));
    }
};

const bool tensorPageSuite = addSuite<TensorPageTest>();

} // namespace lapidary::test

#include "tensor_page_test.moc"
