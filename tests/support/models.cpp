#include "tests/support/models.h"

#include "model/io/model/save.h"

#include <QDirListing>
#include <onnx/defs/parser.h>

#include <onnx/checker.h>
#include <random>

namespace lapidary::test {

Tensor makeRandomTensor(std::string name, std::vector<std::int64_t> dims, unsigned seed)
{
    std::mt19937 random(seed);
    std::vector<float> values(countElements(dims).value());
    std::ranges::generate(values, [&, normal = std::normal_distribution<float>()]() mutable { return normal(random); });
    return makeTensor(std::move(name), onnx::TensorProto::FLOAT, std::move(dims), values);
}

onnx::ModelProto parseProto(const std::string& text, const std::vector<Tensor>& weights, int opset)
{
    std::string imports = std::format(R"("" : {})", opset);
    for (const std::string domain : {"local", "com.microsoft", "ai.onnx.ml"}) {
        if (text.contains(domain + '.'))
            imports += std::format(R"(, "{}" : 1)", domain);
    }
    const std::string modelText = std::format("<ir_version: 10, opset_import: [{}]> {}", imports, text);
    onnx::ModelProto model;
    if (const auto status = onnx::OnnxParser::Parse(model, modelText.c_str()); !status.IsOK())
        throwError(DiagnosticCode::InternalError, QString::fromStdString(status.ErrorMessage()));
    for (const Tensor& weight : weights)
        *model.mutable_graph()->add_initializer() = toProto(weight);
    return model;
}

Model parseModel(const std::string& text, const std::vector<Tensor>& weights, int opset)
{
    return Model(Skeleton(parseProto(text, weights, opset)));
}

Model makeBranchingModel()
{
    return parseModel(R"(g (bool c, float[1,4] x) => (float[1,4] y) {
            [act] r = Relu(x)
            [choose] z = If(c) <then_branch = t () => (float[1,4] a) { m = Mul(x, w) a = local.Twice(m) },
                                else_branch = e () => (float[1,4] b) { b = Sub(r, w) }>
            [flip] y = Neg(z) }
        <domain: "local", opset_import: ["" : 17]> Twice (p) => (q) { q = Add(p, p) })",
                      {makeRandomTensor("w", {4})});
}

std::string getModelBytes(const Model& model)
{
    StringSink sink;
    printModel(model, ModelFormat::Binary, false, sink);
    return sink.text;
}

QString runOnnxChecker(const Model& model)
{
    onnx::ModelProto proto;
    if (!proto.ParseFromString(getModelBytes(model)))
        return "The model cannot be parsed.";
    try {
        onnx::checker::check_model(proto, true);
        return {};
    } catch (const std::exception& error) {
        return error.what();
    }
}

void checkEditedModel(const Model& original, const Model& edited)
{
    if (const QString error = runOnnxChecker(edited); !error.isEmpty() && runOnnxChecker(original).isEmpty())
        throwError(DiagnosticCode::InternalError, "onnx::checker: " + error);
}

QStringList listOnnxTestModels()
{
    QStringList paths;
    for (const auto& entry : QDirListing(ONNX_TEST_DATA, {"*.onnx"}, QDirListing::IteratorFlag::Recursive))
        paths << entry.filePath();
    paths.sort();
    return paths;
}

QString writeFile(const QString& path, std::string_view bytes)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throwError(DiagnosticCode::InternalError, file.errorString());
    return path;
}

std::string readFile(const QString& path)
{
    return SourceFile::open(path)->readAll();
}

QStringList listFilesRecursively(const QString& directory)
{
    using enum QDirListing::IteratorFlag;
    QStringList paths;
    for (const auto& entry : QDirListing(directory, Recursive | ExcludeDirs | IncludeHidden))
        paths << QDir(directory).relativeFilePath(entry.absoluteFilePath());
    paths.sort();
    return paths;
}

QString getSourcePath(const QString& relativePath)
{
    return QDir(LAPIDARY_SOURCE_DIR).filePath(relativePath);
}

} // namespace lapidary::test
