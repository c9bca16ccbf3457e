#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/reduce/model_reduction.h"
#include "model/runtime/accuracy/layer_report.h"
#include "model/runtime/benchmark.h"
#include "model/runtime/predictions/prediction.h"
#include "model/runtime/run_shapes.h"
#include "tests/model/edits/edit_checks.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class DebuggingTest : public QObject {
    Q_OBJECT

    static QString listLayerValues(const LayerReport& report)
    {
        return mapToStrings(report.layers, [](const LayerError& layer) { return QString::fromStdString(layer.value); })
            .join(u' ');
    }

    static Model makeChain(int length, int faultyPosition)
    {
        std::string nodes;
        for (int position = 0; position < length; ++position)
            nodes +=
                std::format("v{} = {}(v{}) ", position + 1, position == faultyPosition ? "Softsign" : "Neg", position);
        return parseModel(std::format("g (float[3] v0) => (float[3] v{}) {{ {} }}", length, nodes));
    }

    static Prediction interpretOutput(const Dims& dims, const std::vector<float>& values)
    {
        return interpretOutputs({.values = {{"y", RuntimeValue::fromTensor(makeFloatTensor(dims, values))}}}, {64, 64},
                                0.25);
    }

private slots:
    void localErrorIsolatesTheFaultyNode()
    {
        const auto makeModel = [](const std::string& prefix, double factor) {
            return parseModel(std::format("g (float[64] x) => (float[64] y) <float k = {{{1}}}> {{ {0}a = Sin(x) {0}b "
                                          "= Mul({0}a, k) {0}c = Neg({0}b) y = Abs({0}c) }}",
                                          prefix, factor));
        };
        for (const char* prefix : {"", "renamed_"}) {
            const LayerReport report = compareModelLayers(makeModel("", 1), makeModel(prefix, 1.01), Dataset());
            QCOMPARE(listLayerValues(report), "a b c y");
            for (const LayerError& layer : report.layers) {
                // An error of 1% is 40 dB.
                QCOMPARE(std::round(layer.accumulated.computeSqnr().value_or(0)), layer.value == "a" ? 0 : 40);
                QCOMPARE(std::round(layer.local.value().computeSqnr().value_or(0)), layer.value == "b" ? 40 : 0);
            }
        }
    }

    void fusedValuesOfAnotherMeaningAreNotMatched()
    {
        const Model model = parseModel(
            R"(g (float[1,2,6,6] x) => (float[1,2,6,6] y) <float zero = {0}, float three = {3}, float six = {6}, float k = {0.7}> {
            a = Add(x, three) c = Clip(a, zero, six) m = Mul(x, c) h = Div(m, six) s = Mul(h, k) o = Add(s, k) y = Conv<pads=[1,1,1,1]>(o, w) })",
            {makeRandomTensor("w", {2, 2, 3, 3})}, 13);
        const LayerReport report = compareModelLayers(model, applyAndCheckEdit(model, Fuse()), Dataset());
        QCOMPARE(listLayerValues(report), "h y");
        QCOMPARE_GT(report.layers.back().local.value().computeSqnr().value_or(200), 100);
    }

    void clippingBeforeHardSwishIsNoError()
    {
        const std::string header =
            "g (float[256] x) => (float[256] y) <float k = {4}, float s = {0.1}, uint8 z = {30}> { a = Mul(x, k) ";
        const LayerReport report = compareModelLayers(
            parseModel(header + "y = HardSwish(a) }"),
            parseModel(header + "q = QuantizeLinear(a, s, z) d = DequantizeLinear(q, s, z) y = HardSwish(d) }"),
            Dataset());
        QCOMPARE(report.layers.front().candidateValue, "d");
        QCOMPARE_GT(report.layers.front().local.value().computeSqnr().value(), 30);
    }

    void modelsWithoutMatchingValuesAreRejected()
    {
        const Model model = parseModel("g (int64[2] x) => (int64[2] y) { y = Neg(x) }");
        VERIFY_ERROR(catchErrors([&] { return compareModelLayers(model, model, Dataset()); }), NotVerified);
    }

    void errorSumsSkipMasksAndKeepNan()
    {
        const float nan = std::numeric_limits<float>::quiet_NaN();
        const auto compare = [](const std::vector<float>& expected, const std::vector<float>& actual) {
            return computeErrorSums(makeFloatTensor({std::ssize(expected)}, expected),
                                    makeFloatTensor({std::ssize(actual)}, actual));
        };
        const ErrorSums sums = compare({3, -1e9, nan, 4, 0}, {3, -65504, nan, 4, 0.5});
        QCOMPARE((std::array{sums.computeSqnr().value(), sums.maxAbsError}), (std::array{20.0, 0.5}));
        QCOMPARE(compare({1, 2}, {1, nan}).computeSqnr(), -300);
    }

    void reductionFindsTheNodeInLogarithmicTrials()
    {
        const ReducedModel reduced = reduceModel(makeChain(200, 77), {{"sh", "-c", "! grep -q Softsign \"$0\"", "{}"}});
        QCOMPARE(formatOperatorSequence(reduced.model), "Softsign");
        QCOMPARE_LE(reduced.trialCount, 20);
        const std::vector<double> input = readReals(prepareInputs(makeChain(1, 0)).at("v0").tensor);
        QCOMPARE(readReals(reduced.inputs.at("v77").tensor), mapToVector(input, std::negate()));
    }

    void reductionRejectsUnusableCommands()
    {
        const auto reduce = [](const QStringList& command) {
            return catchErrors(
                [&] { return reduceModel(makeChain(3, 1), {command}, {.runtime = {.timeoutSeconds = 1}}); });
        };
        VERIFY_ERROR_NAMING(reduce({"no-such-compiler", "{}"}), FileNotFound, "no-such-compiler");
        VERIFY_ERROR(reduce({"true", "{}"}), InvalidArgument);
        VERIFY_ERROR(reduce({"false"}), InvalidArgument);
    }

    void benchmarkReportsEachModel()
    {
        const BenchmarkReport report = benchmarkModels(std::array{makeChain(2, 0), makeChain(4, 0)}, {},
                                                       {.threadCount = 1, .secondsPerModel = 0.01});
        QCOMPARE(report.models.size(), 2);
        for (const Latency& latency : report.models)
            QVERIFY(latency.medianSeconds > 0 && latency.p95Seconds >= latency.medianSeconds &&
                    latency.peakResidentBytes > 0);
    }

    void differenceIsWithinNoiseUnlessTheRoundsAgree()
    {
        const Latency baseline{.roundMedians = {10, 20, 10, 20}};
        QVERIFY(!(Latency{.roundMedians = {9, 18, 9, 18}}).isWithinNoise(baseline));
        QVERIFY((Latency{.roundMedians = {8, 23, 8, 19}}).isWithinNoise(baseline));
    }

    void runShapesProposeTheNearestValidSize()
    {
        const Model model = parseModel(R"(g (float[1,1,H,W] x) => (float[1,1,?,?] y) <float[4] scales = {1,1,4,4}> {
            p = MaxPool<kernel_shape=[4,4], strides=[4,4]>(x) r = Resize(p, "", scales) y = Add(r, x) })");
        const RunShapes shapes =
            inferRunShapes(model, {{"x", RuntimeValue::fromTensor(makeRandomTensor({}, {1, 1, 9, 16}))}}, {});
        QCOMPARE(shapes.error.value().code, DiagnosticCode::ShapeMismatch);
        QCOMPARE(shapes.nearestDims.at("x"), std::pair(Dims{1, 1, 8, 16}, Dims{1, 1, 12, 16}));
    }

    void outputsAreInterpretedByLayout()
    {
        QCOMPARE(interpretOutput({1, 4}, {0.1, 0.2, 0.6, 0.1}).classes.front().classIndex, 2);

        // Centre, extent and two class scores by anchor. The second box overlaps the first.
        constexpr size_t anchorCount = 84;
        std::vector<float> detections(6 * anchorCount);
        for (const auto& [anchor, row] : std::views::enumerate(std::array{
                 std::array{20.F, 30.F, 10.F, 20.F, 0.1F, 0.9F}, std::array{21.F, 30.F, 10.F, 20.F, 0.1F, 0.8F}})) {
            for (const auto& [field, value] : std::views::enumerate(row))
                detections[field * anchorCount + anchor] = value;
        }
        const Prediction prediction = interpretOutput({1, 6, anchorCount}, detections);
        QCOMPARE(prediction.detections.size(), 1);
        QCOMPARE(prediction.detections.front().box, QRectF(15, 20, 10, 20));
        QCOMPARE(prediction.detections.front().best.classIndex, 1);
    }

    void labelFilesAreReadAsPeopleSaveThem()
    {
        using namespace std::string_view_literals;
        for (const std::string_view bytes : {"cat\ndog"sv,
                                             "\xEF\xBB\xBF"
                                             "cat\r\ndog\r\n\r\n"sv,
                                             "cat\rdog\r"sv,
                                             "\xFF\xFE"
                                             "c\0a\0t\0\n\0d\0o\0g\0"sv,
                                             R"(["cat", "dog"])"sv, "{1: 'dog', 0: 'cat'}"sv})
            QCOMPARE(readLabelFile(writeFile("labels.txt", bytes)), (QStringList{"cat", "dog"}));
        VERIFY_ERROR_NAMING(catchErrors([] { return readLabelFile(writeFile("latin.txt", "caf\xE9\n")); }),
                            InvalidInput, "latin.txt");
    }
};

const bool debuggingSuite = addSuite<DebuggingTest>();

} // namespace lapidary::test

#include "debugging_test.moc"
