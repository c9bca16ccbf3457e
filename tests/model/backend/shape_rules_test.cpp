#include "model/analysis/shape_inference.h"
#include "model/backend/rules/rules.h"
#include "model/io/model/model_format.h"
#include "model/ir/draft.h"
#include "model/ir/shapes/shapes.h"
#include "model/runtime/inputs.h"
#include "tests/support/case_file.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/sweeps.h"

#include <random>

namespace lapidary::test {

class ShapeRulesTest : public QObject {
    Q_OBJECT

    static constexpr auto caseFile = "shape_rules.txt";

    static constexpr auto smallSizeCaseFile = "small_sizes.txt";

    static Model removeOutputTypes(const Model& model)
    {
        return model.applyMutation([](Draft& draft) {
            for (onnx::ValueInfoProto& output : *draft.graph()->mutable_output())
                output.clear_type();
        });
    }

    /// The values of N and S: the corner cases, and a sample of the others that depends on `seed`.
    static std::vector<std::pair<int, int>> listSmallSizes(unsigned seed)
    {
        std::vector<std::pair<int, int>> sizes{{0, 1}, {1, 0}, {1, 1}};
        std::vector<std::pair<int, int>> others;
        for (const int first : {0, 1, 2, 3, 7}) {
            for (const int second : {0, 1, 2, 3, 5})
                others.emplace_back(first, second);
        }
        std::ranges::shuffle(others, std::mt19937(seed));
        sizes.append_range(others | std::views::take(isThorough() ? others.size() : 2));
        sizes.emplace_back(3, 3);
        return sizes;
    }

    /// Returns a description of the first known dimension or element that `actual` contradicts.
    static QString findContradiction(const KnownValue& known, const Tensor& actual,
                                     const std::function<Dim(const Dim&)>& evaluate)
    {
        const ValueType type = known.type.mapAxes(evaluate);
        if (areTypesIncompatible(type, {TypeKind::Tensor, actual.type, makeStaticShape(actual.dims)}))
            return formatType(known.type) + " is " + formatShape(makeStaticShape(actual.dims));
        for (const auto& [element, value] :
             std::views::zip(known.elements.value_or(Shape()), known.elements ? readIntegers(actual) : Dims())) {
            if (evaluate(element).size.value_or(value) != value)
                return formatDim(element) + " is " + QString::number(value);
        }
        return {};
    }

private slots:
    /// InferenceTest compares the rules of the operators in ONNX's test models with the published outputs.
    void everyRuleHasCase()
    {
        std::set<std::string> tested;
        for (const GraphCase& testCase : readGraphCases(caseFile))
            tested.insert(testCase.name.toStdString());
        for (const QString& path : listOnnxTestModels()) {
            const Model model = getValueOrThrow(loadModel(path));
            for (const onnx::NodeProto& node : model.graph().node())
                tested.insert(isDefaultDomain(node.domain()) ? node.op_type() : node.domain() + '.' + node.op_type());
        }
        QStringList untested;
        for (const std::string& name : getRuleTable().listOperators()) {
            if (!tested.contains(name))
                untested << QString::fromStdString(name);
        }
        QCOMPARE(untested.join(", "), "");
    }

    void everyShapeRuleHasSymbolicCase()
    {
        QStringList tested{"DeformConv"}; // ONNX Runtime has no kernel for it
        for (const char* file : {caseFile, smallSizeCaseFile}) {
            for (const GraphCase& testCase : readGraphCases(file))
                tested << testCase.name.split(u',');
        }
        QStringList untested;
        for (const std::string& name : getRuleTable().listOperators()) {
            if (getRuleTable().find(name).shapes && !tested.contains(QString::fromStdString(name)))
                untested << QString::fromStdString(name);
        }
        QCOMPARE(untested.join(", "), "");
    }

    void knownValuesHoldAtSmallSizes_data()
    {
        addGraphCaseRows(smallSizeCaseFile);
        for (const GraphCase& testCase : readGraphCases(caseFile)) {
            if (!testCase.options.contains("norun"))
                QTest::addRow("%s, line %d", qPrintable(testCase.name), testCase.lineNumber) << testCase;
        }
    }

    /// Edits build these values into a model, so they must hold at every size at which it runs.
    void knownValuesHoldAtSmallSizes()
    {
        QFETCH(const GraphCase, testCase);
        const Model model = parseModel(testCase.graph, {}, testCase.getInteger("opset"));
        const std::vector<KnownValue> known = inferKnownValues(model, {});
        const Symbols symbols(model.index());
        int comparedCount = 0;
        for (const auto& [first, second] : listSmallSizes(testCase.lineNumber)) {
            const std::map<std::string, Dim> sizes{{"N", {first}}, {"S", {second}}};
            const Inputs inputs = prepareInputs(model, {.sizes = {{"N", first}, {"S", second}}});
            const Result<RunResult> run = catchErrors([&] {
                return runModel(model, inputs, {.optimizes = false, .isPartitioned = true, .skipsFailures = true});
            });
            for (const auto& [name, output] : run.value_or(RunResult()).values) {
                if (!output.isTensor())
                    continue;
                ++comparedCount;
                const QString contradiction =
                    findContradiction(known[model.index().find(name)], output.tensor,
                                      [&](const Dim& dim) { return symbols.substitute(dim, sizes); });
                QVERIFY2(contradiction.isEmpty(),
                         std::format("{} at N={}, S={}: {}", name, first, second, contradiction.toStdString()).c_str());
            }
        }
        QVERIFY(comparedCount > 0);
    }

    void inferredTypesMatchRun_data() { addGraphCaseRows(caseFile); }
    void inferredTypesMatchRun()
    {
        QFETCH(const GraphCase, testCase);
        const Model declared = parseModel(testCase.graph, {}, testCase.getInteger("opset"));
        const Model model = removeOutputTypes(declared);
        const Shapes shapes = getInferredShapes(model);
        QVERIFY2(shapes.diagnostics.empty(),
                 shapes.diagnostics.empty() ? "" : qPrintable(shapes.diagnostics.front().message));
        const Symbols symbols(model.index());
        for (const auto& [batchSize, length] : {std::pair(2, 3), std::pair(1, 5)}) {
            const auto evaluateType = [&](ValueType type) {
                for (Dim& dim : type.shape ? std::span(*type.shape) : std::span<Dim>())
                    dim = symbols.substitute(dim, {{"N", {batchSize}}, {"S", {length}}});
                return type;
            };
            const bool canRun = !testCase.options.contains("norun");
            const RunResult run =
                canRun ? runModel(declared, prepareInputs(declared, {.sizes = {{"N", batchSize}, {"S", length}}}))
                       : RunResult();
            for (const ValueId id : model.index().scope(mainScope).outputs) {
                const RuntimeValue* output = run.find(model.index().value(id).name);
                if (output && !output->isTensor())
                    continue;
                const ValueType expected =
                    canRun ? ValueType{TypeKind::Tensor, output->tensor.type, makeStaticShape(output->tensor.dims)}
                           : evaluateType(getDeclaredType(declared.index(), id));
                const ValueType inferred = evaluateType(shapes.type(id));
                if (testCase.options.contains("partial"))
                    QVERIFY2(inferred.element != 0 && !areTypesIncompatible(inferred, expected),
                             qPrintable(formatType(inferred)));
                else
                    QCOMPARE(formatType(inferred), formatType(expected));
            }
        }
    }
};

const bool shapeRulesSuite = addSuite<ShapeRulesTest>();

} // namespace lapidary::test

#include "shape_rules_test.moc"
