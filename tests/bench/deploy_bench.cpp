#include "model/io/model/model_format.h"
#include "tests/support/models.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace lapidary::test {
namespace {

struct ProcessMeasurement {
    double seconds = 0;
    double megabytes = 0; ///< Peak RSS of the largest process, including the worker.
    double nodes = 0;
};

/// Runs `command`, which writes `output`, under GNU time. Throws DiagnosticError if it fails.
ProcessMeasurement timeCommand(const QStringList& command, const QString& output)
{
    QFile::remove(output);
    QProcess process;
    QElapsedTimer timer;
    timer.start();
    process.start("time", QStringList{"-f", "%M"} + command);
    const bool hasFinished = process.waitForFinished(-1);
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    const QString errors = QString::fromUtf8(process.readAllStandardError()).trimmed();
    if (!hasFinished || process.exitCode() != 0)
        throwError(DiagnosticCode::InternalError, errors + process.errorString());
    return {seconds, errors.section(u'\n', -1).toDouble() / 1024,
            static_cast<double>(getValueOrThrow(loadModel(output)).index().nodes().size())};
}

/// Times `subcommand`, including verification and saving, and then `peer` on the same file. $LAPIDARY_PEERS is the
/// `bin` directory of a conda environment with onnxslim and onnxruntime.
void benchmarkAgainstPeer(benchmark::State& state, const QString& name, QStringList subcommand, QStringList peer)
{
    const QString input = qEnvironmentVariable("LAPIDARY_MODELS") + u'/' + name + ".onnx";
    if (!QFile::exists(input) || !qEnvironmentVariableIsSet("LAPIDARY_PEERS")) {
        state.SkipWithMessage("it needs $LAPIDARY_MODELS and $LAPIDARY_PEERS");
        return;
    }
    const QTemporaryDir directory;
    const QString output = directory.filePath("out.onnx");
    subcommand =
        QStringList{QCoreApplication::applicationDirPath() + "/lapidary-cli", subcommand.front(), input, "-o", output} +
        subcommand.mid(1);
    peer.front().prepend(qEnvironmentVariable("LAPIDARY_PEERS") + u'/');
    peer << input << output;
    const Result<void> outcome = catchErrors([&] {
        while (state.KeepRunning()) {
            const ProcessMeasurement lapidaryRun = timeCommand(subcommand, output);
            const ProcessMeasurement peerRun = timeCommand(peer, output);
            state.SetIterationTime(lapidaryRun.seconds);
            state.counters = {{"megabytes", lapidaryRun.megabytes}, {"nodes", lapidaryRun.nodes},
                              {"peer_seconds", peerRun.seconds},    {"peer_megabytes", peerRun.megabytes},
                              {"peer_nodes", peerRun.nodes},        {"speedup", peerRun.seconds / lapidaryRun.seconds}};
        }
    });
    if (!outcome)
        state.SkipWithError(outcome.error().message.toStdString());
}

void simplifyBesideOnnxslim(benchmark::State& state, const char* name)
{
    benchmarkAgainstPeer(state, name, {"simplify"}, {"onnxslim"});
}

void float16BesideOnnxRuntime(benchmark::State& state, const char* name)
{
    benchmarkAgainstPeer(state, name, {"precision", "float16"},
                         {"python", getSourcePath("tests/bench/ort_float16.py")});
}

void configureSingleRun(benchmark::Benchmark* registered)
{
    registered->UseManualTime()->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(simplifyBesideOnnxslim, llama_32, "llama_32")->Apply(configureSingleRun);
BENCHMARK_CAPTURE(simplifyBesideOnnxslim, swin_t, "swin_t")->Apply(configureSingleRun);
BENCHMARK_CAPTURE(simplifyBesideOnnxslim, bert_base, "bert_base")->Apply(configureSingleRun);
BENCHMARK_CAPTURE(float16BesideOnnxRuntime, bert_base, "bert_base")->Apply(configureSingleRun);

} // namespace
} // namespace lapidary::test
