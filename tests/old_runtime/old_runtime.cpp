// A library that presents itself as ONNX Runtime 1.20, and provides no API version after that.

#include <core/session/onnxruntime_c_api.h>

const OrtApiBase* OrtGetApiBase() noexcept
{
    static const OrtApi emptyApi{};
    static const OrtApiBase base{[](uint32_t version) noexcept { return version <= 20 ? &emptyApi : nullptr; },
                                 []() noexcept { return "1.20.1"; }};
    return &base;
}
