#include "model/io/convert/conversion.h"
#include "model/tensor/elements.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace lapidary::test {

class TensorFilesTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

private slots:
    void tensorFileRoundTripsEveryTypeAndFormat()
    {
        for (const ElementInfo& info : getElementTypes()) {
            const Tensor tensor =
                makeTensorFromIntegers(info.type, {3, 1}, Dims{1, info.type == T::FLOAT8E8M0 ? 4 : 0, 1});
            for (const QString path : {"t.pb", "t.txt", "t.json", "t.csv", "t.tsv", "t.npy", "t.dat"}) {
                if (tensor.strings && path == "t.dat")
                    continue;
                writeTensorFile(RuntimeValue::fromTensor(tensor), path);
                QCOMPARE(detectFileContent(path), Content::Tensor);
                const Tensor reloaded = readTensorFile(path, {info.type, tensor.dims}).runtimeValue.tensor;
                QCOMPARE(readReals(reloaded, 0, 3), readReals(tensor, 0, 3));
            }
        }
    }

    void readTensorFileDetectsAndReadsOnnxTestData()
    {
        int containerCount = 0;
        for (QDirIterator files(ONNX_TEST_DATA, {"*.pb"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            const auto file = catchErrors([&] { return readTensorFile(path); });
            VERIFY_OK(file);
            QVERIFY2(isTensorFile(path), qPrintable(path));
            containerCount += !file->runtimeValue.isTensor();
        }
        QVERIFY(containerCount > 20);
        QCOMPARE(detectFileContent(writeFile("model.pb", getModelBytes(makeBranchingModel()))), Content::Model);
    }

    void npyKeepsLeadingByteOrderMark()
    {
        const auto strings = std::make_shared<std::vector<std::string>>(1, "\xEF\xBB\xBFz");
        writeTensorFile(RuntimeValue::fromTensor({.type = T::STRING, .dims = {1}, .strings = strings}), "t.npy");
        QVERIFY(readFile("t.npy").ends_with(std::string("\xFF\xFE\0\0z\0\0\0", 8)));
    }

    void npyReadsOneSubByteElementPerByte()
    {
        writeTensorFile(RuntimeValue::fromTensor(makeTensorFromIntegers(T::UINT8, {3}, Dims{8, 1, 7})), "t.npy");
        std::string bytes = readFile("t.npy");
        writeFile("t.npy", bytes.replace(bytes.find("u1"), 2, "V1"));
        QCOMPARE(readIntegers(readTensorFile("t.npy", {.type = T::INT4}).runtimeValue.tensor), (Dims{-8, 1, 7}));
    }

    void tensorFileRoundTripsSequenceOfMaps()
    {
        const RuntimeValue score = RuntimeValue::fromTensor(makeTensorFromTexts(T::FLOAT, {}, {"0.25"}));
        const RuntimeValue map{
            RuntimeValue::Kind::Map, makeTensorFromTexts(T::STRING, {2}, {"cat", "dog"}), {score, score}};
        for (const QString path : {"s.pb", "s.txtpb"}) {
            writeTensorFile({RuntimeValue::Kind::Sequence, {}, {map}}, path);
            const Leaf leaf = flattenTensors(readTensorFile(path).runtimeValue).at(0);
            QCOMPARE(leaf.keys, (QStringList{"cat", "dog"}));
            QCOMPARE(formatElement(leaf.tensor, 1), "0.25");
        }
    }

    void safeFileNamesPreventTraversalAndCollisions()
    {
        QCOMPARE(sanitizeFileNames({"../../x", "/X", "", "con"}), (QStringList{"x", "X_2", "tensor", "_con"}));
    }

    void convertScalesBeforeCasting()
    {
        convert(
            {.input = writeFile("unit.csv", "0,0.5,1"), .output = "unit.dat", .read = {T::UINT8}, .multiplier = 255});
        QCOMPARE(readFile("unit.dat"), std::string("\0\x80\xff", 3));
    }

    void parseTensorTreatsSpaceAsDelimiter()
    {
        QCOMPARE(readIntegers(parseTensor("224 320", onnx::TensorProto::INT64), 0, 2), Dims({224, 320}));
        QCOMPARE(readTensorFile(writeFile("pixels.txt", "255 255 255\n128 128 128\n"), {}).runtimeValue.tensor.dims,
                 Dims({2, 3}));
    }

    void csvRoundTripsTwoColumnsOfIntegralFloats()
    {
        for (const std::vector<double>& values : {std::vector<double>{1, 1e5, 2, 3}, {-0.0, 1, 2, 3}}) {
            const Tensor tensor = makeTensorFromReals(onnx::TensorProto::FLOAT, {2, 2}, values);
            writeTensorFile(RuntimeValue::fromTensor(tensor), "pairs.csv", {});
            QCOMPARE(readTensorFile("pairs.csv", {}).runtimeValue.tensor.bytes->readAll(), tensor.bytes->readAll());
        }
    }

    void parseTensorTrimsSpaceAfterComma()
    {
        QCOMPARE(*parseTensor("big cat, dog, \"a, b\"", onnx::TensorProto::STRING).strings,
                 std::vector<std::string>({"big cat", "dog", "a, b"}));
    }
};

const bool tensorFilesSuite = addSuite<TensorFilesTest>();

} // namespace lapidary::test

#include "tensor_files_test.moc"
