#include "model/ir/graph/references.h"
#include "model/runtime/dataset.h"
#include "model/runtime/debugging.h"
#include "model/runtime/inputs.h"
#include "model/tensor/elements.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class InnerValuesTest : public QObject {
    Q_OBJECT

    static Inputs makeInputs(const Model& model, std::vector<NamedArgument> typed)
    {
        QStringList notices;
        return prepareInputs(model, Dataset({.typed = std::move(typed)}, {model}).readSample(0, notices));
    }

    /// "1 2" for a tensor, and "[1 2][3 4]" for a sequence.
    static QString formatElements(const RuntimeValue& runtimeValue)
    {
        QStringList parts;
        for (std::int64_t i = 0; runtimeValue.isTensor() && i < runtimeValue.tensor.count(); ++i)
            parts << formatElement(runtimeValue.tensor, i);
        for (const RuntimeValue& item : runtimeValue.items)
            parts << u'[' + formatElements(item) + u']';
        return parts.join(runtimeValue.isTensor() ? " " : "");
    }

    static QString observeValue(const Model& model, const std::string& name, std::vector<NamedArgument> typed)
    {
        return formatElements(*runModel(model, makeInputs(model, std::move(typed)), {.values = {name}}).find(name));
    }

    static Model makeGrowingLoopModel()
    {
        return parseModel(R"(g (float[1] x) => (float[?] y) <int64 n = {3}, float one = {1}> {
            y = Loop(n, , x) <body = b (int64 i, bool go, float[?] v) => (bool on, float[?] next) {
                on = Identity(go) root = Sqrt(v) less = Sub(v, one) dead = Neg(x) next = Concat<axis=0>(less, x) }> })");
    }

