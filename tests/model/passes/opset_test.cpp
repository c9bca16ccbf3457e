#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/io/model/model_format.h"
#include "model/ir/draft.h"
#include "model/ir/traversal.h"
#include "tests/model/passes/deploy_checks.h"

namespace lapidary::test {

class OpsetTest : public QObject {
    Q_OBJECT

private slots:
    void changeOpsetRoundTripPreservesOutputs_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<int>("opset");
        const auto addCase = [](const char* name, int opset, const char* graph) {
            QTest::newRow(name) << graph << opset;
        };
        addCase("operands to attributes", 9, R"(g (float[N,4,6] x) => (float[N,1,4] y)
            <int64[1] last = {-1}, int64[1] one = {1}, int64[1] four = {4}, float low = {-0.5}, int64[2] pads = {1, 0}> {
            c = Clip(x, low) r = ReduceMean(c, last) s = Squeeze(r, last) t = Slice(s, one, four, last)
            p = Pad(t, pads, low, last) y = Unsqueeze(p, one) })");
        addCase("an inner softmax", 11, "g (float[N,3,4] x) => (float[N,3,4] y) { y = Softmax<axis=1>(x) }");
        addCase("an uneven split of an open axis", 13,
                "g (float[N] x) => (float[A] a, float[B] b) { a, b = Split<num_outputs=2>(x) }");
        addCase("part of a shape", 9, "g (float[N,3,4] x) => (int64[2] y) { y = Shape<start=-2>(x) }");
        addCase("some axes resized", 11, R"(g (float[N,1,4,4] x) => (float[N,1,6,8] y) <int64[2] to = {8, 6}> {
            y = Resize<axes=[3,2], mode="linear">(x, , , to) })");
        addCase("definitions in definitions", 11,
                R"(g (float[N,8] x) => (float[N,8] y) <float[8] w = {1,2,3,4,5,6,7,8}> {
            a = Gelu(x) b = HardSwish(a) y = LayerNormalization(b, w) })");
        addCase("a branch and a function's attribute", 11, R"(g (bool c, float[N,2,3] x) => (float[N,2,3] y) {
            y = If(c) <then_branch = t () => (float[N,2,3] a) { a = Mish(x) },
                       else_branch = e () => (float[N,2,3] b) { b = local.Soft<along=1>(x) }> }
            <domain: "local", opset_import: ["" : 20]> Soft <along> (p) => (q) { q = Softmax<axis: int = @along>(p) })");
    }

    void changeOpsetRoundTripPreservesOutputs()
    {
        QFETCH(const QString, graph);
        QFETCH(const int, opset);
        const Model model = parseModel(graph.toStdString(), {}, 20);
        const Model downgraded = applyVerifiedEdit(ChangeOpset{opset}, model).model;
        QCOMPARE(downgraded.index().opset(""), opset);
        QCOMPARE(downgraded.skeleton().ir_version(), getIrVersionForOpset(opset));
        QCOMPARE(downgraded.skeleton().opset_import_size(), 1);
        QVERIFY(!getModelBytes(downgraded).contains("lapidary"));
        const Model upgraded = applyVerifiedEdit(Edit(ChangeOpset{.opset = 21}, {.force = true}), downgraded).model;
        QVERIFY(compareModelsAtSizes(downgraded, upgraded, {{"N", 5}}));
        QVERIFY(compareModelsAtSizes(model, upgraded, {{"N", 7}}));
    }

    void changeOpsetListsAllUnsupportedNodes()
    {
        const Model model =
            parseModel(R"(g (float[1,1,4,4] x, float[1,2,2,2] at, int64[1] axes, bool c) => (float[2,2] y) {
            [warp] a = GridSample(x, at) [squash] b = Squeeze(a, axes)
            y = If(c) <then_branch = t () => (float[2,2] u) { [cut] u = Trilu(b) }, else_branch = e () => (float[2,2] v) { v = HardSwish(b) }> })");
        const Result<EditResult> rejected = applyEdit(Edit(ChangeOpset{.opset = 12}, {.force = true}), model);
        for (const char* part : {"`warp` (GridSample)", "opset 16", "`squash`", "`cut`"})
            VERIFY_ERROR_NAMING(rejected, UnsupportedConversion, part);
        QCOMPARE(rejected.error().node, 0);
        VERIFY_ERROR_NAMING(applyEdit(Edit(ChangeOpset{6}), model), InvalidArgument, "7");
    }

    void changeOpsetPreservesMetadataAndUnusedWeights()
    {
        const Model model = makeBranchingModel().applyMutation([](Draft& draft) {
            draft.node(0).set_doc_string("first");
            draft.node(0).add_metadata_props()->set_key("source");
            draft.graph()->add_initializer()->set_name("spare");
            draft.graph()->mutable_initializer()->rbegin()->set_data_type(onnx::TensorProto::FLOAT);
            draft.graph()->mutable_initializer()->rbegin()->add_float_data(1);
        });
        const Model downgraded = applyVerifiedEdit(ChangeOpset{13}, model).model;
        QCOMPARE(downgraded.skeleton().ir_version(), 8); // required by the local function
        QCOMPARE(getModelBytes(applyVerifiedEdit(ChangeOpset{17, 10}, downgraded).model), getModelBytes(model));
        QVERIFY(applyVerifiedEdit(ChangeOpset{17}, model).model == model);
    }

    void changeOpsetConvertsIrVersion()
    {
        const Model old = applyVerifiedEdit(ChangeOpset{.irVersion = 3}, makeBranchingModel()).model;
        QCOMPARE(formatSortedOperators(old), "Add If Mul Neg Relu Sub");
        QCOMPARE(old.graph().input_size(), 3);
        QCOMPARE(applyVerifiedEdit(ChangeOpset{.irVersion = 7}, old).model.graph().input_size(), 2);
        const Model float8Model = parseModel("g (float[2] x) => (float8e4m3fn[2] y) { y = Cast<to=17>(x) }", {}, 19);
        VERIFY_ERROR_NAMING(applyEdit(Edit(ChangeOpset{.irVersion = 8}), float8Model), UnsupportedConversion, "`y`");
    }

    void changeOpsetVerifiesModelNewerThanRuntime()
    {
        const Model model = parseModel("g (float[2] x) => (float[2] y) { y = Swish(x) }", {}, maxKnownOpset);
        QVERIFY(applyVerifiedEdit(ChangeOpset{17}, model).notes.back().startsWith("Verified"));
    }

    void changeOpsetPreservesPublishedOutputs_data()
    {
        QTest::addColumn<int>("opset");
        for (const auto& [name, opset] : {std::pair("node/test_attention_4d_gqa", 17),
                                          {"node/test_group_normalization_example", 18},
                                          {"node/test_rms_normalization_3d_axis1_epsilon", 13},
                                          {"node/test_averagepool_2d_ceil_last_window_starts_on_pad", 17},
                                          {"node/test_gridsample_bicubic", 16},
                                          {"node/test_attention_4d_gqa_with_past_and_present_fp16", 17},
                                          {"pytorch-converted/test_PReLU_2d_multiparam", 21},
                                          {"pytorch-converted/test_Softmax", 21},
                                          {"pytorch-operator/test_operator_pad", 21}})
            QTest::newRow(name) << opset;
    }

    void changeOpsetPreservesPublishedOutputs()
    {
        QFETCH(const int, opset);
        const QString directory = QString(ONNX_TEST_DATA "/") + QTest::currentDataTag();
        const Model model = applyVerifiedEdit(Edit(ChangeOpset{.opset = opset}, {.force = true}),
                                              getValueOrThrow(loadModel(directory + "/model.onnx")))
                                .model;
        QCOMPARE(countErrors(checkModel(model, getInferredShapes(model))), 0);

        QCOMPARE(verifyAgainstFiles(model, Dataset(), directory + "/test_data_set_0").verdict, Verdict::Equal);
    }

    void changeOpsetPreservesEmptyTensorShapes()
    {
        const Model transposingModel = parseModel(R"(g (float[N,4] x) => (float[4,N] y) {
        t = Transpose(x) s = Shape(t) y = Reshape<allowzero=1>(x, s) })");
        QCOMPARE(formatOutputShapesAtSizes(applyVerifiedEdit(ChangeOpset{13}, transposingModel).model, {{"N", 0}}),
                 "4×0");
        const Model identityModel =
            parseModel("g (float[N,4] x) => (float[N,4] y) { s = Shape(x) y = Reshape<allowzero=1>(x, s) }");
        QCOMPARE(formatSortedOperators(applyVerifiedEdit(ChangeOpset{13}, identityModel).model), "Reshape Shape");
        const Model old = parseModel("g (float[N,M,K] x) => (float[N,M,K] y) { y = Softmax<axis=1>(x) }", {}, 11);
        QCOMPARE(
            formatOutputShapesAtSizes(applyVerifiedEdit(ChangeOpset{18}, old).model, {{"N", 2}, {"M", 3}, {"K", 0}}),
            "2×3×0");
    }
};

const bool opsetSuite = addSuite<OpsetTest>();

} // namespace lapidary::test

#include "opset_test.moc"
