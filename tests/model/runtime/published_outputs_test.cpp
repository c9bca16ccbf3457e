#include "model/backend/ort/ort.h"
#include "model/io/model/model_format.h"
#include "model/runtime/protocol.h"
#include "model/runtime/verifier.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/sweeps.h"

namespace lapidary::test {
namespace {

const Tolerance publishedTolerance{1e-5, 1e-3};

/// Returns whether an ONNX Runtime session created directly from `path` reproduces the published outputs.
bool checkWithOrtSession(const QString& path, const Model& model, const Inputs& inputs, const QString& directory)
try {
    loadRuntime({});
    const Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
    Ort::Session session(environment, QFile::encodeName(path).constData(), Ort::SessionOptions());
    std::vector<const char*> names;
    std::vector<Ort::Value> values;
    for (const auto& [name, runtimeValue] : inputs) {
        names.push_back(name.c_str());
        values.push_back(toOrt(runtimeValue));
    }
    const Index& index = model.index();
    return std::ranges::all_of(
        findValueFiles(index, index.scope(mainScope).outputs, directory, "output"), [&](const auto& entry) {
            const auto& [name, file] = entry;
            const char* outputName = name.c_str();
            QFile::remove("spool");
            TensorTransferFile spool("spool");
            const StoredRuntimeValue stored =
                storeOrtValue(session.Run({}, names.data(), values.data(), values.size(), &outputName, 1)[0], spool);
            QStringList notices;
            const RuntimeValue expected = readInput(file, name, getDeclaredType(index, index.find(name)), notices);
            return compareValues(expected, restoreRuntimeValue(stored, SourceFile::open("spool"), name),
                                 publishedTolerance)
                       .verdict != Verdict::Different;
        });
} catch (const std::exception&) {
    return false;
}

} // namespace

class PublishedOutputsTest : public QObject {
    Q_OBJECT

private slots:
    void runModelMatchesPublishedOutputsIfOrtDoes()
    {
        QStringList mismatches;
        int matchCount = 0;
        int caseCount = 0;
        for (const QString& path : samplePaths(listOnnxTestModels(), 16)) {
            const QString directory = QFileInfo(path).dir().filePath("test_data_set_0");
            if (!QFileInfo::exists(directory))
                continue;
            const Model model = getValueOrThrow(loadModel(path));

            InputSpecification choices;
            addInputsBesideOutputs(model.index(), directory, choices);
            const auto result = catchErrors(
                [&] { return verifyAgainstFiles(model, Dataset(choices), directory, {publishedTolerance}); });
            ++caseCount;
            if (result && result->verdict != Verdict::Different)
                ++matchCount;
            else if (checkWithOrtSession(path, model, choices.given, directory))
                mismatches << path + ": " + (result ? result->formatSummary() : result.error().message);
        }
        qInfo("%d of %d cases match their published outputs", matchCount, caseCount);
        QVERIFY2(mismatches.isEmpty(), qPrintable(mismatches.join(u'\n')));
        QCOMPARE_GT(matchCount, caseCount * 2 / 3);
    }
};

const bool publishedOutputsSuite = addSuite<PublishedOutputsTest>();

} // namespace lapidary::test

#include "published_outputs_test.moc"
