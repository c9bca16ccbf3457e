#include "python/bindings/bindings.h"

#include "model/analysis/shape_inference.h"
#include "model/base/output_file.h"
#include "model/base/text.h"
#include "model/edits/change_report.h"
#include "model/edits/json_reports.h"
#include "model/edits/targets/target_check.h"
#include "model/io/model/save.h"
#include "model/ir/constant.h"
#include "model/runtime/benchmark.h"

namespace lapidary::python {
namespace {

/// The name, the type and the shape of each input or output.
nb::object listPorts(const Model& model, bool listsInputs)
{
    const Index& index = model.index();
    QJsonArray ports;
    for (const ValueId id : listsInputs ? index.getRequiredInputs() : index.scope(mainScope).outputs) {
        const ValueType type = getDeclaredType(index, id);
        QJsonArray dims;
        for (const Dim& dim : type.shape.value_or(Shape()))
            dims << (dim.size        ? QJsonValue(qint64{*dim.size})
                     : dim.isKnown() ? QJsonValue(toQt(dim.symbol))
                                     : QJsonValue());
        ports << QJsonArray{toQt(index.value(id).name), formatTypeName(type), type.shape ? dims : QJsonValue()};
    }
    return convertJsonToPython(ports);
}

nb::bytes serializeModel(const Model& model)
{
    const std::string bytes = computeInterruptibly([&](const Context& context) {
        const std::uint64_t size = estimateFileSize(model);
        if (std::cmp_greater(size, std::numeric_limits<std::int32_t>::max()))
            throwError(DiagnosticCode::LimitExceeded,
                       Tr::tr("The model has %1, and a ModelProto holds less than 2 GiB. Save it to a file instead."),
                       formatBytes(size));
        StringSink sink;
        sink.text.reserve(size + size / 100);
        printModel(model, ModelFormat::Binary, false, sink, context);
        return std::move(sink.text);
    });
    return nb::bytes(bytes.data(), bytes.size());
}

std::vector<std::string> saveToPath(const Model& model, const nb::bytes& path, std::optional<bool> usesExternalData)
{
    using enum SaveOptions::Storage;
    const SaveOptions options{!usesExternalData ? Keep : *usesExternalData ? OneFile : Embedded};
    const SaveResult saved = computeInterruptibly([&, output = decodePath(path)](const Context& context) {
        return getValueOrThrow(saveModel(model, output, options, context));
    });
    return mapToVector(saved.notices, &QString::toStdString);
}

nb::object listDiagnostics(const Model& model, const std::string& target)
{
    return convertJsonToPython(computeInterruptibly([&](const Context& context) {
        const TargetLimits limits = target.empty() ? TargetLimits() : loadTarget(toQt(target));
        std::vector<Diagnostic> diagnostics = checkModelForTarget(model, limits, context);
        if (!target.empty())
            diagnostics.append_range(mapToVector(findViolations(model, limits, context), &TargetViolation::diagnostic));
        return convertDiagnosticsToJson(
            mapToVector(diagnostics, std::bind_front(&Index::nameLocation, &model.index())));
    }));
}

std::vector<std::vector<std::string>> listChanges(const Model& before, const Model& after)
{
    return computeInterruptibly([&](const Context& context) {
        const QList<QStringList> rows = convertChangesToRows(compare({before}, {after}, context).changes);
        return mapToVector(rows.mid(1), [](const QStringList& row) { return mapToVector(row, &QString::toStdString); });
    });
}

} // namespace

void bindModel(nb::module_& module)
{
    nb::class_<Model>(module, "Snapshot")
        .def("list_ports", listPorts)
        .def("count_nodes", [](const Model& model) { return model.index().nodes().size(); })
        .def("serialize", serializeModel)
        .def("save", saveToPath, nb::arg("path"), nb::arg("external_data").none())
        .def("check", listDiagnostics)
        .def("compare", listChanges);
    module.def("load", [](const nb::bytes& path) {
        return computeInterruptibly(
            [input = decodePath(path)](const Context& context) { return getValueOrThrow(loadModel(input, context)); });
    });
    module.def("parse", [](const nb::bytes& bytes) {
        return computeInterruptibly(
            [view = std::string_view(bytes.c_str(), bytes.size())](const Context&) { return parseModelBytes(view); });
    });
}

} // namespace lapidary::python
