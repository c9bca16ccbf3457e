#include "model/edits/compose/merge_models.h"
#include "model/ir/draft.h"
#include "tests/model/edits/edit_checks.h"

#include <google/protobuf/text_format.h>

namespace lapidary::test {

class ComposeTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<double>;

    static Model addMetadata(const Model& model, const std::string& value, bool isGraphLevel)
    {
        return model.applyMutation([&](Draft& draft) {
            auto& entry = isGraphLevel ? *draft.graph()->add_metadata_props() : *draft.skeleton().add_metadata_props();
            entry.set_key("key");
            entry.set_value(value);
        });
    }

private slots:
    void prefixSkipsEmptyNamesAndKeptKinds()
    {
        const Model model =
            parseModel("g (float[2] x) => (float[2] y) <float top = {1}> { [n] r = Relu(x) y = Clip(r, , top) }");
        const Model result = applyAndCheckEdit(
            model, parseEdit("'edit': 'prefix', 'prefix': 'p/', 'keep': ['outputs', 'initializers']"));
        QCOMPARE(formatModelInterface(result), "p/x float32[2] -> y float32[2]");
        QCOMPARE(result.graph().node(0).name(), "p/n");
        const onnx::NodeProto& clip = result.graph().node(1);
        QCOMPARE(clip.name() + '|' + clip.input(0) + '|' + clip.input(1) + '|' + clip.input(2), "|p/r||top");
    }

