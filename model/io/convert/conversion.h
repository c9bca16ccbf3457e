#pragma once

#include "model/io/model/save.h"
#include "model/io/tensor/read.h"
#include "model/io/tensor/write.h"

namespace lapidary {

enum class Content { Unknown, Model, Tensor };

/// Detects a file's content by its extension, or by its first bytes if the extension is ambiguous (.pb, text, JSON). A
/// sequence, a map, a table and an image count as tensors.
Content detectFileContent(const QString& path);

/// Whether to open `path` as a tensor. Unknown content is passed to the model loader, which diagnoses the format.
inline bool isTensorFile(const QString& path)
{
    return detectFileContent(path) == Content::Tensor;
}

/// The options of one file conversion, from the GUI or the command line.
struct Conversion {
    QString input;  ///< A path, con.csv for standard input, or a generator.
    QString output; ///< A path; a pattern with a * for several tensors; or con.txt, con.csv, etc. for standard output.
    Content content = Content::Unknown; ///< If Unknown, it is detected from the input.

    ReadOptions read;
    bool flattensTables = false; ///< Without dimensions, a table has one axis, as in ConvertOnnxModel.
    bool normalizes = false;     ///< Maps the value range to [0, 1] before scaling.
    double multiplier = 1;
    double divisor = 1;
    WriteOptions write;

    SaveOptions save;
    bool zeroesWeights = false;
};

/// Whether the conversion's input is read as a tensor.
bool isTensorConversion(const Conversion& conversion);
/// Reads the input and applies the requested transformations. Throws a DiagnosticError.
TensorFile prepareTensor(const Conversion& conversion, const Context& context = {});

/// Returns notices for the user. On a DiagnosticError, no output file remains.
QStringList convert(const Conversion& conversion, const Context& context = {});

/// Writes the main graph in Graphviz DOT format, without its weights.
void writeDot(const Index& index, Sink& sink);

/// Whether `input` is an Onnx2Text generator expression instead of a path.
inline bool isGenerator(const QString& input)
{
    return input.startsWith("generate(") && input.endsWith(u')');
}

/// generate(zeros), (ones), (values,V), (iota,START,STEP) or (random,LOW,HIGH), which is deterministic.
Tensor generateTensor(const QString& generator, ElementType type, const Dims& dims);

/// Names and values, for a table.
using PropertyList = QList<std::pair<QString, QString>>;

/// The type, shape and statistics of each tensor.
PropertyList listProperties(const RuntimeValue& runtimeValue, const Context& context = {});
/// The model's inputs, outputs and operator counts.
PropertyList listProperties(const Model& model);

} // namespace lapidary
