#include "model/analysis/shape_inference.h"
#include "model/edits/interface/adapting_edits.h"
#include "model/edits/nodes/attributes.h"
#include "model/edits/nodes/node_edits.h"
#include "model/edits/result_check.h"
#include "model/io/tensor/write.h"
#include "tests/model/edits/edit_checks.h"

namespace lapidary::test {

class GraphEditsTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<double>;

    static Model makeChainModel()
    {
        return parseModel(
            "g (float[2] x) => (float[2] y) <float[2] w = {2, 3}> { [mul] m = Mul(x, w) [act] y = LeakyRelu "
            "<alpha = 0.5> (m) }");
    }

private slots:
    void portEditsAddReorderAndRemovePorts()
    {
        Model model = applyAndCheckEdit(makeChainModel(), parseEdit("'edit': 'add-output', 'values': ['m']"));
        model = applyAndCheckEdit(model, parseEdit("'edit': 'reorder', 'outputs': ['m']"));
        QCOMPARE(formatModelInterface(model), "x float32[2] -> m float32[2], y float32[2]");
        model = applyAndCheckEdit(applyAndCheckEdit(model, parseEdit("'edit': 'remove-output', 'outputs': ['y']")),
                                  Prune());
        QCOMPARE(formatOperatorSequence(model), "Mul");
        VERIFY_ERROR(applyEdit(parseEdit("'edit': 'remove-output', 'outputs': ['m']"), model), InvalidArgument);
        VERIFY_ERROR_AT(applyEdit(parseEdit("'edit': 'remove-input', 'inputs': ['x']"), model), ValueInUse, "mul");
    }

    void castPreservesPortNames()
    {
        const Model model = applyAndCheckEdit(
            applyAndCheckEdit(makeChainModel(), parseEdit("'edit': 'cast', 'name': 'x', 'type': 'int32'")),
            parseEdit("'edit': 'cast', 'name': 'y', 'type': 'float64'"));
        QCOMPARE(formatModelInterface(model), "x int32[2] -> y float64[2]");
        QCOMPARE(runOnElements(model, {2}, {1, -1}), (Numbers{2, -1.5}));
    }

    void castRoundTripRestoresModel()
    {
        Model model = makeChainModel();
        for (const QByteArray type : {"float16", "int32", "float32"}) {
            for (const QByteArray port : {"x", "y"})
                model = applyAndCheckEdit(model,
                                          parseEdit("'edit': 'cast', 'name': '" + port + "', 'type': '" + type + "'"));
        }
        QCOMPARE(getModelBytes(model), getModelBytes(makeChainModel()));
    }

    void preprocessAcceptsUint8BgrChannelsLast()
    {
        Model model = parseModel("g (float[1,3,1,2] x) => (float[1,3,1,2] y) { y = Identity(x) }");
        model = applyAndCheckEdit(
            model, parseEdit("'edit': 'preprocess', 'input': 'x', 'uint8': true, 'reverse_channels': true, "
                             "'scale': [0.5], 'mean': [1, 2, 3], 'channel_axis': 1"));
        model = applyAndCheckEdit(model, parseEdit("'edit': 'layout', 'input': 'x'"));
        QCOMPARE(formatModelInterface(model), "x uint8[1×1×2×3] -> y float32[1×3×1×2]");
        QCOMPARE(runOnElements(model, {1, 1, 2, 3}, {10, 20, 30, 40, 50, 60}), (Numbers{14, 29, 8, 23, 2, 17}));
    }

    void layoutSupportsUnbatchedImage()
    {
        const Model model = parseModel("g (float[3,H,W] x) => (float[3,H,W] y) { y = Neg(x) }");
        VERIFY_ERROR(applyEdit(parseEdit("'edit': 'layout', 'input': 'x'"), model), InvalidArgument);
        const Model channelsLast =
            applyAndCheckEdit(model, parseEdit("'edit': 'layout', 'input': 'x', 'batched': false"));
        QCOMPARE(formatModelInterface(channelsLast), "x float32[H×W×3] -> y float32[3×H×W]");
        QCOMPARE(
            getModelBytes(applyAndCheckEdit(
                channelsLast, parseEdit("'edit': 'layout', 'input': 'x', 'batched': false, 'channels_last': false"))),
            getModelBytes(model));
    }

