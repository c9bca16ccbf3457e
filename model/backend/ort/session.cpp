#include "model/backend/ort/ort.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lapidary {
namespace {

QString formatOrtError(const char* what, const RuntimeInfo& info)
{
    // ONNX Runtime's messages include the source location and the C++ signature of their origin.
    static const QRegularExpression source(
        R"((\S*/)?[\w-]+\.(cc|h|cpp):\d+ .*?\w\((?:[^()]|\([^()]*\))*\)( const)?( \[with [^\]]*\])?(::<lambda[^>]*>)? )");
    QString message = QString::fromUtf8(what).remove(source).simplified().left(1000);
    if (message.contains("Unsupported model IR version") || message.contains("is under development"))
        return Tr::tr("The model is newer than ONNX Runtime %1. Downgrade its opset or IR version, or choose a newer "
                      "runtime. The runtime reports: %2")
            .arg(info.version, message);
    return message;
}

} // namespace

std::string serveWithRuntime(const QString& library, const std::function<std::string(const RuntimeInfo&)>& serve)
{
    const RuntimeInfo info = loadRuntime(library);
    try {
        return serve(info);
    } catch (const Ort::Exception& error) {
        throwError(DiagnosticCode::RuntimeFailure, formatOrtError(error.what(), info));
    }
}

Ort::Env makeEnvironment()
{
    Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
    environment.DisableTelemetryEvents();
    return environment;
}

Ort::SessionOptions makeSessionOptions(const RunRequest& request, ObservationRecorder& recorder)
{
    Ort::SessionOptions options;
    recorder.addTo(options);
    options.SetGraphOptimizationLevel(request.optimizes ? ORT_ENABLE_ALL : ORT_DISABLE_ALL);
    options.SetIntraOpNumThreads(request.threadCount);
    if (!request.dataDirectory.isEmpty())
        options.AddConfigEntry("session.model_external_initializers_file_folder_path",
                               QFile::encodeName(request.dataDirectory).constData());
    return options;
}

Ort::Session openSession(const Ort::Env& environment, const RunRequest& request, const RuntimeInfo& info,
                         ObservationRecorder& recorder, QStringList& notices,
                         const std::function<void(Ort::SessionOptions&)>& configure)
{
    const auto open = [&](const ProviderOptions& provider) {
        Ort::SessionOptions options = makeSessionOptions(request, recorder);
        configure(options);
        addProvider(options, provider, info);
        return Ort::Session(environment, request.model.data(), request.model.size(), options);
    };
    const ProviderOptions& requested = request.provider;
    if (requested.isCpu())
        return open(requested);
    try {
        return open(requested);
    } catch (const std::exception& error) {
        const QString failure = formatMessage(Tr::tr("Cannot use the provider `%1` on device %2: %3."), requested.name,
                                              requested.device, formatOrtError(error.what(), info));
        if (!requested.fallsBack)
            throwError(DiagnosticCode::RuntimeUnavailable,
                       Tr::tr("%1 Choose another provider or another build of the runtime, or allow the fallback."),
                       failure);
        notices << Tr::tr("%1 The model ran on the CPU instead.").arg(failure);
        return open({});
    }
}

std::move_only_function<std::vector<Ort::Value>()> bindInputs(Ort::Session& session, const RunRequest& request,
                                                              size_t set)
{
    const SourceFilePtr inputFile = SourceFile::open(request.inputFile());
    std::vector<const char*> names;
    std::vector<Ort::Value> inputs;
    for (const auto& [name, stored] : request.inputSets[set]) {
        if (stored.kind == RuntimeValue::Kind::Optional && stored.items.empty())
            continue;
        names.push_back(name.c_str());
        inputs.push_back(toOrt(restoreRuntimeValue(stored, inputFile, name)));
    }
    return
        [&session, names, inputs = std::move(inputs), outputNames = mapToVector(request.outputs, &std::string::c_str)] {
            return session.Run({}, names.data(), inputs.data(), inputs.size(), outputNames.data(), outputNames.size());
        };
}

void enableProfiling(Ort::SessionOptions& options, const RunRequest& request)
{
    options.EnableProfiling(QFile::encodeName(request.temporaryDirectory + "/profile").constData());
}

std::vector<KernelTiming> readProfile(Ort::Session& session)
{
    const QString path = QFile::decodeName(session.EndProfilingAllocated(Ort::AllocatorWithDefaultOptions()).get());
    std::vector<KernelTiming> current;
    std::vector<KernelTiming> last;
    for (const auto& event : QJsonDocument::fromJson(QByteArray(SourceFile::open(path)->readAll())).array()) {
        const QJsonObject fields = event.toObject();
        const QString name = fields["name"].toString();
        if (constexpr QLatin1StringView suffix("_kernel_time"); name.endsWith(suffix))
            current.emplace_back(name.chopped(suffix.size()).toStdString(), fields["dur"].toDouble() / 1e6,
                                 fields["args"]["op_name"].toString().toStdString(),
                                 fields["args"]["provider"].toString().remove("ExecutionProvider").toStdString());
        else if (name == "model_run")
            last = std::exchange(current, {});
    }
    return last;
}

} // namespace lapidary
