#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/tensor/elements.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {
namespace {

struct DetectorFault {
    std::string activation = "Sigmoid";
    std::string boxOperands = "centre, extent";
    int scaledBranch = -1; ///< Index of the branch whose first class weight is multiplied by 1.5; -1 for none.
};

/// Two class branches with scores below 0.01 and a box branch with coordinates up to 640, in one 1×8×64 output.
Model makeDetector(const DetectorFault& fault = {})
{
    std::vector<Tensor> weights{makeRandomTensor("w_box", {4, 64}, 1)};
    for (const int branch : {0, 1}) {
        std::vector<double> values = readReals(makeRandomTensor({}, {4, 64}, 2 + branch), 0, 256);
        for (const auto& [index, value] : std::views::enumerate(values))
            value *= branch == fault.scaledBranch && index < 64 ? 0.075 : 0.05;
        weights.push_back(makeTensorFromReals(onnx::TensorProto::FLOAT, {4, 64}, values));
        weights.back().name = std::format("w_class{}", branch);
    }
    return parseModel(std::format(R"(g (float[1,64,32] a, float[1,64,32] b) => (float[1,8,64] y)
        <float size = {{640}}, float half = {{320}}, float bias = {{-7}}> {{
        features = Concat<axis=2>(a, b)
        offsets = MatMul(w_box, features) unit = Softsign(offsets) extent = Mul(unit, half)
        centre = Identity(size) boxes = Sub({})
        first = MatMul(w_class0, a) second = MatMul(w_class1, b) joined = Concat<axis=2>(first, second)
        logits = Add(joined, bias) scores = {}(logits)
        y = Concat<axis=1>(boxes, scores) }})",
                                  fault.boxOperands, fault.activation),
                      weights);
}

Model convertToFloat16(const Model& model)
{
    return getValueOrThrow(applyEdit(Edit(ChangePrecision()), model)).model;
}

Verdict compareFloats(ElementType type, const Dims& dims, const std::vector<double>& expected,
                      const std::vector<double>& actual)
{
    return compareValues(RuntimeValue::fromTensor(makeTensorFromReals(type, dims, expected)),
                         RuntimeValue::fromTensor(makeTensorFromReals(type, dims, actual)), {})
        .verdict;
}

} // namespace

class ToleranceTest : public QObject {
    Q_OBJECT

private slots:
    void verifyModelsDetectsFaultsInEachBranch()
    {
        const Model reference = makeDetector();
        const Model half = convertToFloat16(reference);
        for (const DetectorFault& fault : std::vector<DetectorFault>{
                 {.activation = "Cos"}, {.boxOperands = "extent, centre"}, {.scaledBranch = 0}, {.scaledBranch = 1}}) {
            const Model faulty = makeDetector(fault);
            const Model faultyHalf = convertToFloat16(faulty);
            QCOMPARE(verifyModels(reference, faulty).verdict, Verdict::Different);
            QCOMPARE(verifyModels(half, faultyHalf).verdict, Verdict::Different);
            QCOMPARE(verifyModels(reference, faultyHalf).verdict, Verdict::Different);
        }
    }

    void verifyModelsAcceptsCorrectEdits()
    {
        const Model reference = makeDetector();
        for (const Edit& edit : std::vector<Edit>{ChangePrecision(), ChangePrecision{.keepsInterface = true},
                                                  Simplify(), ChangeOpset{.opset = 13}}) {
            const Result<EditResult> edited = applyEdit(edit, reference);
            VERIFY_OK(edited);
            QCOMPARE(verifyModels(reference, edited->model, Dataset({.seed = 3})).verdict, Verdict::Equal);
        }
    }

    void compareValuesDetectsTenPercentInAnyChannel()
    {
        for (const ElementType type : {onnx::TensorProto::FLOAT, onnx::TensorProto::FLOAT16}) {
            for (const Dims& dims : {Dims{1, 5, 40}, Dims{1, 40, 5}}) {
                const auto getChannel = [&](int index) { return dims[1] == 5 ? index / 40 : index % 5; };
                std::vector<double> expected(200);
                for (const auto& [index, value] : std::views::enumerate(expected))
                    value = (getChannel(index) < 4 ? 300 : 0.002) * (1 + std::sin(index) / 2);
                for (int channel = 0; channel < 5; ++channel) {
                    std::vector<double> actual = expected;
                    for (const auto& [index, value] : std::views::enumerate(actual))
                        value *= getChannel(index) == channel ? 1.1 : 1;
                    QCOMPARE(compareFloats(type, dims, expected, actual), Verdict::Different);
                }
            }
        }
    }

