#include "model/base/ipc/worker_client.h"

#include "model/base/ipc/serialization.h"

#include <QProcess>
#include <QThread>

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <mutex>

namespace lapidary {
namespace {

QString& getWorkerDirectory()
{
    static QString directory;
    return directory;
}

/// What a worker inherits and cannot change later.
QString getInheritedSettings()
{
    return getCurrentLanguage() + u'\n' + qEnvironmentVariable("LAPIDARY_RUNTIME");
}

class Worker : public QProcess {
public:
    explicit Worker(const QStringList& options = {}, const QString& programName = "lapidary-worker")
    {
        const QString& directory = getWorkerDirectory();
        start((directory.isEmpty() ? QCoreApplication::applicationDirPath() : directory) + u'/' + programName,
              QStringList(serveArgument) + options);
        if (!waitForStarted(-1))
            throwError(DiagnosticCode::WorkerFailure, Tr::tr("Cannot start `%1`: %2. Install Lapidary again."),
                       program(), errorString());
    }

    ~Worker() override
    {
        kill();
        waitForFinished(-1);
    }

    bool isUsable() { return !waitForFinished(0) && state() == Running && m_settings == getInheritedSettings(); }

    std::string call(const QString& service, std::string_view request, const QString& operation, const Context& context,
                     std::optional<size_t> runCount = std::nullopt)
    {
        constexpr double maxSeconds = 1e9;
        const std::chrono::duration<double> timeout(
            runCount ? std::min(context.runtime.timeoutSeconds * static_cast<double>(*runCount), maxSeconds)
                     : maxSeconds);
        m_deadline.setRemainingTime(std::chrono::ceil<std::chrono::milliseconds>(timeout));
        qCDebug(logWorker) << "calling" << service << "with" << request.size() << "bytes in process" << processId();
        readErrorOutput();
        m_errorTail.clear();
        const std::string name = service.toStdString();
        const std::string header = serialize(RequestHeader{name.size(), request.size()}) + name;
        write(header.data(), std::ssize(header));
        write(QByteArray::fromRawData(request.data(), std::ssize(request))); // not copied

        Diagnostic crash{DiagnosticCode::WorkerFailure,
                         Tr::tr("The worker process crashed or ran out of memory while %1.").arg(operation)};
        for (;;) {
            const auto frame = deserializeAs<FrameHeader>(receive(sizeof(FrameHeader), crash, context));
            std::string body = receive(frame.size, crash, context);
            switch (frame.kind) {
            case FrameHeader::Kind::Progress:
                if (context.onProgress)
                    context.onProgress(deserializeAs<double>(body));
                break;
            case FrameHeader::Kind::Response:
                return body;
            case FrameHeader::Kind::Diagnostic:
                throwError(deserializeAs<Diagnostic>(body));
            case FrameHeader::Kind::Crash:
                crash.node = deserializeAs<int>(body);
                throwCrash(crash);
            }
        }
    }

private:
    /// Keeps only the end, because libraries can print without bound.
    void readErrorOutput()
    {
        constexpr qsizetype maxTailBytes = 1000;
        const QByteArray text = readAllStandardError();
        if (!text.isEmpty())
            qCDebug(logWorker).noquote() << text;
        m_errorTail = (m_errorTail + text).right(maxTailBytes);
    }

    [[noreturn]] void throwCrash(Diagnostic crash)
    {
        constexpr int exitMilliseconds = 1000;
        waitForFinished(exitMilliseconds);
        readErrorOutput();
        if (const QString tail = QString::fromUtf8(m_errorTail).trimmed(); !tail.isEmpty())
            crash.message += u'\n' + Tr::tr("Its last output was: %1").arg(tail);
        throw WorkerCrash(std::move(crash));
    }

    std::string receive(size_t size, const Diagnostic& crash, const Context& context)
    {
        constexpr int pollMilliseconds = 20;
        while (std::cmp_less(bytesAvailable(), size)) {
            context.throwIfCancelled();
            if (state() == NotRunning)
                throwCrash(crash);
            if (m_deadline.hasExpired())
                throwError(DiagnosticCode::Timeout,
                           Tr::tr("Running the model timed out after %1 s. If it needs longer, increase "
                                  "the timeout with --timeout, or in Tools > Runtime.")
                               .arg(context.runtime.timeoutSeconds));
            waitForReadyRead(pollMilliseconds);
            readErrorOutput();
        }
        std::string bytes(size, '\0');
        read(bytes.data(), std::ssize(bytes));
        return bytes;
    }

    QString m_settings = getInheritedSettings();
    QDeadlineTimer m_deadline;
    QByteArray m_errorTail;
};

// The workers that wait for reuse, which any thread may acquire. They are a resource of the process.
std::mutex idleWorkerMutex;
std::vector<std::unique_ptr<Worker>> idleWorkers;

/// Returns null if none is idle.
std::unique_ptr<Worker> takeIdleWorker()
{
    const std::scoped_lock lock(idleWorkerMutex);
    if (idleWorkers.empty())
        return nullptr;
    std::unique_ptr<Worker> worker = std::move(idleWorkers.back());
    idleWorkers.pop_back();
    worker->moveToThread(QThread::currentThread());
    return worker;
}

/// `options` apply if a new process is needed.
std::unique_ptr<Worker> acquireWorker(const QStringList& options = {})
{
    std::unique_ptr<Worker> worker = takeIdleWorker();
    return worker && worker->isUsable() ? std::move(worker) : std::make_unique<Worker>(options);
}

void releaseWorker(std::unique_ptr<Worker> worker)
{
    constexpr size_t maxIdleCount = 3; // a verification loads the result while it runs both models
    static std::once_flag registered;
    std::call_once(registered, qAddPostRoutine, stopIdleWorkers);
    const std::scoped_lock lock(idleWorkerMutex);
    if (idleWorkers.size() < maxIdleCount)
        idleWorkers.emplace_back(std::move(worker))->moveToThread(nullptr);
}

} // namespace

std::string callWorker(const QString& service, std::string_view request, const QString& operation,
                       const Context& context)
{
    return Worker().call(service, request, operation, context);
}

std::string callImageDecoder(std::string_view image, const Context& context)
{
    return Worker({}, "lapidary-decoder").call("image", image, Tr::tr("decoding the image"), context);
}

std::string callExecutionWorker(const QString& service, std::string_view request, size_t runCount,
                                const Context& context, bool reusesProcess)
{
    constexpr int maxReusedMilliseconds = 200; // after a longer run, the process may hold much memory
    std::unique_ptr<Worker> worker = reusesProcess ? acquireWorker() : std::make_unique<Worker>();
    QElapsedTimer timer;
    timer.start();
    std::string response =
        worker->call(service, request, Tr::tr("running the model"), context, std::max<size_t>(runCount, 1));
    if (reusesProcess && !timer.hasExpired(maxReusedMilliseconds))
        releaseWorker(std::move(worker));
    return response;
}

std::string callPersistentWorker(const QString& service, std::string_view request, const QString& operation,
                                 const Context& context)
{
    std::unique_ptr<Worker> worker = acquireWorker({loadSchemasArgument});
    std::string response = worker->call(service, request, operation, context);
    releaseWorker(std::move(worker));
    return response;
}

void startIdleWorker()
{
    // A failure is reported by the call that needs the worker.
    std::ignore = catchErrors([] { releaseWorker(acquireWorker({loadSchemasArgument})); });
}

void stopIdleWorkers()
{
    while (takeIdleWorker()) {
    }
}

void setWorkerDirectory(const QString& directory)
{
    getWorkerDirectory() = directory;
}

} // namespace lapidary