    void addNodeOnOutputKeepsOutputNameByDefault()
    {
        QCOMPARE(formatModelInterface(
                     applyAndCheckEdit(makeChainModel(), parseEdit("'edit': 'add-node', 'op': 'ArgMax', 'on': 'y'"))),
                 "x float32[2] -> y int64[1]");
        QCOMPARE(formatModelInterface(applyAndCheckEdit(
                     makeChainModel(),
                     parseEdit("'edit': 'add-node', 'op': 'Softmax', 'on': 'y', 'outputs': [{'name': 'p'}]"))),
                 "x float32[2] -> p float32[2]");
    }

    void addNodeAddsRequiredOutputsAndRejectsMisspelledOperator()
    {
        QCOMPARE(formatModelInterface(applyAndCheckEdit(
                     makeChainModel(), parseEdit("'edit': 'add-node', 'op': 'TopK', 'on': 'y', 'inputs': ['=[1]']"))),
                 "x float32[2] -> y float32[1]");
        VERIFY_ERROR_NAMING(applyEdit(parseEdit("'edit': 'add-node', 'op': 'relu', 'on': 'y'"), makeChainModel()),
                            UnknownName, "`Relu`");
    }

    void addNodeClearsDataDependentDimension()
    {
        QCOMPARE(formatModelInterface(
                     applyAndCheckEdit(makeChainModel(), parseEdit("'edit': 'add-node', 'op': 'Unique', 'on': 'y'"))),
                 "x float32[2] -> y float32[?]");
    }

    void addNodeInfersConstantTypeFromSchema()
    {
        Model model = applyAndCheckEdit(
            makeChainModel(), parseEdit("'edit': 'add-node', 'op': 'Reshape', 'on': 'y', 'inputs': ['=[1, -1]']"));
        model = applyAndCheckEdit(model, parseEdit("'edit': 'add-node', 'op': 'Max', 'on': 'y', 'inputs': ['=0']"));
        QCOMPARE(formatModelInterface(model), "x float32[2] -> y float32[1×2]");
        QCOMPARE(runOnElements(model, {2}, {1, -1}), (Numbers{2, 0}));
    }

    void parseTypedTensorInfersShapeFromLiteral()
    {
        const auto read = [](const QString& text) {
            return catchErrors([&] { return describe(parseTypedTensor(text, onnx::TensorProto::FLOAT)); });
        };
        QCOMPARE(getValueOrThrow(read("[[1, 2]]")), "float32 1×2");
        QCOMPARE(getValueOrThrow(read("int8 [[[1], [2]], [[3], [4]]]")), "int8 2×2×1");
        QCOMPARE(getValueOrThrow(read("int64[1,128] 1")), "int64 1×128");
        VERIFY_ERROR(read("[[1], [2, 3, 4]]"), InvalidArgument);
        VERIFY_ERROR(read("float32[3] 1, 2"), InvalidArgument);
    }