private slots:
    void observeBranchReturnsValueOnlyIfTaken()
    {
        const Model model = parseModel(R"(g (bool c, float[2] x) => (float[2] y) {
            y = If(c) <then_branch = t () => (float[2] a) { m = Mul(x, x) a = Neg(m) },
                       else_branch = e () => (float[2] b) { m = Add(x, x) b = Neg(m) }> })");
        QCOMPARE(observeValue(model, "m#1", {{"c", "1"}, {"x", "3, 4"}}), "9 16");
        QCOMPARE(observeValue(model, "m#2", {{"c", "0"}, {"x", "3, 4"}}), "6 8");
        QCOMPARE(runModel(model, makeInputs(model, {{"c", "1"}}), {.values = {"m#2"}}).evaluationCounts.at("m#2"), 0U);
        VERIFY_ERROR_NAMING(catchErrors([&] { return observeValue(model, "m", {}); }), AmbiguousName, "1");
        VERIFY_ERROR_NAMING(catchErrors([&] { return observeValue(model, "z", {}); }), UnknownName, "`z`");
    }

    void observeLoopBodyReturnsEveryIteration()
    {
        QCOMPARE(observeValue(makeGrowingLoopModel(), "less", {{"x", "5"}}), "[4][3 4][2 3 4]");
        QCOMPARE(observeValue(makeGrowingLoopModel(), "i", {}), "[0][1][2]");
    }

    void observeScanBodyReturnsEveryIteration()
    {
        const Model model = parseModel(R"(g (int64[3] x) => (int64[3] y) {
            y = Scan(x) <num_scan_inputs = 1, body = b (int64 item) => (int64 out) { twice = Add(item, item) out = Neg(twice) }> })",
                                       {}, 9);
        QCOMPARE(observeValue(model, "twice", {{"x", "1, 2, 3"}}), "[2][4][6]");
    }

    void observeFunctionReturnsEveryCallInOrder()
    {
        const Model model = parseModel(
            R"(g (float[1] x, int32[2] k) => (float[1] y, int32[2] z) { z = local.F(k) a = local.G(x) y = local.F(a) }
            <domain: "local", opset_import: ["" : 17, "local" : 1]> G (u) => (w) { w = local.F(u) }
            <domain: "local", opset_import: ["" : 17]> F (p) => (q) { square = Mul(p, p) q = Neg(square) })");
        QCOMPARE(observeValue(model, "square", {{"x", "2"}, {"k", "5, 6"}}), "[25 36][4][16]");
    }

    void observeSupportsSequencesAndStrings()
    {
        const Model model = parseModel(R"(g (float[1] x) => (float[2] y) <int64 n = {2}> { empty = SequenceEmpty()
            all = Loop(n, , empty) <body = b (int64 i, bool go, seq(float[1]) list) => (bool on, seq(float[1]) longer) {
                on = Identity(go) text = Cast<to=8>(i) longer = SequenceInsert(list, x) }>
            y = ConcatFromSequence<axis=0>(all) })");
        QCOMPARE(observeValue(model, "list", {{"x", "7"}}), "[][[7]]");
        QCOMPARE(observeValue(model, "longer", {{"x", "7"}}), "[[7]][[7][7]]");
        QCOMPARE(observeValue(model, "text", {}), "[0][1]");
    }

    void findFirstNanSearchesLoopsAndFunctions()
    {
        const Model model = parseModel(R"(g (float[1] x) => (float[1] y) <int64 n = {3}, float one = {1}> {
            y = Loop(n, , x) <body = b (int64 i, bool go, float[1] v) => (bool on, float[1] next) {
                on = Identity(go) less = Sub(v, one) next = local.F(less) }> }
            <domain: "local", opset_import: ["" : 17]> F (p) => (q) { same = Identity(p) root = Sqrt(same) q = Abs(root) })");
        const FirstNan first = findFirstNan(model, makeInputs(model, {{"x", "1"}}), {});
        QCOMPARE(first.value, findValue(model.index(), "root"));
        QCOMPARE(first.call, findNode(model.index(), "next"));
    }

    void measureShapesMergesIterations()
    {
        const Model model = makeGrowingLoopModel();
        const auto shapes = measureShapes(model, prepareInputs(model), {});
        QCOMPARE(formatShape(shapes.at(findValue(model.index(), "dead"))), "1");
        QCOMPARE(formatShape(shapes.at(findValue(model.index(), "less"))), "?");
        QCOMPARE(formatShape(shapes.at(findValue(model.index(), "y"))), "4");
    }

    void profileAttributesFunctionTimeToCall()
    {
        const Model model =
            parseModel(R"(g (float[2] x) => (float[2] y) { a = local.F(x) ["block/second"] y = local.F(a) }
        <domain: "local", opset_import: ["" : 17]> F (p) => (q) { square = Mul(p, p) q = Neg(square) })");
        const RunResult result = runModel(model, prepareInputs(model), {.profiles = true});
        QCOMPARE(std::vector(std::from_range, result.profile | std::views::keys), std::vector<NodeId>({0, 1}));
    }

    void profileCountsLoopBodyOnce()
    {
        const Model model = makeGrowingLoopModel();
        const Model prepared = prepareForProfiling(model);
        const auto getNodeName = [&](const std::string& output) {
            return prepared.index().node(findNode(prepared.index(), output)).proto->name();
        };
        const std::vector<std::pair<std::string, double>> timings{
            {getNodeName("y"), 10}, {getNodeName("less"), 3}, {getNodeName("less"), 4}};
        const std::map<NodeId, double> profile = computeProfile(model.index(), prepared.index(), timings);
        QCOMPARE(profile.at(findNode(model.index(), "y")), 3);
        QCOMPARE(profile.at(findNode(model.index(), "less")), 7);
    }

    void executeWithPartialFallbackReturnsValueBeforeFailingNode()
    {
        const Model model = parseModel("g (float[2] x) => (float[2] y) { a = Neg(x) b = Plugin(a) y = Abs(b) }");
        const RunResult result =
            executeWithPartialFallback(model, makeInputs(model, {{"x", "1, 2"}}), {.values = {"a"}});
        QCOMPARE(formatElements(*result.find("a")), "-1 -2");
        QVERIFY(result.notices.join("").contains("Plugin"));
        VERIFY_ERROR_AT(
            catchErrors([&] { return executeWithPartialFallback(model, makeInputs(model, {}), {.values = {"b"}}); }),
            RuntimeFailure, "b");
    }
};

const bool innerValuesSuite = addSuite<InnerValuesTest>();

} // namespace lapidary::test

#include "inner_values_test.moc"
