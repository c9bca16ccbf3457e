#include "python/bindings/bindings.h"

#include "model/base/ipc/worker_client.h"
#include "model/base/terminal_progress.h"
#include "model/edits/json_reports.h"

#include <QFile>
#include <QJsonDocument>

#include <absl/log/globals.h>
#include <future>

namespace lapidary::python {
namespace {

void translateException(const std::exception_ptr& exception, void* /*payload*/)
{
    try {
        std::rethrow_exception(exception);
    } catch (const DiagnosticError& error) {
        const nb::object type = nb::module_::import_("lapidary._diagnostics").attr("Error");
        const nb::object instance = type.attr("from_json")(
            convertJsonToPython(convertDiagnosticsToJson({&error.diagnostic(), 1})), error.diagnostic().isOverridable);
        PyErr_SetObject(type.ptr(), instance.ptr());
    }
}

} // namespace

void runInterruptibly(const std::function<void(const Context&)>& work, const RuntimeOptions& runtime)
{
    std::stop_source stop;
    std::future<Result<void>> result = std::async(std::launch::async, [&] {
        return catchErrors([&] { work({stop.get_token(), makeTerminalProgressCallback(), runtime}); });
    });
    const auto isFinished = [&] {
        const nb::gil_scoped_release release;
        return result.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
    };
    for (bool hasResult = false; !hasResult;) {
        hasResult = isFinished();
        if (PyErr_CheckSignals() == 0)
            continue;
        stop.request_stop();
        while (!isFinished()) {
        }
        throw nb::python_error();
    }
    getValueOrThrow(result.get());
}

nb::object convertJsonToPython(const QJsonValue& json)
{
    const QByteArray text = json.toJson(QJsonValue::JsonFormat::Compact);
    return nb::module_::import_("json").attr("loads")(nb::bytes(text.data(), text.size()));
}

QJsonValue convertPythonToJson(nb::handle object)
{
    return QJsonValue::fromJson(nb::cast<std::string>(nb::module_::import_("json").attr("dumps")(object)));
}

QString decodePath(const nb::bytes& path)
{
    return QFile::decodeName(QByteArray(path.c_str(), static_cast<qsizetype>(path.size())));
}

} // namespace lapidary::python

NB_MODULE(_core, module) // NOLINT: the macro expands to Python's entry point
{
    using namespace lapidary;
    namespace nb = nanobind;
    absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal); // protobuf would log errors that Lapidary reports itself
    nb::set_leak_warnings(false);
    nb::register_exception_translator(python::translateException);
    module.attr("version") = LAPIDARY_VERSION;
    module.def("set_worker_directory", [](const nb::bytes& path) { setWorkerDirectory(python::decodePath(path)); });
    module.def("stop_idle_workers", stopIdleWorkers);
    nb::class_<RuntimeOptions>(module, "RuntimeOptions")
        .def(
            "__init__",
            [](RuntimeOptions* options, const nb::bytes& library, std::optional<double> timeout) {
                new (options) RuntimeOptions{python::decodePath(library),
                                             timeout.value_or(RuntimeOptions::defaultTimeoutSeconds)};
            },
            nb::arg("library"), nb::arg("timeout").none());
    python::bindModel(module);
    python::bindEdits(module);
    python::bindExecution(module);
    python::bindOverview(module);
}