    void addNodeReplacesNodesAndRemovesUnusedConstants()
    {
        const Model model = parseModel(R"(g (float[2] x) => (float[2] y) <float[2] w = {2, 3}> {
            k = Neg(w) [a] m = Mul(x, k) [b] r = Relu(m) y = Abs(r) })");
        const EditResult edited = getValueOrThrow(
            applyEdit(parseEdit("'edit': 'add-node', 'op': 'Fused', 'domain': 'trt.plugins', 'replacing': ['a', 'b'],"
                                "'attributes': [{'name': 'gain', 'value': '1.5'}]"),
                      model));
        QCOMPARE(formatOperatorSequence(edited.model), "Fused Abs");
        QCOMPARE(edited.model.graph().initializer_size(), 0);
        QCOMPARE(edited.model.graph().node(0).attribute(0).f(), 1.5F);
        QCOMPARE(formatType(getDeclaredType(edited.model.index(), edited.model.index().find("r"))), "float32[2]");
        QCOMPARE(getFirstError(edited.model), "");
        QVERIFY(edited.notes.join(u' ').contains("trt.plugins"));
    }

    void addNodeInFunctionUpdatesCallOutputTypes()
    {
        const Model model = parseModel(R"(g (float[2] x) => (float[2] y) { y = local.F(x) }
            <domain: "local", opset_import: ["" : 17]> F (p) => (q) { q = Add(p, p) })");
        QCOMPARE(
            formatModelInterface(applyAndCheckEdit(model, parseEdit("'edit': 'add-node', 'op': 'ArgMax', 'on': 'q'"))),
            "x float32[2] -> y int64[1]");
    }

    void reconnectFixesUndefinedInputAfterDelete()
    {
        VERIFY_ERROR_AT(applyEdit(DeleteNodes{{"mul"}}, makeChainModel()), UndefinedValue, "m");
        const Model broken =
            getValueOrThrow(applyEdit(Edit(DeleteNodes{{"mul"}}, {.force = true}), makeChainModel())).model;
        QVERIFY(getFirstError(broken).contains("`m`"));
        QCOMPARE(runOnElements(applyAndCheckEdit(broken, ReconnectInput{"act", 0, "x"}), {2}, {1, -1}),
                 (Numbers{1, -0.5}));
        VERIFY_ERROR(applyEdit(Edit(ReconnectInput{"mul", 1, "y"}), makeChainModel()), NodeOrder);
    }

    void reconnectRemovesLastVariadicInput()
    {
        const Model model = parseModel("g (float[2] x) => (float[4] y) { y = Concat <axis = 0> (x, x) }");
        QCOMPARE(formatModelInterface(applyAndCheckEdit(model, ReconnectInput{"y", 1, ""})),
                 "x float32[2] -> y float32[2]");
    }

    void bypassPreservesOutputName()
    {
        QCOMPARE(runOnElements(applyAndCheckEdit(makeChainModel(), BypassNode{"act"}), {2}, {1, -1}), (Numbers{2, -3}));
        QCOMPARE(formatModelInterface(
                     applyAndCheckEdit(applyAndCheckEdit(makeChainModel(), BypassNode{"act"}), BypassNode{"mul"})),
                 formatModelInterface(makeChainModel()));
    }

    void setAttributesRoundTripsEditableText()
    {
        const Model model = parseModel(R"(g (float[2] x) => (float[2] y) {
            y = local.P <a = 0.1, b = [1, -9007199254740993], c = "x, y", d = ["p", "q"], e = [1e-30, 2.0]> (x) })");
        SetAttributes edit{"y"};
        for (const onnx::AttributeProto& attribute : model.graph().node(0).attribute())
            edit.set.push_back({attribute.name(), {}, formatEditableAttribute(attribute).value()});
        QCOMPARE(getModelBytes(applyAndCheckEdit(model, edit)), getModelBytes(model));
        VERIFY_ERROR_NAMING(applyEdit(Edit(SetAttributes{"act", {{"alpha", {}, "much"}}}), makeChainModel()),
                            InvalidTensor, "`alpha`");
    }

    void setWeightAndSetCellsUpdateInitializer()
    {
        writeTensorFile(RuntimeValue::fromTensor(makeTensor<double>({}, onnx::TensorProto::DOUBLE, {2}, {5, 7})),
                        "w.npy");
        Model model =
            applyAndCheckEdit(makeChainModel(), parseEdit("'edit': 'set-weight', 'weight': 'w', 'file': 'w.npy'"));
        model = applyAndCheckEdit(
            model, parseEdit("'edit': 'set-cells', 'weight': 'w', 'cells': [{'at': [1], 'value': '9'}]"));
        QCOMPARE(runOnElements(model, {2}, {1, 1}), (Numbers{5, 9}));
        VERIFY_ERROR(
            applyEdit(parseEdit("'edit': 'set-cells', 'weight': 'w', 'cells': [{'at': [2], 'value': '9'}]"), model),
            InvalidArgument);
    }

    void makeInputAndFreezeInputRoundTrip()
    {
        Model model =
            applyAndCheckEdit(makeChainModel(), parseEdit("'edit': 'set-doc', 'value': 'w', 'text': 'gains'"));
        model = applyAndCheckEdit(model, parseEdit("'edit': 'make-input', 'weight': 'w'"));
        QCOMPARE(formatModelInterface(model), "x float32[2], w float32[2] -> y float32[2]");
        model = applyAndCheckEdit(model, parseEdit("'edit': 'freeze-input', 'input': 'w', 'value': '4'"));
        QCOMPARE(runOnElements(model, {2}, {1, 2}), (Numbers{4, 8}));
        QCOMPARE(model.graph().initializer(0).doc_string(), "gains");
    }

    void replayRecipeReportsFailingStep()
    {
        const Recipe recipe{{DeleteNodes{{"mul"}}, ReconnectInput{"act", 0, "x"},
                             parseEdit("'edit': 'add-node', 'op': 'Add', 'on': 'y', 'inputs': ['=[1, 2]']"), Prune()}};
        writeRecipe(recipe, "recipe.json");
        QCOMPARE(formatOperatorSequence(
                     applyAndCheckEdit(makeChainModel(), ReplayRecipe::fromRecipe("r", readRecipe("recipe.json")))),
                 "LeakyRelu Add");
        VERIFY_ERROR_AT(
            replayRecipe(recipe,
                         parseModel("g (float[3] x) => (float[3] y) { [mul] m = Mul(x, x) [act] y = Relu(m) }")),
            ShapeMismatch, "Add");
        VERIFY_ERROR_NAMING(replayRecipe(recipe, parseModel("g (float[2] x) => (float[2] y) { [mul] y = Mul(x, x) }")),
                            UnknownName, "Step 2");
    }

    void readRecipeResolvesRelativePaths()
    {
        writeFile("there/recipe.json",
                  R"({"lapidary_recipe": 1, "steps": [{"edit": "set-weight", "weight": "w", "file": "w.csv"}]})");
        writeFile("there/w.csv", "6,8\n");
        QCOMPARE(runOnElements(getValueOrThrow(replayRecipe(readRecipe("there/recipe.json"), makeChainModel())).model,
                               {2}, {1, 1}),
                 (Numbers{6, 8}));
    }

    void parseRecipeReportsErrorCause()
    {
        const auto read = [](const QByteArray& text) { return catchErrors([&] { return recipeFromText(text); }); };
        VERIFY_ERROR_NAMING(read("{\n["), InvalidRecipe, "line 2");
        VERIFY_ERROR_NAMING(read(R"({"lapidary_recipe": 2, "steps": []})"), InvalidRecipe, "2");
        VERIFY_ERROR_NAMING(read(R"({"lapidary_recipe": 1, "steps": [{"edit": "prefix", "prefx": "a"}]})"),
                            InvalidRecipe, "`prefx`");
    }

    void bypassForwardsNonConstantInput()
    {
        for (const std::string constant : {"Constant<value_float=2.0>()", "DequantizeLinear(w, s)"}) {
            const Model model =
                parseModel("g (float[2] x) => (float[2] y) <int8[2] w = {1, 2}, float s = {0.5}> { c = " + constant +
                           " m = Mul(c, x) y = Neg(m) }");
            QCOMPARE(runOnElements(applyAndCheckEdit(model, BypassNode{"m"}), {2}, {3, 4}), (Numbers{-3, -4}));
        }
    }

    void bypassZipMapDeclaresOutputShape()
    {
        const Model model = parseModel(R"(g (float[N,2] x) => (int64[N] label, seq(map(int64, float)) y) {
        s = ai.onnx.ml.Scaler<offset=[0.0], scale=[2.0]>(x)
        label, p = ai.onnx.ml.LinearClassifier<coefficients=[1.0,0.0,0.0,1.0,1.0,1.0], intercepts=[0.0,0.0,0.0],
            classlabels_ints=[1,2,3]>(s)
        y = ai.onnx.ml.ZipMap<classlabels_int64s=[1,2,3]>(p) })");
        QVERIFY(formatModelInterface(applyAndCheckEdit(model, BypassNode{"y"})).endsWith("y float32[N×3]"));
    }

    void inferIgnoresOverridableInitializerValues()
    {
        const Model model = parseModel("g (float[6] x) => (float[2,3] y) <int64[2] s = {2, 3}> { y = Reshape(x, s) }");
        const Model overridable =
            applyAndCheckEdit(model, parseEdit("'edit': 'make-input', 'weight': 's', 'keep_default': true"));
        QVERIFY(formatModelInterface(applyAndCheckEdit(overridable, parseEdit("'edit': 'infer'")))
                    .endsWith("y float32[?×?]"));
    }

    void preprocessDetectsChannelAxisOfSignals()
    {
        const Model model = parseModel("g (float[N,3,L] x) => (float[N,3,L] y) { y = Identity(x) }");
        QCOMPARE(runOnElements(applyAndCheckEdit(model, AddPreprocessing{.input = "x", .mean = {1, 2, 3}}), {1, 3, 1},
                               {1, 1, 1}),
                 (Numbers{0, -1, -2}));
    }

    void castPreservesExistingCastWithGeneratedName()
    {
        const Model model =
            parseModel("g (float[1] x) => (bool[1] mask) { mask_float32 = Abs(x) mask = Cast<to=9>(mask_float32) }");
        QCOMPARE(runOnElements(applyAndCheckEdit(model, CastPort{"mask", "uint8"}), {1}, {0.5}), Numbers{1});
    }

    void addNodeSupportsForwardedLoopBodyInput()
    {
        const Model model = parseModel(R"(g (float[1] x) => (float[1] y) <int64 n = {3}, bool yes = {1}> {
        y = Loop(n, yes, x) <body = b (int64 i, bool go, float[1] v) => (bool go, float[1] next) { next = Add(v, v) }> })");
        QCOMPARE(runOnElements(applyAndCheckEdit(model, AddNode{.op = "Not", .on = "go"}), {1}, {1}), Numbers{2});
    }

    void checkModelDetectsErrorAfterOverridableInitializer()
    {
        const Model model =
            parseModel("g (float[6] x, int64[2] s = {2, 3}) => (float[2,3] y) { r = Reshape(x, s) y = Add(r, w) }",
                       {makeRandomTensor("w", {2, 3})});
        const EditResult edited =
            getValueOrThrow(applyEdit(Edit(AddNode{.op = "Transpose", .on = "r"}, {.force = true}), model));
        QCOMPARE(findNewErrors({model}, edited, {}).size(), 1U);
    }

    void checkModelValidatesConvWeightShapes()
    {
        const auto getErrorFor = [](const Dims& kernel, std::int64_t biases) {
            return getFirstError(
                parseModel("g (float[1,1,8] x) => (float[1,?,?] y) { y = Conv<kernel_shape=[3]>(x, w, b) }",
                           {makeRandomTensor("w", kernel), makeRandomTensor("b", {biases})}));
        };
        QCOMPARE(getErrorFor({4, 1, 3}, 4), QString());
        QVERIFY(getErrorFor({4, 1, 3}, 2).contains("`b`"));
        QVERIFY(getErrorFor({4, 1, 5}, 4).contains("`w`"));
    }

    void freezeInputWildcardConvertsAllDefaults()
    {
        const Model model =
            parseModel("g (float[1] x, float[1] a = {2}, float[1] b = {3}) => (float[1] y) { y = Sum(x, a, b) }");
        QCOMPARE(formatModelInterface(applyAndCheckEdit(model, parseEdit("'edit': 'freeze-input', 'input': '*'"))),
                 "x float32[1] -> y float32[1]");
    }

    void layoutRejectsUnbatchedModeForBatchedInput()
    {
        const Model model = parseModel("g (float[1,3,8,8] x) => (float[1,3,8,8] y) { y = Neg(x) }");
        VERIFY_ERROR_NAMING(applyEdit(Edit(SwitchLayout{"x", true, false}), model), InvalidArgument, "NHWC");
    }

    void setWeightIsUnaffectedByOverwrittenFile()
    {
        writeTensorFile(RuntimeValue::fromTensor(makeRandomTensor({}, {900}, 1)), "scratch.npy", {});
        const Model model = applyAndCheckEdit(
            parseModel("g (float[900] x) => (float[900] y) { y = Mul(x, w) }", {makeRandomTensor("w", {900})}),
            parseEdit("'edit': 'set-weight', 'weight': 'w', 'file': 'scratch.npy'"));
        writeFile("scratch.npy", "something else");
        QCOMPARE(model.tensor(model.graph().initializer(0)).bytes->readAll(),
                 makeRandomTensor({}, {900}, 1).bytes->readAll());
    }

    void checkModelRejectsInvalidAttributesAndOperands()
    {
        const auto getErrorFor = [](const std::string& node) {
            return getFirstError(
                parseModel("g (float[1,12,2,2] x, float[5] k) => (float[?,?,?,?] y) { y = " + node + " }"));
        };
        QCOMPARE(getErrorFor("DepthToSpace<blocksize=2, mode=\"CRD\">(x)"), QString());
        for (const char* node :
             {"DepthToSpace<blocksize=3>(x)", "DepthToSpace<blocksize=2, mode=\"crd\">(x)", "PRelu(x, k)"})
            QVERIFY2(!getErrorFor(node).isEmpty(), node);
        VERIFY_ERROR_NAMING(applyEdit(Edit(AddNode{.op = "Mul", .inputs = {"127.5"}, .on = "m"}), makeChainModel()),
                            UnknownName, "`=127.5`");
    }
};

const bool graphEditsSuite = addSuite<GraphEditsTest>();

} // namespace lapidary::test

#include "graph_edits_test.moc"
