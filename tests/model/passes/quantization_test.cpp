#include "model/analysis/quantization.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/io/tensor/write.h"
#include "model/ir/constant.h"
#include "model/runtime/benchmark.h"
#include "model/tensor/quantization/weight_quantization.h"
#include "tests/model/edits/edit_checks.h"
#include "tests/model/passes/deploy_checks.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class QuantizationTest : public QObject {
    Q_OBJECT

    static Tensor makeScaledTensor(const std::string& name, const Dims& dims, unsigned seed,
                                   const std::function<double(size_t)>& getFactor)
    {
        std::vector<double> values = readReals(makeRandomTensor({}, dims, seed));
        for (const auto& [position, value] : std::views::enumerate(values))
            value *= getFactor(position);
        Tensor tensor = makeTensorFromReals(onnx::TensorProto::FLOAT, dims, values);
        tensor.name = name;
        return tensor;
    }

    static Tensor makeWeight(const std::string& name, const Dims& dims, double factor = 0.1)
    {
        return makeScaledTensor(name, dims, name.front() + name.back(), [=](size_t) { return factor; });
    }

    static void writeSample(const QString& path, const Tensor& tensor)
    {
        QDir().mkpath(QFileInfo(path).path());
        writeTensorFile(RuntimeValue::fromTensor(tensor), path);
    }

    static ApplyOptions writeSamples(
        const QString& directory, const Dims& dims,
        const std::function<double(size_t)>& getFactor = [](size_t) { return 1; })
    {
        for (unsigned seed = 0; seed < 8; ++seed)
            writeSample(QString("%1/%2.npy").arg(directory).arg(seed),
                        makeScaledTensor({}, dims, 100 + seed, getFactor));
        return {.dataset = {.sampleDirectory = QDir().absoluteFilePath(directory)}};
    }

    static Model makeResidualModel()
    {
        return parseModel(R"(g (float[1,8,8,8] x) => (float[1,5] y) {
            [first] a = Conv<pads=[1,1,1,1]>(x, w1, b1) ra = Relu(a) [middle] b = Conv<pads=[1,1,1,1]>(ra, w2) [activation] rb = Relu(b)
            [third] c = Conv<pads=[1,1,1,1], group=8>(rb, w3) sum = Add(c, ra) [last] d = Conv(sum, w4) f = Flatten(d) y = Gemm<transB=1>(f, w5, b5) })",
                          {makeWeight("w1", {8, 8, 3, 3}), makeWeight("b1", {8}), makeWeight("w2", {8, 8, 3, 3}),
                           makeWeight("w3", {8, 1, 3, 3}), makeWeight("w4", {4, 8, 1, 1}), makeWeight("w5", {5, 256}),
                           makeWeight("b5", {5})},
                          11);
    }

    static Model makeLanguageModel()
    {
        return parseModel("g (int64[N] ids) => (float[N,2049] y) { e = Gather(table, ids) a = Gemm<transB=1>(e, w, b) "
                          "h = Tanh(a) t = Transpose(table) y = MatMul(h, t) }",
                          {makeWeight("table", {2049, 40}, 1), makeWeight("w", {40, 40}), makeWeight("b", {40})});
    }

    /// On the first sample, with the runtime's fusions, and independent of the edit's own measurement.
    static double measureSqnr(const Model& model, const Model& quantized, const DatasetOptions& dataset = {})
    {
        QStringList notices;
        const Inputs inputs = prepareInputs(model, Dataset(dataset, {model}).readSample(0, notices));
        double signal = 0;
        double noise = 0;
        for (const auto& [expected, actual] :
             std::views::zip(flattenOutputs(runModel(model, inputs)), flattenOutputs(runModel(quantized, inputs)))) {
            signal += expected * expected;
            noise += (expected - actual) * (expected - actual);
        }
        return 10 * std::log10(signal / noise);
    }

    static std::map<std::string, int> countKernels(const Model& model)
    {
        std::map<std::string, int> counts;
        for (const KernelTiming& kernel : getExecutedGraph(model, {}, {}).kernels)
            ++counts[kernel.opType];
        return counts;
    }

    static bool hasFloatWeight(const Model& model, const std::string& name)
    {
        const auto node =
            std::ranges::find(model.index().nodes(), name, [](const Node& each) { return each.proto->name(); });
        return findConstant(model.index(), node->inputs[1]).has_value();
    }

