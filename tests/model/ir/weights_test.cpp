#include "model/io/tensor/write.h"
#include "model/ir/constant.h"
#include "model/tensor/payload.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class WeightsTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

private slots:
    void dequantizeSupportsPerAxisAndBlockedScales()
    {
        const Model model = parseModel(R"(g () => (float[2,2] y)
            <int8[2,2] a = {1, 2, 3, 4}, float[2] s = {2, 10}, int8[2] z = {1, 0},
             int8[1,3] b = {1, 2, 3}, float[1,2] t = {2, 10}> {
            y = DequantizeLinear<axis = 0>(a, s, z)
            w = DequantizeLinear<axis = 1, block_size = 2>(b, t) })");
        QCOMPARE(readIntegers(dequantize(model, model.index().find("a")).value().tensor, 0, 4), (Dims{0, 2, 30, 40}));
        QCOMPARE(readIntegers(dequantize(model, model.index().find("b")).value().tensor, 0, 3), (Dims{2, 4, 30}));
        QVERIFY(!dequantize(model, model.index().find("s")));
    }

    void densifyScattersValuesToIndices()
    {
        const Tensor values = makeTensorFromIntegers(T::INT4, {2}, Dims{5, -3});
        const Tensor indices = makeTensorFromIntegers(T::INT64, {2, 2}, Dims{0, 1, 1, 2});
        QCOMPARE(readIntegers(densifyTensor(values, indices, {2, 3}), 0, 6), (Dims{0, 5, 0, 0, 0, -3}));
        VERIFY_ERROR(catchErrors([&] { densifyTensor(values, indices, {2, 2}); }), InvalidTensor);
    }

    void zeroWeightsSkipsShapesAndDumpWeightsIncludesConstants()
    {
        const Model model =
            zeroWeights(parseModel("g () => (float[1200] y) { s = Constant<value_ints = [1200]>() y = Reshape(w, s) }",
                                   {makeRandomTensor("w", {30, 40})}));
        QCOMPARE(readIntegers(readWeightTensor(model, model.index().find("w")), 0, 1200), Dims(1200));
        QCOMPARE(readIntegers(readWeightTensor(model, model.index().find("s")), 0, 1), Dims{1200});
        dumpWeights(model, findAllWeights(model.index()), "all/*.npy");
        QCOMPARE(listFilesRecursively("all"), (QStringList{"s.npy", "w.npy"}));
    }
};

const bool weightsSuite = addSuite<WeightsTest>();

} // namespace lapidary::test

#include "weights_test.moc"