    void compareValuesAcceptsRoundingNoiseNearZero()
    {
        std::vector<double> expected = readReals(makeRandomTensor({}, {1000}), 0, 1000);
        std::vector<double> actual = readReals(makeRandomTensor({}, {1000}, 1), 0, 1000);
        for (const auto& [logit, noise] : std::views::zip(expected, actual)) {
            logit *= 300;
            noise = logit + 0.3 * noise;
        }
        QCOMPARE(compareFloats(onnx::TensorProto::FLOAT16, {1, 1000}, expected, actual), Verdict::Equal);
    }

    void verifyModelsFindsCancellationNextToLargeValues()
    {
        for (const char* large : {"640", "-10000"}) {
            const Model model = parseModel(std::format(R"(g (float[1,4] x) => (float[1,5] y)
                <float offset = {{3000.9}}, float base = {{3000}}, float[1,1] large = {{{}}}> {{
                shifted = Add(x, offset) logits = Sub(shifted, base) scores = Sigmoid(logits)
                y = Concat<axis=1>(large, scores) }})",
                                                       large));
            const Edit unverified(ChangePrecision{.keepsInterface = true}, {.force = true});
            QCOMPARE(verifyModels(model, getValueOrThrow(applyEdit(unverified, model)).model).verdict,
                     Verdict::Different);
        }
    }

    void verifyModelsFindsFaultSmallerThanRoundingNoise()
    {
        // The two products nearly cancel, which amplifies the rounding of the weights about 300 times.
        const Tensor first = makeRandomTensor("first", {64, 64});
        std::vector<double> second = readReals(makeRandomTensor({}, {64, 64}, 1), 0, first.count());
        for (const auto& [value, base] : std::views::zip(second, readReals(first, 0, first.count())))
            value = base + 0.003 * value;
        Tensor secondWeight = makeTensorFromReals(onnx::TensorProto::FLOAT, first.dims, second);
        secondWeight.name = "second";
        const auto makeModel = [&](double gain) {
            return parseModel(
                std::format("g (float[32,64] x) => (float[32,64] y) <float gain = {{{}}}> {{ "
                            "a = MatMul(x, first) b = MatMul(x, second) d = Sub(a, b) y = Mul(d, gain) }}",
                            gain),
                {first, secondWeight});
        };
        const auto verifyConversion = [&](double gain) {
            return verifyModels(
                makeModel(1),
                getValueOrThrow(applyEdit(Edit(ChangePrecision(), {.force = true}), makeModel(gain))).model);
        };
        QCOMPARE(verifyConversion(1).verdict, Verdict::Equal);
        QVERIFY(verifyConversion(1).toleranceFactor > 1);
        QCOMPARE(verifyConversion(1.125).verdict, Verdict::Different);
    }

    void editsNameOutputsThatWereNotCompared()
    {
        const Model model = parseModel(R"(g (float[1,4] x) => (float[K] selected, float[1,4] undefined, float[1,4] y)
            <float threshold = {50}, int64[1] flat = {-1}> {
            copy = Identity(x) mask = Greater(copy, threshold) flatMask = Reshape(mask, flat)
            selected = Compress(x, flatMask) negative = Sub(x, threshold) undefined = Sqrt(negative) y = Neg(x) })");
        for (const Edit& edit : std::vector<Edit>{ChangePrecision(), Simplify(), ChangeOpset{.opset = 13},
                                                  ChangeShapes{.inputs = {{"x", "N,4"}}}}) {
            QStringList outputs;
            const EditResult result = getValueOrThrow(applyEdit(edit, model));
            for (const Diagnostic& warning : result.warnings) {
                QCOMPARE(warning.code, DiagnosticCode::OutputNotCompared);
                outputs << warning.valueName;
            }
            QCOMPARE(outputs, QStringList({"selected", "undefined"}));
        }
        const QString summary = verifyModels(model, model).formatSummary();
        QVERIFY(summary.contains("`selected`") && summary.contains("`undefined`"));
    }

    void verifyModelsSeedsRandomOperators()
    {
        const auto makeModel = [](const std::string& operands) {
            return parseModel("g (float[1,24] x) => (float[1,24] y) { a = RandomNormalLike(x) b = RandomNormalLike(x) "
                              "noise = Sub(" +
                              operands + ") y = Add(x, noise) }");
        };
        QCOMPARE(verifyModels(makeModel("a, b"), makeModel("a, b")).verdict, Verdict::Equal);
        QCOMPARE(verifyModels(makeModel("a, b"), makeModel("b, a")).verdict, Verdict::Different);
        VERIFY_OK(applyEdit(Edit(ChangeShapes{.inputs = {{"x", "N,24"}}}), makeModel("a, b")));
    }
};

const bool toleranceSuite = addSuite<ToleranceTest>();

} // namespace lapidary::test

#include "tolerance_test.moc"
