#pragma once

#include "model/ir/model.h"

#include <QStringList>

namespace lapidary::test {

template <typename T>
Tensor makeTensor(std::string name, ElementType type, std::vector<std::int64_t> dims, const std::vector<T>& values)
{
    return {std::move(name), type, std::move(dims),
            makeOwnedBytes(std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)))};
}

/// A float32 tensor of normally distributed values, determined by `seed`.
Tensor makeRandomTensor(std::string name, std::vector<std::int64_t> dims, unsigned seed = 0);

/// Parses a graph, followed by any functions, in ONNX text syntax. Imports the domains "local", "com.microsoft" and
/// "ai.onnx.ml" if `text` uses them. `weights` become initializers.
onnx::ModelProto parseProto(const std::string& text, const std::vector<Tensor>& weights = {}, int opset = 17);
Model parseModel(const std::string& text, const std::vector<Tensor>& weights = {}, int opset = 17);

/// Inputs c and x, output y. The If branches capture x and the weight w from the outer scope, and one calls a local
/// function.
Model makeBranchingModel();

/// Serializes `model` in the binary format, with all weights embedded.
std::string getModelBytes(const Model& model);

/// The message of libonnx's checker, with strict shape inference; empty if it accepts the model.
QString runOnnxChecker(const Model& model);
/// Throws a DiagnosticError if the checker rejects `edited` although it accepts `original`.
void checkEditedModel(const Model& original, const Model& edited);

/// The sorted paths of all test models in ONNX's Python package.
QStringList listOnnxTestModels();

/// Creates missing parent directories. Returns `path`.
QString writeFile(const QString& path, std::string_view bytes);
std::string readFile(const QString& path);
/// The sorted relative paths of all files under `directory`.
QStringList listFilesRecursively(const QString& directory = ".");
/// Resolves `relativePath` against the source directory.
QString getSourcePath(const QString& relativePath);

} // namespace lapidary::test