    void prefixAppliesToIndicesOfSparseInitializer()
    {
        onnx::ModelProto proto = parseModel("g (float[2] x) => (float[2] y) { y = Relu(x) }").skeleton();
        QVERIFY(google::protobuf::TextFormat::ParseFromString(
            R"(dims: 2 values { name: "w" data_type: 1 dims: 1 float_data: 3 }
               indices { name: "i" data_type: 7 dims: 1 int64_data: 0 })",
            proto.mutable_graph()->add_sparse_initializer()));
        const Model result =
            getValueOrThrow(applyEdit(parseEdit("'edit': 'prefix', 'prefix': 'p/'"), Model(Skeleton(proto)))).model;
        QCOMPARE(result.graph().sparse_initializer(0).values().name(), "p/w");
        QCOMPARE(result.graph().sparse_initializer(0).indices().name(), "p/i");
    }

    void prefixAndReplaceNamesRejectCollision()
    {
        const Model model = parseModel("g (float[2] x) => (float[2] px) { px = Relu(x) }");
        VERIFY_ERROR_AT(applyEdit(parseEdit("'edit': 'prefix', 'prefix': 'p', 'keep': ['outputs']"), model),
                        NameConflict, "px");
        VERIFY_ERROR_AT(applyEdit(parseEdit("'edit': 'replace-names', 'find': 'p', 'replacement': ''"), model),
                        NameConflict, "x");
        QCOMPARE(
            formatModelInterface(applyAndCheckEdit(
                model,
                parseEdit(R"('edit': 'replace-names', 'find': '^p(.)', 'replacement': '\\1_out', 'regex': true)"))),
            "x float32[2] -> x_out float32[2]");
    }

    void mergeAcceptsIdenticalModels()
    {
        const Model model =
            parseModel(R"(g (float[2] x) => (float[2] y) <float[2] w = {2, 3}> { [n] m = Mul(x, w) y = local.F(m) }
            <domain: "local", opset_import: ["" : 17]> F (p) => (q) { q = Add(p, p) })");
        writeFile("other.onnx", getModelBytes(model));
        const Model selfMerged = applyAndCheckEdit(model, MergeModels{"other.onnx", false, {{"y", "x"}}});
        QCOMPARE(formatModelInterface(selfMerged), "x float32[2] -> y float32[2]");
        QCOMPARE(selfMerged.skeleton().functions_size(), 1);
        QCOMPARE(runOnElements(selfMerged, {2}, {1, 1}), (Numbers{16, 36}));
    }

    void mergeRenamesConflictingFunctions()
    {
        const auto makeCallingModel = [](const std::string& op) {
            return parseModel(
                R"(g (float[1] x) => (float[1] y) { y = local.F(x) } <domain: "local", opset_import: ["" : 17]> F (p) => (q) { q = )" +
                op + "(p, p) }");
        };
        const Model merged = MergeModels{.connections = {{"y", "x"}}}
                                 .mergeModels(makeCallingModel("Add"), makeCallingModel("Mul"), {})
                                 .model;
        QCOMPARE(runOnElements(merged, {1}, {3}), Numbers{36});
    }

    void mergeUnifiesOnlyConnectedDimensions()
    {
        const Model first =
            parseModel("g (float[B,2] a, float[N] b) => (float[B,2] p, float[N] q) { p = Neg(a) q = Neg(b) }");
        const Model second =
            parseModel("g (float[M,2] c, float[N] d) => (float[M,2] r, float[N] s) { r = Abs(c) s = Abs(d) }");
        QCOMPARE(formatModelInterface(MergeModels{.connections = {{"p", "c"}}}.mergeModels(first, second, {}).model),
                 "a float32[B×2], b float32[N], d float32[N_2] -> q float32[N], r float32[B×2], s float32[N_2]");
    }

    void proposeConnectionsMatchesByNameThenType()
    {
        const Model first =
            parseModel("g (int64[N] mask) => (float[2] a, float[2] b, float[3] c) { a = local.P(mask) b = "
                       "Neg(a) c = local.P(a) }");
        const Model second =
            parseModel("g (int64[N] mask, float[3] x, float[2] b, bool k) => (float[3] y) { y = Neg(x) }");
        std::string pairs;
        for (const auto& [from, to] : suggestConnections(first.index(), second.index()))
            pairs += std::format("{}={} ", from, to);
        QCOMPARE(pairs, "b=b c=x mask=mask ");
    }

    void mergeReportsMetadataAndInputConflicts()
    {
        const Model model = parseModel("g (float[2] x) => (float[2] y) { y = Neg(x) }");
        const auto merged = [&](const MergeModels& edit, bool isGraphLevel) {
            return catchErrors([&] {
                return edit.mergeModels(addMetadata(model, "a", isGraphLevel), addMetadata(model, "b", isGraphLevel),
                                        {});
            });
        };
        VERIFY_ERROR_NAMING(merged({.connections = {{"y", "x"}}}, false), MetadataConflict, "`key`");
        QCOMPARE(getValueOrThrow(merged({.connections = {{"y", "x"}}}, true)).model.graph().metadata_props_size(), 2);
        VERIFY_ERROR_NAMING(merged({}, true), AmbiguousName, "`x`");
        QCOMPARE(
            formatModelInterface(getValueOrThrow(merged({.prefix2 = "b/", .outputs = {"2:y", "1:y"}}, true)).model),
            "x float32[2], b/x float32[2] -> b/y float32[2], y float32[2]");
    }

    void mergeRemovesStaleValueInfo()
    {
        const Model first = parseModel("g (float[2] x) => (float[2] y) <int64[7] t> { y = Neg(x) }");
        const Model second = parseModel("g (float[2] y) => (float[2] z) { t = Abs(y) z = Neg(t) }");
        QCOMPARE(getFirstError(MergeModels{.connections = {{"y", "y"}}}.mergeModels(first, second, {}).model), "");
    }

    void extractIncludesConstantsOfSelectedNodes()
    {
        const Model extracted =
            applyAndCheckEdit(makeBranchingModel(), parseEdit("'edit': 'extract', 'nodes': ['choose']"));
        QCOMPARE(formatModelInterface(extracted), "c bool[], x float32[1×4], r float32[1×4] -> z float32[1×4]");
        QCOMPARE(extracted.graph().initializer_size(), 1);
        QCOMPARE(applyAndCheckEdit(makeBranchingModel(), parseEdit("'edit': 'extract', 'to': ['r']"))
                     .skeleton()
                     .functions_size(),
                 0);
    }

    void extractInfersUnknownTypesByExecution()
    {
        // Inverse has no inference rule, and the runtime has no kernel for Plugin.
        const Model model = parseModel(R"(g (float[N,3,3] x) => (float[N,3,3] y) {
            i = com.microsoft.Inverse(x) r = Relu(i) y = local.Plugin(r) })");
        QCOMPARE(
            formatModelInterface(applyAndCheckEdit(
                model,
                parseEdit("'edit': 'extract', 'from': ['i'], 'to': ['r'], 'sizes': [{'name': 'N', 'value': '3'}]"))),
            "i float32[N×3×3] -> r float32[N×3×3]");
        VERIFY_ERROR_NAMING(
            applyEdit(parseEdit("'edit': 'extract', 'to': ['r'], 'sizes': [{'name': 'M', 'value': '3'}]"), model),
            UnknownName, "`M`");

        const Model unrunnable = parseModel("g (float[2] x) => (float[2] y) { p = local.Plugin(x) y = Relu(p) }");
        VERIFY_ERROR_AT(applyEdit(parseEdit("'edit': 'extract', 'from': ['p']"), unrunnable), RuntimeFailure, "p");
        QCOMPARE(formatModelInterface(applyAndCheckEdit(
                     unrunnable,
                     parseEdit("'edit': 'extract', 'from': ['p'], 'types': [{'name': 'p', 'value': 'float32[2]'}]"))),
                 "p float32[2] -> y float32[2]");
    }

    void expandOutDimPreservesNamesAndConsumers()
    {
        const Model model = parseModel("g (float[N] x) => (float[N] y, float[N] z) { y = Neg(x) z = Abs(y) }", {}, 9);
        QCOMPARE(formatModelInterface(applyAndCheckEdit(model, parseEdit("'edit': 'expand-out-dim', 'axis': -1"))),
                 "x float32[N] -> y float32[N×1], z float32[N×1]");
        VERIFY_ERROR_NAMING(applyEdit(parseEdit("'edit': 'expand-out-dim', 'axis': 2"), model), InvalidArgument, "2");
    }

    void mergeKeepsInternalSymbolsDistinct()
    {
        const Model model =
            parseModel("g (float[2] x) => (float[2] y) <int64[1,unk__0] at> { at = NonZero(x) y = Neg(x) }");
        const Model selfMerged =
            applyAndCheckEdit(model, MergeModels{writeFile("inner.onnx", getModelBytes(model)), false, {{"y", "x"}}});
        std::set<std::string> symbols;
        for (const onnx::ValueInfoProto& info : selfMerged.graph().value_info()) {
            if (info.name().starts_with("at"))
                symbols.insert(convertTypeFromProto(info.type()).shape->back().symbol);
        }
        QCOMPARE(symbols.size(), 2U);
    }

    void mergePropagatesShapesIntoSecondModel()
    {
        const QString second = writeFile(
            "second.onnx", getModelBytes(parseModel("g (float[?,?] u) => (float[?,?] v) { [head] v = MatMul(u, w) }",
                                                    {makeRandomTensor("w", {8, 2})})));
        const MergeModels merge{second, false, {{"y", "u"}}};
        QCOMPARE(formatModelInterface(
                     applyAndCheckEdit(parseModel("g (float[N,8] x) => (float[N,8] y) { y = Neg(x) }"), merge)),
                 "x float32[N×8] -> v float32[N×2]");
        VERIFY_ERROR_NAMING(applyEdit(Edit(merge), parseModel("g (float[N,9] x) => (float[N,9] y) { y = Neg(x) }")),
                            ShapeMismatch, "`head`");
    }

    void mergeValidatesSymbolicDimensionsOfSecondModel()
    {
        const QString second = writeFile(
            "named.onnx", getModelBytes(parseModel("g (float[B,K] u) => (float[B,2] v, float[B,M] both) { [head] v = "
                                                   "MatMul(u, w) both = Concat<axis=1>(u, u) }",
                                                   {makeRandomTensor("w", {50, 2})})));
        const Model first = parseModel("g (float[20,70] x) => (float[20,70] y) { y = Neg(x) }");
        VERIFY_ERROR_NAMING(applyEdit(Edit(MergeModels{second, false, {{"y", "u"}}}), first), ShapeMismatch, "`head`");
        QCOMPARE(formatModelInterface(applyAndCheckEdit(
                     first, MergeModels{.file = second, .connections = {{"y", "u"}}, .outputs = {"both"}})),
                 "x float32[20×70] -> both float32[20×140]");
    }
};

const bool composeSuite = addSuite<ComposeTest>();

} // namespace lapidary::test

#include "compose_test.moc"
