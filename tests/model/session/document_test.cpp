#include "model/analysis/checker.h"
#include "model/analysis/diff/comparison.h"
#include "model/analysis/shape_inference.h"
#include "model/edits/compose/name_changes.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/io/model/model_format.h"
#include "model/session/document.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

namespace lapidary::test {
namespace {

Model applyRename(const Model& model, std::vector<NameMapping> names)
{
    return getValueOrThrow(applyEdit(Edit(RenameValues{std::move(names)}), model)).model;
}

QStringList formatChanges(const Model& before, const Model& after, Change::Kind kind)
{
    QStringList lines;
    for (const Change& change : compare({before}, {after}).changes) {
        if (change.kind == kind)
            lines << change.name + ": " + change.before.text + " > " + change.after.text;
    }
    return lines;
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void renameValuesUpdatesSubgraphsAndSupportsSwap()
    {
        const Model renamed = applyRename(makeBranchingModel(), {{"x", "w"}, {"w", "x"}});
        QVERIFY(renamed.index().value(renamed.index().find("w")).isInput);
        QCOMPARE(renamed.index().value(renamed.index().find("x")).uses.size(), 2U);
        QCOMPARE(getModelBytes(applyRename(renamed, {{"x", "w"}, {"w", "x"}})), getModelBytes(makeBranchingModel()));
    }

    void renameValuesRejectsCollisionInSubgraph()
    {
        VERIFY_ERROR_AT(applyEdit(Edit(RenameValues{{{"x", "m"}}}), makeBranchingModel()), NameConflict, "m");
        VERIFY_ERROR_NAMING(applyEdit(Edit(RenameValues{{{"nothing", "n"}}}), makeBranchingModel()), UnknownName,
                            "`nothing`");
    }

    void documentQueuesEditsAndUndoesAfterInPlaceSave()
    {
        const std::string original = getModelBytes(
            parseModel("g (float[900] x) => (float[900] y) { y = Add(x, w) }", {makeRandomTensor("w", {900})}));
        Document document(getValueOrThrow(loadModel(writeFile("m.onnx", original))));
        document.apply(RenameValues{{{"x", "a_much_longer_name"}}});
        document.apply(RenameValues{{{"a_much_longer_name", "image"}}});
        document.save("m.onnx", {});
        QTRY_VERIFY(!document.isBusy());
        QVERIFY(!document.isModified());
        QCOMPARE(getValueOrThrow(loadModel("m.onnx")).graph().input(0).name(), "image");

        document.undoStack().setIndex(0);
        QVERIFY(document.isModified());
        QCOMPARE(getModelBytes(document.current()), original);
    }

    void applyAddsNoUndoStepIfRejectedOrCancelled()
    {
        Document document(makeBranchingModel());
        QList<DiagnosticCode> kinds;
        const auto recordResult = [&](const auto& result) {
            kinds << result.error_or(Diagnostic{DiagnosticCode::Note}).code;
        };
        document.apply(RenameValues{{{"nothing", "n"}}}, recordResult);
        QTRY_VERIFY(!document.isBusy());
        document.apply(RenameValues{{{"x", "image"}}}, recordResult);
        document.cancel();
        QTRY_VERIFY(!document.isBusy());
        QCOMPARE(kinds, QList({DiagnosticCode::UnknownName, DiagnosticCode::Cancelled}));
        QCOMPARE(document.steps().size(), 1U);
    }

    void checkModelReportsEveryError()
    {
        const Model model = parseModel(
            "g (float[2] x) => (float[2] y, float[2] lost) { [first] a = Add(x, b) b = Relu(a) y = Add(b, nowhere) }");
        QString messages;
        for (const Diagnostic& diagnostic : checkModel(model, getInferredShapes(model)))
            messages += diagnostic.message;
        for (const char* name : {"`first`", "`nowhere`", "`lost`"})
            QVERIFY2(messages.contains(name), qPrintable(messages));
    }

    void compareListsShapeNodeAndWeightChanges()
    {
        const Model before =
            parseModel("g (float[1,4] x) => (float[1,4] y) { [add] a = Add(x, w) [act] y = Elu <alpha = 1.0> (a) }",
                       {makeTensor<float>("w", onnx::TensorProto::FLOAT, {1}, {1})});
        const Model after =
            parseModel("g (float[N,4] x) => (float[N,4] y) { [add] a = Add(x, w) [flip] n = Neg(a) [act] y "
                       "= Elu <alpha = 2.0> (n) }",
                       {makeTensor<float>("w", onnx::TensorProto::FLOAT, {1}, {1.5})});
        QVERIFY(formatChanges(before, after, Change::Kind::Shape).contains("a: 1×4 > N×4"));
        QCOMPARE(formatChanges(before, after, Change::Kind::NodeAdded).size(), 1);
        QCOMPARE(formatChanges(before, after, Change::Kind::Attribute).size(), 1);
        const Comparison comparison = compare({before}, {after});
        const auto weight = std::ranges::find(comparison.changes, Change::Kind::Weight, &Change::kind);
        QVERIFY(weight != comparison.changes.end());
        QCOMPARE(weight->largestDifference, 0.5);
    }

    void compareReportsOnlyNamesForRenamedModel()
    {
        const Model before =
            parseModel("g (float[4] x) => (float[4] y) { [one] a = Relu(x) [two] b = Neg(a) [three] y = Add(a, b) }");
        const Model after =
            parseModel("g (float[4] p) => (float[4] s) { [n1] q = Relu(p) [n2] r = Neg(q) [n3] s = Add(q, r) }");
        const Comparison comparison = compare({before}, {after});
        QVERIFY(!comparison.changes.empty());
        for (const Change& change : comparison.changes)
            QCOMPARE(change.kind, Change::Kind::Name);
    }

    void documentDestructorEmitsNoModelChange()
    {
        auto document = std::make_unique<Document>(makeBranchingModel());
        document->apply(RenameValues{{{"x", "image"}}});
        QTRY_VERIFY(!document->isBusy());
        const QSignalSpy changes(document.get(), &Document::modelChanged);
        document.reset();
        QCOMPARE(changes.size(), 0);
    }

    void compareDetectsFunctionOutputAndDefaultChanges()
    {
        const auto makeSnapshot = [](const std::string& output, const std::string& alpha) {
            return Snapshot{parseModel(
                R"(g (float[2] x) => (float[2] y) { y = local.F(x) } <domain: "local", opset_import: ["" : 17]> F <k: float = )" +
                alpha + "> (p) => (" + output + ") { a = LeakyRelu<alpha: float = @k>(p) b = Neg(p) }")};
        };
        QCOMPARE(compare(makeSnapshot("a", "0.1"), makeSnapshot("b", "0.1")).changes.at(0).name, "Outputs of F");
        QCOMPARE(compare(makeSnapshot("a", "0.1"), makeSnapshot("a", "0.9")).changes.at(0).name, "Defaults of F");
    }

    void compareReportsOutputShapeAfterProducerChange()
    {
        const Comparison comparison =
            compare({parseModel("g (float[2,3] x) => (float[2,3] y) { [n] y = Neg(x) }")},
                    {parseModel("g (float[2,3] x) => (float[3,2] y) { [n] a = Neg(x) y = Transpose(a) }")});
        const auto shape = std::ranges::find(comparison.changes, Change::Kind::Shape, &Change::kind);
        QVERIFY(shape != comparison.changes.end());
        QCOMPARE(shape->name + ' ' + shape->after.text, "y 3×2");
    }
};

const bool documentSuite = addSuite<DocumentTest>();

} // namespace lapidary::test

#include "document_test.moc"
