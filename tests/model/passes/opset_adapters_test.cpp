#include "model/ir/draft.h"
#include "model/passes/opset/conversion.h"
#include "model/passes/opset/node_rewrite.h"
#include "tests/model/passes/deploy_checks.h"
#include "tests/support/case_file.h"

namespace lapidary::test {

class OpsetAdaptersTest : public QObject {
    Q_OBJECT

    static constexpr auto caseFile = "opset_adapters.txt";

    static Model parseSourceModel(const GraphCase& testCase)
    {
        if (!testCase.options.contains("domain"))
            return parseModel(testCase.graph, {}, testCase.getInteger("from"));
        onnx::ModelProto proto = parseProto(testCase.graph);
        proto.mutable_opset_import(1)->set_version(testCase.getInteger("from"));
        return Model(Skeleton(proto));
    }

private slots:
    void everyAdapterHasCase()
    {
        const std::vector<GraphCase> cases = readGraphCases(caseFile);
        QStringList untested;
        const auto checkTable = [&](std::span<const OpsetAdapter> adapters, const char* lowerKey,
                                    const char* upperKey) {
            for (const OpsetAdapter& adapter : adapters) {
                const auto usesAdapter = [&](const GraphCase& testCase) {
                    return std::ranges::contains(adapter.operators, testCase.name.toStdString()) &&
                           testCase.getInteger(lowerKey) < adapter.version &&
                           adapter.version <= testCase.getInteger(upperKey);
                };
                if (std::ranges::none_of(cases, usesAdapter))
                    untested << QStringLiteral("%1 %2").arg(adapter.operators.front()).arg(adapter.version);
            }
        };
        checkTable(getUpgradeAdapters(""), "from", "to");
        checkTable(getUpgradeAdapters("ai.onnx.ml"), "from", "to");
        checkTable(getDowngradeAdapters(), "to", "from");
        QCOMPARE(untested.join(", "), "");
    }

    void adapterPreservesOutputsOrRejectsNode_data() { addGraphCaseRows(caseFile); }
    void adapterPreservesOutputsOrRejectsNode()
    {
        QFETCH(const GraphCase, testCase);
        const Model source = parseSourceModel(testCase);
        const int version = testCase.getInteger("to");
        const Result<Model> converted = catchErrors([&] {
            if (testCase.options.contains("domain"))
                return upgradeOpset(source, testCase.options["domain"].toStdString(), version);
            return getValueOrThrow(applyEdit(Edit(ChangeOpset{version}, {.force = true}), source)).model;
        });
        if (testCase.options.contains("rejected")) {
            QVERIFY(!converted);
            QCOMPARE(converted.error().code, DiagnosticCode::UnsupportedConversion);
            QVERIFY2(converted.error().message.contains(testCase.name), qPrintable(converted.error().message));
            return;
        }
        VERIFY_OK(converted);
        QCOMPARE(converted->index().opset(""), version);
        QCOMPARE(runOnnxChecker(*converted), "");
        const Model reference = testCase.referenceGraph.empty()
                                    ? source
                                    : parseModel(testCase.referenceGraph, {}, testCase.getInteger("reference"));
        QVERIFY(compareModelsAtSizes(reference, *converted, {{"N", 3}}));
    }
};

const bool opsetAdaptersSuite = addSuite<OpsetAdaptersTest>();

} // namespace lapidary::test

#include "opset_adapters_test.moc"
