#include "model/edits/deploy/deploy_edits.h"
#include "model/passes/fusion/fusion.h"
#include "tests/model/passes/deploy_checks.h"
#include "tests/support/case_file.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class FusionTest : public QObject {
    Q_OBJECT

    /// A name such as w_4x3 or positive_4 stands for a random weight of those dimensions.
    static Model parseWithWeights(const std::string& graph, int opset)
    {
        std::map<std::string, Tensor> weights;
        for (const QRegularExpressionMatch& match :
             QRegularExpression(R"(\b([a-z]+)_(\d+(?:x\d+)*)\b)").globalMatch(QString::fromStdString(graph))) {
            const Dims dims = mapToVector(match.captured(2).split(u'x'),
                                          [](const QString& size) -> std::int64_t { return size.toInt(); });
            std::vector<double> values = readReals(makeRandomTensor({}, dims, weights.size()));
            for (double& value : values)
                value = match.captured(1) == "positive" ? 0.5 + std::abs(value) : value;
            weights
                .try_emplace(match.captured().toStdString(),
                             makeTensorFromReals(onnx::TensorProto::FLOAT, dims, values))
                .first->second.name = match.captured().toStdString();
        }
        return parseModel(graph, {std::from_range, weights | std::views::values}, opset);
    }

private slots:
    void fusesExactlyWherePreconditionsHold_data() { addGraphCaseRows("fusions.txt"); }

    void fusesExactlyWherePreconditionsHold()
    {
        QFETCH(const GraphCase, testCase);
        const Model model = parseWithWeights(testCase.graph, testCase.getInteger("opset"));
        const FusionResult result = fuseLayers(model, {}, {});
        QCOMPARE(formatSortedOperators(result.model),
                 testCase.options.value("gives", formatSortedOperators(model)).replace(u',', u' '));
        QCOMPARE(getStandardOpset(result.model.index()), getStandardOpset(model.index()));
        checkEditedModel(model, result.model);
        for (const std::int64_t size : {1, 3})
            QVERIFY(compareModelsAtSizes(model, result.model, {{"N", size}, {"S", size + 4}}));
        const auto formatNearMatch = [](const NearMatch& match) {
            return QString::fromUtf8(match.pattern) +
                   (match.requiredOpset > 0 ? u'@' + QString::number(match.requiredOpset) : QString());
        };
        QCOMPARE(mapToStrings(result.nearMatches, formatNearMatch).join(u','), testCase.options.value("near"));
    }

    void skippedPatternIsNotApplied()
    {
        const Model model =
            parseWithWeights("g (float[N,4] x) => (float[N,3] y) { m = MatMul(x, w_4x3) y = Add(m, b_3) }", 17);
        QCOMPARE(formatSortedOperators(applyVerifiedEdit(Fuse(), model).model), "Gemm");
        QCOMPARE(applyVerifiedEdit(Fuse{{"gem*"}}, model).model, model);
        VERIFY_ERROR_NAMING(applyEdit(Fuse{{"gemn"}}, model), UnknownName, "gemn");
    }

    void fusedLayerKeepsItsName()
    {
        const Model model = parseWithWeights("g (float[1,2,4,4] x) => (float[1,2,4,4] y) { [first] c = Conv(x, "
                                             "w_2x2x1x1) [second] y = Mul(c, s_2x1x1) }",
                                             17);
        QCOMPARE(applyVerifiedEdit(Fuse(), model).model.graph().node(0).name(), "first");
    }

    void overridableWeightIsNotFolded()
    {
        const Model model = parseModel("g (float[1,1,2,2] x, float[1,1,1,1] w = {2}) => (float[1,1,2,2] y) <float s = "
                                       "{3}> { c = Conv(x, w) y = Mul(c, s) }");
        QCOMPARE(applyVerifiedEdit(Fuse(), model).model, model);
    }
};

const bool fusionSuite = addSuite<FusionTest>();

} // namespace lapidary::test

#include "fusion_test.moc"
