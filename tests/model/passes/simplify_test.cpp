#include "model/edits/descriptor.h"
#include "model/edits/recipe.h"
#include "model/edits/result_check.h"
#include "model/io/model/model_format.h"
#include "model/ir/constant.h"
#include "model/ir/draft.h"
#include "model/ir/graph/references.h"
#include "model/runtime/executor.h"
#include "model/tensor/elements.h"
#include "tests/model/passes/deploy_checks.h"

namespace lapidary::test {

class SimplifyTest : public QObject {
    Q_OBJECT

private slots:
    void simplifyProducesExpectedOperators_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("operators");
        const auto addCase = [](const char* name, const char* graph, const char* operators) {
            QTest::newRow(name) << graph << operators;
        };
        addCase("constants", R"(g (float[2] x) => (float[2] y) <float[2] w = {1, 4}> {
            r = Sqrt(w) e = Exp(r) y = Add(x, e) })",
                "Add");
        addCase("a constant output", R"(g (float[2,3] x) => (int64[2] s, float[2] y) <float[2] w = {1, 4}> {
            s = Shape(x) y = Sqrt(w) })",
                "Identity Identity");
        addCase("a range up to a list of one",
                R"(g (int64[3] x) => (int64[3] y) <int64 zero = {0}, int64 one = {1}, int64[1] k = {2}> {
            n = Shape(x) m = Mul(n, k) far = Mul(m, m) long = Mul(far, far) r = Range(zero, long, one) y = Gather(r, x) })",
                "Gather");
        addCase("no-ops", R"(g (float[N,4] x) => (float[N,4] y) <float one = {1}, int64[4] pads = {0,0,0,0}> {
            a = Identity(x) b = Dropout(a) c = Cast<to=1>(b) d = Mul(one, c) e = Pad(d, pads) s = Shape(e)
            f = Reshape(e, s) t = Transpose(f) u = Transpose(t) r = Relu(u) dead = Neg(r) y = Identity(r) })",
                "Relu");
        addCase("ones that broadcast", "g (float[N,1] x) => (float[N,2] y) <float[2] w = {1, 1}> { y = Mul(x, w) }",
                "Mul");
        addCase("a reversing slice",
                R"(g (float[4] x) => (float[4] y) <int64[1] m = {-1}, int64[1] e = {-9}, int64[1] z = {0}> {
            y = Slice(x, m, e, z, m) })",
                "Slice");
        addCase("slices of different axes",
                R"(g (float[4,6] x) => (float[2,2] y) <int64[1] zero = {0}, int64[1] one = {1}, int64[1] three = {3}> {
            a = Slice(x, one, three, zero) y = Slice(a, one, three, one) })",
                "Slice");
        addCase("slices of one axis", R"(g (float[6] x) => (float[3] y) <int64[1] one = {1}, int64[1] five = {5}> {
            a = Slice(x, one, five) y = Slice(a, one, five) })",
                "Slice Slice");
        addCase("unsqueeze after reshape and transpose",
                R"(g (float[N,6] x) => (float[3,1,N,2] y) <int64[3] heads = {0, 3, 2}, int64[1] one = {1}> {
            r = Reshape(x, heads) t = Transpose<perm=[1,0,2]>(r) y = Unsqueeze(t, one) })",
                "Reshape Transpose");
        addCase("expand to a computed shape", R"(g (float[N,1] x) => (float[N,4] y) <int64[1] four = {4}> {
            n = Shape<end=1>(x) s = Concat<axis=0>(n, four) y = Expand(x, s) })",
                "Expand");
        addCase("double negation", "g (float[N] x) => (float[N] y) { a = Neg(x) b = Neg(a) y = Exp(b) }", "Exp");
        addCase("product with a reciprocal",
                "g (float[N] x, float[N] z) => (float[N] y) { e = Exp(z) r = Reciprocal(e) y = Mul(r, x) }", "Div Exp");
        addCase("empty concat input", R"(g (float[N,2] x, float[N,0] none) => (float[N,4] y) {
            y = Concat<axis=1>(x, none, x) })",
                "Concat");
        addCase("duplicate outputs", "g (float[N] x) => (float[N] y, float[N] z) { y = Relu(x) z = Relu(x) }",
                "Identity Relu");
        addCase("different attributes", R"(g (float[N] x) => (float[N] y) {
            a = LeakyRelu<alpha=0.1>(x) b = LeakyRelu<alpha=0.5>(x) y = Add(a, b) })",
                "Add LeakyRelu LeakyRelu");
        addCase("dynamic dimensions", R"(g (float[N,M,6] x) => (float[N,M,2,3] y) <int64[2] tail = {2, 3}> {
            s = Shape<end=2>(x) t = Concat<axis=0>(s, tail) y = Reshape(x, t) })",
                "Reshape");
        addCase("one name for two axes", R"(g (float[N,N] x) => (float[A,B] y) <int64[2] swap = {1, 0}> {
            s = Shape(x) t = Gather(s, swap) y = Reshape(x, t) })",
                "Gather Reshape Shape");
        addCase("casts that round", R"(g (float[N] x) => (float[N] y, float[N] z) {
            h = Cast<to=10>(x) y = Cast<to=1>(h) d = Cast<to=11>(x) f = Cast<to=1>(d) z = Neg(f) })",
                "Cast Cast Neg");
        addCase("random", R"(g (float[8] x) => (float[8] y) {
            a = RandomNormal<shape=[8]>() b = RandomNormal<shape=[8]>() c = Mul(a, b) y = Add(x, c) })",
                "Add Mul RandomNormal RandomNormal");
        addCase("quantization", R"(g (float[2] x) => (float[2] y) <float[2] w = {1, 2}, float s = {0.1}> {
            q = QuantizeLinear(w, s) a = DequantizeLinear(q, s) b = DequantizeLinear(q, s) y = Sum(x, a, b) })",
                "DequantizeLinear DequantizeLinear QuantizeLinear Sum");
        addCase("an overridable weight",
                "g (float[2] x, float[2] w = {1, 1}) => (float[2] y) { n = Abs(w) m = Mul(x, w) y = Add(m, n) }",
                "Abs Add Mul");
        addCase("a huge constant", R"(g (float[1] x) => (float[1024,1024] y) <int64[1] n = {1024}> {
            s = Concat<axis=0>(n, n) c = ConstantOfShape<value=float[1]{2}>(s) y = Add(x, c) })",
                "Add ConstantOfShape");
        addCase("nested constant conditions", R"(g (float[1,4] x) => (float[1,4] y) <int64 four = {4}> {
            n = Size(x) c = Equal(n, four)
            r = If(c) <then_branch = t () => (float[1,4] a) <float k = {3}> {
                    m = Mul(x, k)
                    a = If(c) <then_branch = u () => (float[1,4] o) { o = Relu(m) },
                               else_branch = v () => (float[1,4] o) { o = Neg(m) }> },
                else_branch = e () => (float[1,4] a) { a = Abs(x) }>
            m = Exp(r) y = Sin(m) })",
                "Exp Mul Relu Sin");
        addCase("common subexpressions in both branches", R"(g (bool c, float[N] x) => (float[N] y) { r = Relu(x)
            z = If(c) <then_branch = t () => (float[N] a) { i = Relu(x) a = Exp(i) },
                       else_branch = e () => (float[N] b) { j = Exp(r) b = Neg(j) }>
            y = Add(z, r) })",
                "Add Exp Exp If Neg Relu");
        addCase("a loop", R"(g (float[2] x) => (float[2] y) <int64 n = {3}, float two = {2}> {
            y = Loop(n, , x) <body = b (int64 i, bool go, float[2] v) => (bool on, float[2] next) {
                on = Identity(go) k = Sqrt(two) f = Cast<to=1>(i) a = Mul(v, k) next = Add(a, f) }> })",
                "Add Cast Identity Loop Mul");
        addCase("a function called two ways",
                R"(g (float[2] x, float[3] z) => (float[2] y, float[3] w) { y = local.F(x) w = local.F(z) }
            <domain: "local", opset_import: ["" : 17]> F (p) => (q) {
                two = Constant<value_float=2.0>() k = Sqrt(two) n = Size(p) f = Cast<to=1>(n) i = Identity(p) m = Mul(i, k) q = Add(m, f) })",
                "Add Cast Constant F F Mul Size");
        addCase("a constant that cannot be computed",
                R"(g (bool c, float[1] x) => (float[1] y) <float[1] w = {4}, int64[1] far = {7}> {
            never = Less(x, x) r = Sqrt(w)
            y = If(never) <then_branch = t () => (float[1] a) { a = GatherElements(w, far) },
                           else_branch = e () => (float[1] b) { b = Add(x, r) }> })",
                "Add GatherElements If Less");
    }

    void simplifyProducesExpectedOperators()
    {
        QFETCH(const QString, graph);
        const Model model = parseModel(graph.toStdString());
        const Model simplified = applyVerifiedEdit(Simplify(), model).model;
        QTEST(formatSortedOperators(simplified), "operators");
        for (const auto list : {&Scope::inputs, &Scope::outputs})
            QCOMPARE(getValueNames(simplified.index(), simplified.index().scope(mainScope).*list),
                     getValueNames(model.index(), model.index().scope(mainScope).*list));
        QVERIFY(graph.contains("Random") || compareModelsAtSizes(model, simplified, {{"N", 3}, {"M", 5}}));
    }

    void simplifySupportsEmptyBatch()
    {
        const Model model = parseModel(R"(g (float[N,A,B] x) => (float[N,C] y) {
            n = Shape<end=1>(x) rest = Shape<start=1>(x) c = ReduceProd(rest) t = Concat<axis=0>(n, c) y = Reshape(x, t) })");
        QCOMPARE(formatOutputShapesAtSizes(applyVerifiedEdit(Simplify(), model).model, {{"N", 0}, {"A", 2}, {"B", 3}}),
                 "0×6");
    }

    void simplifyDoesNotLoadOrDuplicateSharedWeights()
    {
        const Model model = getValueOrThrow(loadModel(
            writeFile("tied.onnx",
                      getModelBytes(parseModel(R"(g (int64[2] i) => (float[2,40] y) {
            same = Identity(w) e = Gather(same, i) t = Transpose(w) m = MatMul(e, t) u = Transpose(v) y = MatMul(m, u) })",
                                               {makeRandomTensor("w", {40, 16}), makeRandomTensor("v", {40, 40})})))));
        const Model simplified = applyVerifiedEdit(Simplify{.sizeLimit = 1000}, model).model;
        QCOMPARE(formatSortedOperators(simplified), "Gather MatMul MatMul Transpose");
        QVERIFY(
            simplified.findTensorSource(*findDenseConstant(simplified.index(), simplified.index().find("w")))->file ==
            model.origin());
        QVERIFY(applyVerifiedEdit(Simplify{.sizeLimit = 1000}, simplified).model == simplified);
    }

    void simplifyRequiresForceIfUnverifiable()
    {
        const Model model =
            parseModel("g (float[2] x) => (float[2] y) { a = Plugin(x) b = Plugin(x) i = Identity(a) y = Add(i, b) }");
        const Result<EditResult> rejected = applyEdit(Edit(Simplify()), model);
        VERIFY_ERROR_AT(rejected, NotVerified, "a");
        QVERIFY(rejected.error().isOverridable);
        QCOMPARE(formatSortedOperators(
                     applyVerifiedEdit(editFromJson(Edit(Simplify{}, {.force = true}).toJson()), model).model),
                 "Add Plugin Plugin");
    }

    void simplifyVerifiesPartiallyStaticModel()
    {
        VERIFY_OK(applyEdit(
            Edit(Simplify()),
            parseModel("g (float[3,9] x, float[N,M] z) => (float[3,9] y) { i = Identity(z) y = Add(x, i) }")));
    }

    void verifyEditDetectsFaultInEitherBranch()
    {
        const Model model = makeBranchingModel();
        const Model faulty =
            model.applyMutation([&](Draft& draft) { draft.node(findNode(model.index(), "b")).set_op_type("Add"); });
        EditResult edited{faulty};
        VERIFY_ERROR_AT(catchErrors([&] { EditVerifier(model, {}).verifyEdit(edited, {}); }), OutputMismatch, "y");
    }

    void executePartitionedForwardsTensorsAndSequences()
    {
        std::string body = "list = SequenceConstruct(v0) ";
        for (int i = 0; i < 450; ++i)
            body += std::format("v{} = Add(v{}, w) ", i + 1, i);
        const Model model =
            parseModel("g (float[2] v0) => (float[2] y, float[2] w) <float[2] w = {1, 2}, int64 at = {0}> {" + body +
                       "first = SequenceAt(list, at) y = Add(v450, first) }");
        const Inputs inputs{
            {"v0", RuntimeValue::fromTensor(makeTensorFromReals(onnx::TensorProto::FLOAT, {2}, std::array{5.0, 0.0}))}};
        const ValueId observed = model.index().find("v300");
        const RunResult result = runModel(model, inputs, {.rangeValues = {observed}, .isPartitioned = true});
        QCOMPARE(readIntegers(result.find("y")->tensor, 0, 2), (Dims{460, 900}));
        QCOMPARE(readIntegers(result.find("w")->tensor, 0, 2), (Dims{1, 2}));
        QCOMPARE(result.maxAbsValues.at(observed), 600.0F);
    }

    void simplifyPreservesEmptyTensorShapes()
    {
        // A 0 in Reshape's shape operand copies the input dimension.
        const Model model = parseModel(R"(g (float[N,M] x) => (float[A,B] y, int64[2] sizes) <int64[1] rest = {-1}> {
        m = Shape<start=1>(x) t = Concat<axis=0>(m, rest) r = Reshape(x, t) y = Flatten(r) s = Shape(r)
        swapped = Transpose(x) u = Shape(swapped) sizes = Sub(s, u) })");
        const Model simplified = applyVerifiedEdit(Simplify(), model).model;
        const std::map<std::string, std::int64_t> sizes{{"N", 3}, {"M", 0}};
        QCOMPARE(formatOutputShapesAtSizes(simplified, sizes), "3×0 2");
        const RunResult run = runModel(simplified, prepareInputs(simplified, {.sizes = sizes}));
        QCOMPARE(readReals(run.find("sizes")->tensor, 0, 2), std::vector<double>({3, -3}));
    }

    void simplifyKeepsFloat16RmsNormLoadable()
    {
        const Model model = parseModel(R"(g (float[2,8] x) => (float[2,8] y)
            <float two = {2}, float epsilon = {0.001}, float[8] gain = {1, 2, 3, 4, 5, 6, 7, 8}> {
            copy = Identity(x) squares = Pow(copy, two) mean = ReduceMean<axes=[-1]>(squares) sum = Add(mean, epsilon)
            root = Sqrt(sum) inverse = Reciprocal(root) unit = Mul(copy, inverse) y = Mul(gain, unit) })");
        const Model half = applyVerifiedEdit(ChangePrecision{.keepsInterface = true}, model).model;
        const Model simplified = applyVerifiedEdit(Simplify(), half).model;
        QVERIFY(formatSortedOperators(simplified).contains("Reciprocal"));
    }

    void simplifyKeepsOverridableInitializer()
    {
        const Model model =
            parseModel("g (float[2] x, float[2] w = {1, 2}) => (float[2] y) { i = Identity(x) y = Neg(i) }");
        QCOMPARE(applyVerifiedEdit(Simplify(), model).model.index().getOverridableInitializers().size(), 1U);
    }
};

const bool simplifySuite = addSuite<SimplifyTest>();

} // namespace lapidary::test

#include "simplify_test.moc"
