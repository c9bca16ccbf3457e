#include "model/analysis/operator_schema.h"
#include "model/base/ipc/worker_client.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

#include <QDir>

#include <csignal>
#include <future>

namespace lapidary::test {

class WorkerTest : public QObject {
    Q_OBJECT

    static size_t queryGemmInputCount() { return fetchDocumentedSchema("", "Gemm", 17).value().inputs.size(); }

    static QByteArrayList listChildProcessIds()
    {
        QByteArray ids;
        for (const QString& thread : QDir("/proc/self/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (QFile file("/proc/self/task/" + thread + "/children"); file.open(QIODevice::ReadOnly))
                ids += file.readAll();
        }
        return ids.simplified().split(' ');
    }

private slots:
    void persistentWorkerIsSharedAndRestartsAfterFailure()
    {
        QCOMPARE(std::async(std::launch::async, queryGemmInputCount).get(), 3U);
        QCOMPARE(queryGemmInputCount(), 3U);
        const QByteArrayList first = listChildProcessIds();
        QCOMPARE(first.size(), 1);
        QCOMPARE_GT(first.front().toInt(), 0);
        QCOMPARE(queryGemmInputCount(), 3U);
        QCOMPARE(listChildProcessIds(), first);

        ::kill(first.front().toInt(), SIGKILL);
        QTest::qSleep(50);
        QCOMPARE(queryGemmInputCount(), 3U);
        const QByteArrayList second = listChildProcessIds();
        VERIFY_ERROR(catchErrors([] { return callPersistentWorker("documented schema", "", {}, {}); }), WorkerFailure);
        QCOMPARE(queryGemmInputCount(), 3U);
        QCOMPARE_NE(listChildProcessIds(), second);
    }
};

const bool workerSuite = addSuite<WorkerTest>();

} // namespace lapidary::test

#include "worker_test.moc"
