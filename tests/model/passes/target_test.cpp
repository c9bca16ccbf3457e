#include "model/analysis/shape_inference.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/edits/targets/target_check.h"
#include "tests/model/passes/deploy_checks.h"

namespace lapidary::test {

class TargetTest : public QObject {
    Q_OBJECT

    /// Returns one line per violation, with its location and its suggested fix.
    static QStringList formatViolations(const Model& model, const TargetLimits& target)
    {
        QStringList lines;
        for (const auto& [diagnostic, suggestedFix, requiresStaticInputs, remedy] :
             checkTarget(model, getInferredShapes(model), target)) {
            const Index& index = model.index();
            const std::string_view name = diagnostic.node != noId
                                              ? std::string_view(index.node(diagnostic.node).proto->op_type())
                                          : diagnostic.value != noId ? index.value(diagnostic.value).name
                                                                     : "model";
            lines << QString::fromUtf8(name) + ": " +
                         (suggestedFix           ? suggestedFix->description()
                          : requiresStaticInputs ? "pin"
                                                 : "none");
        }
        return lines;
    }

private slots:
    void checkTargetReportsDynamicShapesAndCauses()
    {
        const Model model = parseModel(
            "g (float[N] x, float[3] z) => (float[N] y, int64[1,?] at) { y = Relu(x) n = Neg(z) at = NonZero(n) }");
        QCOMPARE(formatViolations(model, {.requiresStaticShapes = true}),
                 (QStringList{"x: pin", "at: none", "y: pin"}));
        QCOMPARE(formatViolations(makeBranchingModel(), {.requiresStaticShapes = true, .maxOpset = 17}), QStringList());
    }

    void checkTargetDoesNotDoubleFreeOnCancel()
    {
        const Model model = parseModel("g (float[3] z) => (int64[1,?] at) { n = Neg(z) at = NonZero(n) }");
        const Shapes shapes = getInferredShapes(model);
        std::stop_source stop;
        stop.request_stop();
        for (int iteration = 0; iteration < 50;
             ++iteration) // a double free corrupts the heap, which aborts within a few iterations
            VERIFY_ERROR(catchErrors([&] {
                             return checkTarget(model, shapes, {.requiresStaticShapes = true}, {stop.get_token()});
                         }),
                         Cancelled);
    }

    void checkTargetReportsOperatorsAboveMaxOpset()
    {
        QCOMPARE(formatViolations(parseModel("g (float[2] x) => (float[2] y) { y = HardSwish(x) }"), {.maxOpset = 13}),
                 (QStringList{"model: Convert to opset 13", "HardSwish: Convert to opset 13"}));
        QCOMPARE(formatViolations(
                     parseModel("g (float[1,1] x) => (float[1,1] y) <float[1,1] w = {2}> { a = Trilu(w) b = Trilu(x) "
                                "y = Add(a, b) }"),
                     {.maxOpset = 13}),
                 (QStringList{"model: none", "Trilu: Simplify", "Trilu: none"}));
    }

    void checkTargetReportsUnlistedOperators()
    {
        const TargetLimits target{.operators = readOperatorList(writeFile(
                                      "ops.txt", "# ours\nMul, ai.onnx::HardSigmoid\r\nRelu If Neg Sub # all\n"))};
        QCOMPARE(formatViolations(makeBranchingModel(), target), QStringList{"Add: none"});
        const Model model =
            parseModel("g (float[2] x) => (float[2] y) { a = HardSwish(x) i = Identity(a) y = Softplus(i) }");
        QCOMPARE(formatViolations(model, target),
                 (QStringList{"HardSwish: Expand HardSwish", "Identity: Simplify", "Softplus: none"}));
        VERIFY_ERROR(catchErrors([] { return readOperatorList(writeFile("empty.txt", "# none")); }), MalformedFile);
        VERIFY_ERROR(catchErrors([] { return readOperatorList(writeFile("ops.json", R"(["Relu"])")); }), MalformedFile);
    }

    void checkTargetReportsForbiddenTypes()
    {
        const Model model = parseModel("g (float16[2] x, int64[1] i) => (float16[1] y) <double k = {2}> { h = "
                                       "Cast<to=10>(k) g = Gather(x, i) y = Mul(g, h) }");
        QCOMPARE(formatViolations(model, {.forbiddenTypes = {onnx::TensorProto::DOUBLE, onnx::TensorProto::INT64}}),
                 (QStringList{"i: none", "k: Simplify"}));
        QCOMPARE(formatViolations(model, {.forbiddenTypes = {onnx::TensorProto::FLOAT16}})
                     .filter("Convert to float32")
                     .size(),
                 4);
    }

    void checkTargetReportsStaticOutputDeclaredDynamic()
    {
        QCOMPARE(formatViolations(parseModel("g (float[2] x) => (float[K] y) { y = Neg(x) }"),
                                  {.requiresStaticShapes = true}),
                 QStringList("y: " + StoreShapes().describe()));
    }

    void checkTargetSkipsCalleesOfListedFunction()
    {
        const Model model = parseModel(R"(g (float[2] x) => (float[2] y) { y = local.F(x) }
        <domain: "local", opset_import: ["" : 17, "local" : 1]> F (p) => (q) { q = local.G(p) }
        <domain: "local", opset_import: ["" : 17]> G (u) => (w) { w = Erf(u) })");
        QCOMPARE(formatViolations(model, {.operators = std::set<std::string>{"local.F"}}), QStringList());
        QCOMPARE(formatViolations(model, {.operators = std::set<std::string>{"Add"}}).size(), 1);
    }
};

const bool targetSuite = addSuite<TargetTest>();

} // namespace lapidary::test

#include "target_test.moc"
