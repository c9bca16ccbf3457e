#include "model/io/model/model_format.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/windows.h"
#include "views/convert/converter_page.h"

#include <QAbstractItemModelTester>
#include <QMimeData>

namespace lapidary::test {

class ConverterPageTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

    static void dropPath(ConverterPage& page, const QString& path)
    {
        page.resize(1200, 700);
        page.show();
        dropFiles(page, {path});
        QTRY_VERIFY(page.isIdle());
    }

    static void clickButton(ConverterPage& page, const QString& text)
    {
        const auto buttons = page.findChildren<QPushButton*>();
        const auto button = std::ranges::find(buttons, text, &QPushButton::text);
        QVERIFY(button != buttons.end());
        QTest::mouseClick(*button, Qt::LeftButton);
        QTRY_VERIFY(page.isIdle());
    }

private slots:
    void convertProcessesDroppedDirectory()
    {
        writeFile("in/a.csv", "1,2\n3,4\n");
        writeFile("in/a.tsv", "5\t6\n");
        writeFile("in/bad.csv", "1,2\n3,oops\n");
        writeFile("in/m.onnx", getModelBytes(makeBranchingModel()));
        writeFile("in/notes.md", "not a tensor");
        ConverterPage page;
        auto* queue = page.findChild<ConversionQueue*>();
        const QAbstractItemModelTester tester(queue);
        dropPath(page, "in");
        QCOMPARE(queue->rowCount(), 4);
        QCOMPARE(queue->index(0, ConversionQueue::Contents).data().toString(), "float32 2×2");
        clickButton(page, "Convert");
        QCOMPARE(readIntegers(readTensorFile("in/a.pb").runtimeValue.tensor, 0, 4), (Dims{1, 2, 3, 4}));
        QCOMPARE(readIntegers(readTensorFile("in/a_2.pb").runtimeValue.tensor, 0, 2), (Dims{5, 6}));
        QVERIFY(queue->index(2, ConversionQueue::Outcome).data().toString().contains("oops"));
        QVERIFY(!QFile::exists("in/bad.pb"));
        VERIFY_OK(loadModel("in/m.txtpb"));
        const std::unique_ptr<QMimeData> dragData(queue->mimeData({queue->index(0, 0)}));
        QCOMPARE(dragData->urls().at(0).fileName(), "a.pb");
    }

    void convertConfirmsOverwrite()
    {
        writeFile("t.pb", "precious");
        ConverterPage page;
        dropPath(page, writeFile("t.csv", "1,2\n"));
        clickButton(page, "Convert");
        clickButton(page, "Keep Both");
        QCOMPARE(readFile("t.pb"), "precious");
        QVERIFY(QFile::exists("t_2.pb"));
        clickButton(page, "Convert");
        clickButton(page, "Replace");
        QCOMPARE(readFile("t.pb"), readFile("t_2.pb"));
    }

    void convertAppliesEnteredOptions()
    {
        ConverterPage page;
        dropPath(page, writeFile("shaped.csv", "1,2,3,4,5,6\n"));
        const auto fields = page.findChildren<QLineEdit*>();
        QTest::keyClicks(*std::ranges::find(fields, "Dimensions", &QWidget::accessibleName), "3, -1");
        clickButton(page, "Convert");
        QCOMPARE(readTensorFile("shaped.pb").runtimeValue.tensor.dims, (Dims{3, 2}));
    }
};

const bool converterPageSuite = addSuite<ConverterPageTest>();

} // namespace lapidary::test

#include "converter_page_test.moc"
