#include "model/backend/ort/ort.h"

#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"

#include <chrono>

namespace lapidary {
namespace {

/// getrusage() would include the peak of the process that started this one.
std::uint64_t readPeakResidentBytes()
{
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? QString::fromLatin1(status.readAll()) : QString();
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(text).captured(1).toULongLong() * 1024;
}

/// Repeats `run` for `seconds`, and at least `minCount` times.
std::vector<double> timeRepeats(const std::function<void()>& run, double seconds, size_t minCount)
{
    using Clock = std::chrono::steady_clock;
    constexpr size_t maxCount = 10'000;
    std::vector<double> durations;
    for (double total = 0; durations.size() < minCount || (total < seconds && durations.size() < maxCount);) {
        const Clock::time_point start = Clock::now();
        run();
        total += durations.emplace_back(std::chrono::duration<double>(Clock::now() - start).count());
    }
    return durations;
}

} // namespace

std::string serveTiming(std::string_view bytes, const Context& context)
{
    auto request = deserializeAs<TimingRequest>(bytes);
    return serveWithRuntime(request.runs.front().library, [&](const RuntimeInfo& info) {
        const Ort::Env environment = makeEnvironment();
        TensorTransferFile unusedFile(request.runs.front().outputFile() +
                                      QString::number(QCoreApplication::applicationPid()));
        ObservationRecorder recorder({}, unusedFile);
        TimingResponse response;
        std::deque<Ort::Session> sessions;
        std::vector<std::move_only_function<std::vector<Ort::Value>()>> runs;
        for (RunRequest& run : request.runs) {
            sessions.push_back(
                openSession(environment, run, info, recorder, response.notices, [](Ort::SessionOptions& options) {
                    // An idle session's threads must not compete with the one that is being timed.
                    options.AddConfigEntry("session.force_spinning_stop", "1");
                }));
            std::string().swap(run.model);
            constexpr size_t warmUpCount = 3;
            timeRepeats(std::ref(runs.emplace_back(bindInputs(sessions.back(), run, 0))), request.secondsPerRound,
                        warmUpCount);
        }
        response.seconds.resize(runs.size());
        for (int round = 0; round < request.roundCount; ++round) {
            for (size_t turn = 0; turn < runs.size(); ++turn) {
                const size_t model = (turn + round) % runs.size();
                response.seconds[model].push_back(timeRepeats(std::ref(runs[model]), request.secondsPerRound, 1));
            }
            context.reportProgress(round + 1, request.roundCount);
        }
        response.peakResidentBytes = readPeakResidentBytes();
        return serialize(response);
    });
}

std::string serveExecutedGraph(std::string_view bytes, const Context& /*context*/)
{
    const auto request = deserializeAs<RunRequest>(bytes);
    return serveWithRuntime(request.library, [&](const RuntimeInfo& info) {
        const Ort::Env environment = makeEnvironment();
        TensorTransferFile unusedFile(request.outputFile());
        ObservationRecorder recorder({}, unusedFile);
        const QString path = request.temporaryDirectory + u'/' + executedModelName;
        QStringList notices;
        const auto open = [&](bool savesModel) {
            return openSession(environment, request, info, recorder, notices, [&](Ort::SessionOptions& options) {
                enableProfiling(options, request);
                if (!savesModel)
                    return;
                options.SetOptimizedModelFilePath(QFile::encodeName(path).constData());
                options.AddConfigEntry("session.optimized_model_external_initializers_file_name", "executed.data");
            });
        };
        Result<Ort::Session> session = catchErrors([&] { return open(true); });
        if (!session) {
            QFile::remove(path);
            session = open(false);
        }
        auto run = bindInputs(*session, request, 0);
        timeRepeats(std::ref(run), 0, 3);
        return serialize(readProfile(*session));
    });
}

} // namespace lapidary