private slots:
    void staticModelRunsOnIntegerKernels()
    {
        const Model model = makeResidualModel();
        const ApplyOptions options = writeSamples("samples", {1, 8, 8, 8});
        const Model quantized = applyAndCheckEdit(model, Edit(Quantize{.maxFloatShare = 0}, options));
        QCOMPARE(formatModelInterface(quantized), formatModelInterface(model));
        std::map<std::string, int> kernels = countKernels(quantized);
        QCOMPARE((std::array{kernels["QLinearConv"], kernels["QLinearAdd"], kernels["QGemm"], kernels["Relu"]}),
                 (std::array{4, 1, 1, 0}));
        QCOMPARE_GT(measureSqnr(model, quantized, options.dataset), 28);
        QVERIFY(checkQuantization(quantized).empty());
    }

    void batchedMatMulWithBiasRunsOnIntegerKernel()
    {
        const Model model = parseModel("g (float[2,8,8] x) => (float[2,8,4] y) { m = MatMul(x, w) y = Add(b, m) }",
                                       {makeWeight("w", {8, 4}), makeWeight("b", {4})});
        QCOMPARE(countKernels(applyAndCheckEdit(
                     model, Edit(Quantize(), writeSamples("batched", {2, 8, 8}))))["MatMulIntegerToFloat"],
                 1);
    }

    void keptLayerStaysFloatInRuntime()
    {
        const ApplyOptions options = writeSamples("samples", {1, 8, 8, 8});
        const Model quantized = applyAndCheckEdit(
            makeResidualModel(), Edit(Quantize{.maxFloatShare = 0, .keptNodes = {"activation"}}, options));
        QVERIFY(hasFloatWeight(quantized, "middle"));
        QCOMPARE(countKernels(quantized)["QLinearConv"], 3);
        QVERIFY(checkQuantization(quantized).empty());
    }

    void searchKeepsTheLayerThatLosesAccuracy()
    {
        const auto getInputFactor = [](size_t position) { return position < 64 ? 1000.0 : 1.0; };
        const Model model = parseModel(
            "g (float[1,8,8,8] x) => (float[1,8,8,8] y) { [first] a = Conv(x, w1) t = Tanh(a) [second] y = Conv(t, w2) "
            "}",
            {makeScaledTensor("w1", {8, 8, 1, 1}, 1, [](size_t position) { return position % 8 == 0 ? 3e-4 : 0.3; }),
             makeWeight("w2", {8, 8, 1, 1})});
        const ApplyOptions options = writeSamples("uneven", {1, 8, 8, 8}, getInputFactor);
        const Model quantized = applyAndCheckEdit(model, Edit(Quantize{.minSqnr = 25}, options));
        QVERIFY(hasFloatWeight(quantized, "first") && !hasFloatWeight(quantized, "second"));
        QCOMPARE_GT(measureSqnr(model, quantized, options.dataset), 25);
        VERIFY_ERROR(applyEdit(Edit(Quantize{.minSqnr = 25, .maxFloatShare = 0.4}, options), model),
                     InsufficientAccuracy);
        VERIFY_ERROR(applyEdit(Edit(Quantize{.minSqnr = 200}, options), model), InsufficientAccuracy);
    }

    void changedSamplesAreCalibratedAgain()
    {
        const Model model = makeResidualModel();
        for (const double factor : {1, 50}) {
            const ApplyOptions options = writeSamples("changing", {1, 8, 8, 8}, [=](size_t) { return factor; });
            QCOMPARE_GT(measureSqnr(model, applyAndCheckEdit(model, Edit(Quantize{.maxFloatShare = 0}, options)),
                                    options.dataset),
                        25);
        }
    }

    void boxesAndScoresOfOneLayerShareNoScale()
    {
        const Model model = parseModel(
            "g (float[1,8,8,8] x) => (float[1,6,8,8] y) { a = Conv(x, w1) r = Relu(a) [head] y = Conv(r, w2) }",
            {makeWeight("w1", {8, 8, 1, 1}),
             makeScaledTensor("w2", {6, 8, 1, 1}, 2, [](size_t position) { return position < 32 ? 640 : 1; })});
        QVERIFY(hasFloatWeight(
            applyAndCheckEdit(model, Edit(Quantize{.maxFloatShare = 0}, writeSamples("samples", {1, 8, 8, 8}))),
            "head"));
    }

    void tinyWeightsDoNotOverflowTheBias()
    {
        const Model model = parseModel("g (float[1,8,8,8] x) => (float[1,4,8,8] y) { y = Conv(x, w, b) }",
                                       {makeScaledTensor("w", {4, 8, 1, 1}, 1,
                                                         [](size_t position) {
                                                             return position < 8 ? 1e-20 : position < 16 ? 0 : 0.1;
                                                         }),
                                        makeWeight("b", {4}, 1)});
        const ApplyOptions options = writeSamples("samples", {1, 8, 8, 8});
        QCOMPARE_GT(measureSqnr(model, applyAndCheckEdit(model, Edit(Quantize(), options)), options.dataset), 30);
    }

    void largeProductsDoNotSaturate()
    {
        // Equal weights and inputs near their maximum are the worst case for kernels that add pairs in 16 bits.
        const Model model = parseModel(
            "g (float[1,8,8,8] x) => (float[1,2,6,6] y) { s = Sigmoid(x) y = Conv(s, w) }",
            {{"w", onnx::TensorProto::FLOAT, {2, 8, 3, 3}, makeFloatTensor({144}, std::vector<float>(144, 1)).bytes}});
        const ApplyOptions options = writeSamples("saturated", {1, 8, 8, 8}, [](size_t) { return 30; });
        QCOMPARE_GT(measureSqnr(model, applyAndCheckEdit(model, Edit(Quantize(), options)), options.dataset), 35);
    }

    void tensorRtGetsOnlySymmetricInt8()
    {
        const Model quantized =
            applyAndCheckEdit(makeResidualModel(), Edit(Quantize{.maxFloatShare = 0, .target = "tensorrt"},
                                                        writeSamples("samples", {1, 8, 8, 8})));
        int count = 0;
        for (const Node& node : quantized.index().nodes()) {
            if (!isQuantizing(*node.proto))
                continue;
            const Tensor zeroPoint = findConstantTensor(quantized, node.getInput(2)).value();
            QCOMPARE(zeroPoint.type, onnx::TensorProto::INT8);
            QCOMPARE(readIntegers(zeroPoint), Dims(zeroPoint.count(), 0));
            ++count;
        }
        QCOMPARE(count, 5 * 3 + 1); // for each layer's input and weight, and the residual input
    }

    void weightOnlyTypesShrinkAndFuse_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<double>("minSqnr");
        QTest::addColumn<QString>("kernel");
        QTest::newRow("dynamic") << "int8-dynamic" << 30.0 << "DynamicQuantizeMatMul";
        QTest::newRow("int4") << "int4" << 15.0 << "MatMulNBits";
    }

    void weightOnlyTypesShrinkAndFuse()
    {
        QFETCH(const QString, type);
        QFETCH(const double, minSqnr);
        QFETCH(const QString, kernel);
        const Model model = makeLanguageModel();
        const Model quantized = applyAndCheckEdit(model, Quantize{type.toStdString()});
        QCOMPARE_GT(measureSqnr(model, quantized), minSqnr);
        QCOMPARE_LT(estimateFileSize(quantized), estimateFileSize(model) * 6 / 10); // the tied table is stored twice
        QCOMPARE_GE(countKernels(quantized)[kernel.toStdString()], 1);
        VERIFY_ERROR(applyEdit(Quantize{type.toStdString()}, quantized), AlreadyQuantized);
    }

    void layersInBranchesAreQuantized()
    {
        const Model model = parseModel(R"(g (bool c, float[2,32] x) => (float[2,32] y) { h = MatMul(x, w)
            y = If(c) <then_branch = t () => (float[2,32] a) { a = MatMul(h, w) }, else_branch = e () => (float[2,32] b) { b = MatMul(x, w) }> })",
                                       {makeWeight("w", {32, 32})});
        const Model quantized = applyAndCheckEdit(model, Quantize{"int8-dynamic"});
        QCOMPARE(formatSortedOperators(quantized).count("MatMulInteger"), 3);
        QCOMPARE_GT(measureSqnr(model, quantized), 30);
    }

    void blocksMatchDequantizedDefinition()
    {
        for (const Dims& dims : {Dims{16, 1}, Dims{37, 9}, Dims{64, 70}}) {
            const Tensor matrix = makeWeight("w", dims);
            const BlockedWeight blocked = quantizeBlocks(matrix, 16, *std::make_shared<SpoolFile>(), {}).value();
            const std::vector<double> scales = readReals(blocked.scales);
            for (const auto& [position, value, code] :
                 std::views::zip(std::views::iota(0), readReals(matrix), readReals(blocked.codes)))
                QCOMPARE(code, std::clamp<double>(
                                   std::nearbyint(static_cast<float>(
                                       value / scales[position / dims[1] / 16 * dims[1] + position % dims[1]])),
                                   -8, 7));
        }
    }

    void rangeClipsRareOutliers()
    {
        std::vector<float> values(1 << 20);
        readFloats(makeRandomTensor({}, {std::ssize(values)}), 0, values);
        values.front() = 60;
        Distribution distribution;
        distribution.addTensor(values, {1, 4, std::ssize(values) / 4});
        const auto [scale, zeroPoint] = distribution.selectQuantization({0, 255}, false);
        QCOMPARE_LT(scale * static_cast<float>(255 - zeroPoint), 55);
        QCOMPARE_GT(scale * static_cast<float>(zeroPoint), 2.5);
        QCOMPARE(std::ranges::fold_left(distribution.counts, 0UZ, std::plus()), values.size());
    }

    void badInputIsRejected()
    {
        const Model model = makeResidualModel();
        const auto quantizeOn = [&](const ApplyOptions& options) {
            return applyEdit(Edit(Quantize(), options), model);
        };
        VERIFY_ERROR_NAMING(quantizeOn({}), InvalidInput, "`x`");
        VERIFY_ERROR_NAMING(quantizeOn({.force = true}), InvalidInput, "`x`");
        VERIFY_ERROR(quantizeOn({.dataset = {.sampleDirectory = "missing"}}), FileNotFound);
        QVERIFY(QDir().mkpath("empty"));
        VERIFY_ERROR_NAMING(quantizeOn({.dataset = {.sampleDirectory = "empty"}}), InvalidInput, "empty");
        const ApplyOptions options = writeSamples("mixed", {1, 8, 8, 8});
        writeSample("mixed/5.npy", makeScaledTensor({}, {1, 8, 8, 8}, 0,
                                                    [](size_t position) { return position == 9 ? std::nan("") : 1; }));
        VERIFY_ERROR_NAMING(quantizeOn(options), NanFound, "5.npy");
        writeSample("mixed/5.npy", makeRandomTensor({}, {1, 3, 8, 8}));
        VERIFY_ERROR_NAMING(quantizeOn(options), InvalidInput, "5.npy");
        VERIFY_ERROR(applyEdit(Quantize{.type = "int4", .blockSize = 512}, model), InvalidArgument);
        VERIFY_ERROR(applyEdit(Quantize{"int4"}, parseModel("g (float[2] x) => (float[2] y) { y = Relu(x) }")),
                     NothingToQuantize);
    }

    void checkFlagsWhatPreventsIntegerKernels_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<int>("warningCount");
        QTest::newRow("fusable") << "c = Conv(d, weight) o = QuantizeLinear(c, s) y = DequantizeLinear(o, s)" << 0;
        QTest::newRow("float output") << "y = Conv(d, weight)" << 1;
        QTest::newRow("float input") << "y = Conv(x, weight)" << 1;
        QTest::newRow("float weight") << "c = Conv(d, w) o = QuantizeLinear(c, s) y = DequantizeLinear(o, s)" << 1;
        QTest::newRow("Relu and zero point")
            << "c = Conv(d, weight) r = Relu(c) o = QuantizeLinear(r, s, z) y = DequantizeLinear(o, s, z)" << 1;
    }

    void checkFlagsWhatPreventsIntegerKernels()
    {
        QFETCH(const QString, nodes);
        QFETCH(const int, warningCount);
        const Model model =
            parseModel("g (float[1,1,2,2] x) => (float[1,1,2,2] y) <float s = {0.1}, uint8 z = {9}, int8[1,1,1,1] "
                       "codes = {3}, float[1,1,1,1] w = {1}> {"
                       "q = QuantizeLinear(x, s) d = DequantizeLinear(q, s) weight = DequantizeLinear(codes, s) " +
                       nodes.toStdString() + "}");
        QCOMPARE(std::ranges::count(checkModel(model, getInferredShapes(model)), DiagnosticCode::FloatFallback,
                                    &Diagnostic::code),
                 warningCount);
    }
};

const bool quantizationSuite = addSuite<QuantizationTest>();

} // namespace lapidary::test

#include "quantization_test.moc"
