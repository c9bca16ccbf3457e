#include "model/analysis/shape_inference.h"
#include "model/edits/descriptor.h"
#include "model/edits/recipe.h"
#include "model/io/model/model_format.h"
#include "model/ir/draft.h"
#include "tests/support/models.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace lapidary::test {
namespace {

QString getEditModelPath(const QString& name)
{
    return qEnvironmentVariable("LAPIDARY_MODELS") + u'/' + name + ".onnx";
}

/// Times one edit on llama_32. `json` is a recipe step with ' in place of ".
void editLlama(benchmark::State& state, QByteArray json)
{
    const Result<Model> model = loadModel(getEditModelPath("llama_32"));
    if (!model) {
        state.SkipWithMessage("llama_32.onnx is not in $LAPIDARY_MODELS");
        return;
    }
    model->index();
    const QTemporaryDir directory;
    const QString headPath =
        writeFile(directory.filePath("head.onnx"),
                  getModelBytes(parseModel("g (float[A,B,?] x) => (int64[A,B] y) { y = ArgMax<axis=2, keepdims=0>(x) }",
                                           {}, model->index().opset(""))));
    const QString dynamicPath =
        writeFile(directory.filePath("loose.onnx"), getModelBytes(model->applyMutation([](Draft& draft) {
                      draft.graph()
                          ->mutable_input(0)
                          ->mutable_type()
                          ->mutable_tensor_type()
                          ->mutable_shape()
                          ->mutable_dim(0)
                          ->Clear();
                  })));
    json.replace("$head", headPath.toUtf8())
        .replace("$loose", dynamicPath.toUtf8())
        .replace("$file", getEditModelPath("llama_32").toUtf8())
        .replace("$", "/model/model/layers.16/")
        .replace('\'', '"');
    const Edit edit = editFromJson(QJsonDocument::fromJson('{' + json + '}').object());
    while (state.KeepRunning()) {
        state.PauseTiming();
        getInferredShapes(*model); // an open document has already inferred its shapes
        state.ResumeTiming();
        if (const Result<EditResult> edited = applyEdit(edit, *model); !edited)
            state.SkipWithError(edited.error().message.toStdString());
    }
}

/// Times lapidary-cli and then ONNX's Python package as whole processes, from reading bert_base to writing the result.
void composeBert(benchmark::State& state, const char* operation)
{
    if (!QFile::exists(getEditModelPath("bert_base"))) {
        state.SkipWithMessage("bert_base.onnx is not in $LAPIDARY_MODELS");
        return;
    }
    while (state.KeepRunning()) {
        QProcess script;
        script.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        script.start("python", {LAPIDARY_SOURCE_DIR "/tests/bench/onnx_compose.py",
                                QCoreApplication::applicationDirPath() + "/lapidary-cli", getEditModelPath("bert_base"),
                                operation});
        script.waitForFinished(-1);
        const QJsonObject measurements = QJsonDocument::fromJson(script.readAllStandardOutput()).object();
        if (measurements.isEmpty())
            state.SkipWithError("onnx_compose.py failed");
        state.SetIterationTime(measurements["seconds"].toDouble());
        for (const QString& key : measurements.keys())
            state.counters[key.toStdString()] = measurements[key].toDouble();
    }
}

const bool editBenchmarks = [] {
    const std::map<std::string, QByteArray> edits{
        {"add-node", "'op': 'Relu', 'on': '$mlp/Mul_output_0'"},
        {"add-node/constant", "'op': 'Mul', 'on': '$mlp/Mul_output_0', 'inputs': ['=2']"},
        {"add-node/plugin", "'op': 'Gate', 'domain': 'trt.plugins', 'replacing': ['$mlp/Mul']"},
        {"add-output", "'values': ['$mlp/Mul_output_0']"},
        {"bypass", "'node': '$mlp/act_fn/Sigmoid'"},
        {"cast", "'name': 'input_ids', 'type': 'int32'"},
        {"delete-node", "'force': true, 'nodes': ['$mlp/Mul']"},
        {"expand-out-dim", "'axis': 0"},
        {"extract", "'to': ['$mlp/Mul_output_0']"},
        {"freeze-input", "'input': 'attention_mask', 'value': '[[1, 1]]'"},
        {"make-input", "'weight': 'model.model.embed_tokens.weight'"},
        {"merge", "'file': '$file', 'prefix2': 'b/', 'connect': [{'from': 'input_ids', 'to': 'input_ids'}]"},
        {"merge/head", "'file': '$head', 'connect': [{'from': 'out', 'to': 'x'}]"},
        {"merge/narrowing", "'file': '$loose', 'prefix2': 'b/', 'connect': [{'from': 'input_ids', 'to': 'input_ids'}]"},
        {"prefix", "'prefix': 'p/'"},
        {"preprocess", "'input': 'input_ids', 'uint8': true"},
        {"prune", "'edit': 'prune'"},
        {"reconnect", "'node': '$mlp/Mul', 'input': 0, 'value': '$mlp/act_fn/Sigmoid_output_0'"},
        {"rename-node", "'node': '$mlp/Mul', 'name': 'gate'"},
        {"reorder", "'inputs': ['attention_mask']"},
        {"replace-names", "'find': '/model/model/', 'replacement': '/'"},
        {"set-attribute", "'node': '$self_attn/Softmax', 'set': [{'name': 'axis', 'value': '3'}]"},
        {"set-cells", "'weight': 'model.model.embed_tokens.weight', 'cells': [{'at': [1, 2], 'value': '3'}]"},
        {"set-metadata", "'doc': 'text'"},
        {"set-weight", "'weight': 'model.model.embed_tokens.weight', 'value': '0'"},
    };
    for (const auto& [subcommand, settings] : edits)
        benchmark::RegisterBenchmark("editLlama/" + subcommand, editLlama,
                                     "'edit': '" + QByteArray::fromStdString(subcommand).split('/').front() + "', " +
                                         settings)
            ->Iterations(5)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    for (const char* operation : {"prefix", "merge", "extract"})
        benchmark::RegisterBenchmark(std::string("composeBert/") + operation, composeBert, operation)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace lapidary::test
