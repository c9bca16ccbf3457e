#include "model/backend/ort/ort.h"

#include "model/base/text.h"

#include <QLibrary>
#include <QScopeGuard>

namespace lapidary {

RuntimeInfo loadRuntime(const QString& libraryPath)
{
    const QString path = libraryPath.isEmpty() ? qEnvironmentVariable("LAPIDARY_RUNTIME") : libraryPath;

    QLibrary library;
    if (path.isEmpty())
        library.setFileNameAndVersion("onnxruntime", 1);
    else
        library.setFileName(path);
    const auto entry = reinterpret_cast<decltype(&OrtGetApiBase)>(library.resolve("OrtGetApiBase"));
    if (!entry)
        throwError(DiagnosticCode::RuntimeUnavailable,
                   Tr::tr("Cannot load ONNX Runtime: %1. Choose a libonnxruntime.so that is built for this machine."),
                   library.errorString());
    RuntimeInfo info{QString::fromUtf8(entry()->GetVersionString())};
    const OrtApi* api = entry()->GetApi(minOrtApiVersion);
    if (!api)
        throwError(DiagnosticCode::RuntimeUnavailable,
                   Tr::tr("`%1` is ONNX Runtime %2, which is too old. Choose 1.%3 or newer."), path, info.version,
                   minOrtApiVersion);
    Ort::InitApi(api);
    for (const std::string& name : Ort::GetAvailableProviders())
        info.providers.push_back(name.substr(0, name.find("ExecutionProvider")));
    return info;
}

void addProvider(Ort::SessionOptions& options, const ProviderOptions& provider, const RuntimeInfo& available)
{
    const QString requested = toQt(provider.name).remove("ExecutionProvider", Qt::CaseInsensitive).toLower();
    const auto found =
        std::ranges::find(available.providers, requested, [](const std::string& name) { return toQt(name).toLower(); });
    if (found == available.providers.end())
        throwError(DiagnosticCode::RuntimeUnavailable, Tr::tr("this build of ONNX Runtime provides only %1"),
                   std::ranges::to<std::string>(available.providers | std::views::join_with(std::string_view(", "))));

    const std::unordered_map<std::string, std::string> device{{"device_id", std::to_string(provider.device)}};
    if ((requested == "cpu" || requested == "dnnl") && provider.device != 0)
        throwError(DiagnosticCode::RuntimeUnavailable, Tr::tr("it has only device 0"));
    if (requested == "cpu")
        return;
    if (requested == "cuda") {
        Ort::CUDAProviderOptions cuda;
        cuda.Update(device);
        options.AppendExecutionProvider_CUDA_V2(*cuda);
    } else if (requested == "tensorrt") {
        Ort::TensorRTProviderOptions tensorRt;
        tensorRt.Update(device);
        options.AppendExecutionProvider_TensorRT_V2(*tensorRt);
    } else if (requested == "rocm") {
        OrtROCMProviderOptions rocm;
        rocm.device_id = provider.device;
        options.AppendExecutionProvider_ROCM(rocm);
    } else if (requested == "migraphx") {
        OrtMIGraphXProviderOptions migraphx{};
        migraphx.device_id = provider.device;
        migraphx.migraphx_mem_limit = std::numeric_limits<size_t>::max();
        options.AppendExecutionProvider_MIGraphX(migraphx);
    } else if (requested == "cann") {
        const std::string id = std::to_string(provider.device);
        const char* key = "device_id";
        const char* value = id.c_str();
        OrtCANNProviderOptions* cann = nullptr;
        Ort::ThrowOnError(Ort::GetApi().CreateCANNProviderOptions(&cann));
        const auto release = qScopeGuard([cann] { Ort::GetApi().ReleaseCANNProviderOptions(cann); });
        Ort::ThrowOnError(Ort::GetApi().UpdateCANNProviderOptions(cann, &key, &value, 1));
        options.AppendExecutionProvider_CANN(*cann);
    } else if (requested == "dnnl") {
        OrtDnnlProviderOptions* dnnl = nullptr;
        Ort::ThrowOnError(Ort::GetApi().CreateDnnlProviderOptions(&dnnl));
        const auto release = qScopeGuard([dnnl] { Ort::GetApi().ReleaseDnnlProviderOptions(dnnl); });
        options.AppendExecutionProvider_Dnnl(*dnnl);
    } else if (requested == "openvino" && provider.device != 0) { // it names devices, and only GPUs have numbers
        options.AppendExecutionProvider_OpenVINO_V2({{"device_type", std::format("GPU.{}", provider.device)}});
    } else {
        options.AppendExecutionProvider(*found + "ExecutionProvider",
                                        provider.device == 0 ? decltype(device)() : device);
    }
}

} // namespace lapidary
