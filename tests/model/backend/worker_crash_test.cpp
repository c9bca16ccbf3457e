#include "model/analysis/shape_inference.h"
#include "model/base/ipc/serialization.h"
#include "model/base/ipc/worker_client.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class WorkerCrashTest : public QObject {
    Q_OBJECT

    static Model makeCrashingModel()
    {
        return parseModel(
            "g (float[2,2] x) => (float[?,?] y, float[?,?] z) { r = Relu(x) [crash] y = CrashInference(r) "
            "z = Neg(x) }");
    }

private slots:
    void initTestCase()
    {
        qputenv("LD_PRELOAD",
                QFile::encodeName(QCoreApplication::applicationDirPath() + "/../tests/libcrashing_operator.so"));
    }
    void cleanupTestCase() { qunsetenv("LD_PRELOAD"); }

    void crashDiagnosticHasNodeAndStandardError()
    {
        const std::string request =
            serialize(serializeSkeletonForWorker(makeCrashingModel()), std::vector<NodeId>(), std::string());
        const Result<std::string> result = catchErrors([&] { return callWorker("infer", request, "inferring", {}); });
        QVERIFY(!result);
        QCOMPARE(result.error().code, DiagnosticCode::WorkerFailure);
        QCOMPARE(result.error().node, 1);
        QVERIFY2(result.error().message.contains("injected crash"), qPrintable(result.error().message));
    }

    void inferShapesSkipsNodeAfterWorkerCrash()
    {
        const Model model = makeCrashingModel();
        const Shapes shapes = getInferredShapes(model);
        QCOMPARE(shapes.diagnostics.size(), 1U);
        QCOMPARE(shapes.diagnostics.front().node, 1);
        QCOMPARE(shapes.diagnostics.front().severity, Severity::Error);
        QCOMPARE(formatShape(shapes.type(model.index().find("z")).shape), "2×2");
    }
};

const bool workerCrashSuite = addSuite<WorkerCrashTest>();

} // namespace lapidary::test

#include "worker_crash_test.moc"
