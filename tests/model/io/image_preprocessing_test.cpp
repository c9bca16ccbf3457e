#include "model/io/tensor/read.h"
#include "model/io/tensor/write.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QImageWriter>

namespace lapidary::test {

class ImagePreprocessingTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

private slots:
    void readJpegAppliesExifOrientation()
    {
        QImage image(32, 16, QImage::Format_RGB888);
        image.fill(Qt::red);
        {
            QImageWriter writer("turned.jpg");
            writer.setTransformation(QImageIOHandler::TransformationRotate90);
            QVERIFY(writer.write(image));
        }
        QCOMPARE(readTensorFile("turned.jpg").runtimeValue.tensor.dims, (Dims{1, 3, 32, 16}));
        const std::string jpegBytes = readFile("turned.jpg");
        VERIFY_ERROR(
            catchErrors([&] { readTensorFile(writeFile("cut.jpg", jpegBytes.substr(0, jpegBytes.size() - 9))); }),
            TruncatedFile);
    }

    void preprocessImageLetterboxesAndNormalizes()
    {
        const Tensor red = makeTensorFromIntegers(T::UINT8, {1, 3, 3}, Dims{255, 0, 0, 255, 0, 0, 255, 0, 0});
        const Tensor input = preprocessImage(
            red, {QSize(3, 3), ImageFit::Letterbox, ImageLayout::Nhwc, ImageChannels::Bgr, {{0.5}, {0.5}}, 255});
        QCOMPARE(input.dims, (Dims{1, 3, 3, 3}));
        QCOMPARE(readReals(input, 6, 6), (std::vector<double>{1, 1, 1, -1, -1, 1}));
    }

    void writePngPreservesUint16AndRescalesFloats()
    {
        const Tensor uint16Image = makeTensorFromIntegers(T::UINT16, {1, 2, 1, 2}, Dims{1, 60000, 300, 65535});
        QVERIFY(writeTensorFile(RuntimeValue::fromTensor(uint16Image), "deep.png").isEmpty());
        QCOMPARE(readTensorFile("deep.png").runtimeValue.tensor.bytes->readAll(), uint16Image.bytes->readAll());
        QCOMPARE(
            writeTensorFile(RuntimeValue::fromTensor(makeTensorFromIntegers(T::FLOAT, {3}, Dims{-1, 0, 4})), "line.png")
                .size(),
            1);
        QCOMPARE(readIntegers(readTensorFile("line.png").runtimeValue.tensor, 0, 3), (Dims{0, 51, 255}));
    }

    void tileLayoutMapsEveryElementToPixel()
    {
        for (const Dims& dims : {Dims{5, 2, 3}, Dims{2, 5, 3, 3}, Dims{1000}, Dims{}}) {
            const TileLayout tileLayout(Slicing::forImage(dims, false), true);
            for (std::int64_t index = 0; index < countElements(dims); ++index)
                QCOMPARE(tileLayout.getElementIndex(tileLayout.findPixel(index).value()),
                         index - index % tileLayout.channels());
        }
    }
};

const bool imagePreprocessingSuite = addSuite<ImagePreprocessingTest>();

} // namespace lapidary::test

#include "image_preprocessing_test.moc"
