// Preloaded into the worker, this registers the operator CrashInference, whose shape inference crashes the process.

#include <onnx/defs/schema.h>

#include <csignal>
#include <cstdio>

namespace {

const bool isRegistered = [] {
    onnx::OpSchema schema("CrashInference", __FILE__, __LINE__);
    schema.SetDomain("").SinceVersion(1).Input(0, "X", "", "tensor(float)").Output(0, "Y", "", "tensor(float)");
    schema.TypeAndShapeInferenceFunction([](onnx::InferenceContext& /*context*/) {
        std::fputs("injected crash\n", stderr);
        std::raise(SIGSEGV);
    });
    onnx::RegisterSchema(std::move(schema));
    return true;
}();

} // namespace
