#include "python/bindings/bindings.h"

#include "model/base/text.h"
#include "model/edits/edit_json.h"
#include "model/edits/json_reports.h"
#include "model/io/convert/option_text.h"
#include "model/ir/constant.h"
#include "model/ir/graph/references.h"

namespace lapidary::python {
namespace {

/// The narrowest type of NumPy that holds every value of `type`.
ElementType chooseNumpyType(ElementType type)
{
    using onnx::TensorProto;
    const ElementInfo& info = getElementInfo(type);
    if (info.kind == ElementInfo::Kind::Float)
        return info.bits >= 32 || type == TensorProto::FLOAT16 ? type : TensorProto::FLOAT;
    return !info.isInteger() || info.bits >= 8      ? type
           : info.kind == ElementInfo::Kind::Signed ? TensorProto::INT8
                                                    : TensorProto::UINT8;
}

/// Returns ("tensor", type, dims, elements), with the elements as a bytearray or a list of bytes.
nb::object convertTensorToPython(const Tensor& stored)
{
    const Tensor tensor = castTensor(stored, chooseNumpyType(stored.type));
    nb::object elements;
    if (tensor.strings) {
        elements = nb::cast(
            mapToVector(*tensor.strings, [](const std::string& text) { return nb::bytes(text.data(), text.size()); }));
    } else {
        elements = nb::module_::import_("numpy").attr("empty")(tensor.bytes->size(), "uint8");
        const auto address = nb::cast<std::uintptr_t>(elements.attr("ctypes").attr("data"));
        const std::span destination(reinterpret_cast<char*>(address),
                                    tensor.bytes->size()); // NOLINT(performance-no-int-to-ptr)
        runInterruptibly([&](const Context& context) {
            constexpr size_t chunkBytes = 16 << 20;
            for (size_t offset = 0; offset < destination.size(); offset += chunkBytes) {
                context.reportProgress(offset, destination.size());
                tensor.bytes->read(offset,
                                   destination.subspan(offset, std::min(chunkBytes, destination.size() - offset)));
            }
        });
    }
    return nb::make_tuple("tensor", getElementTypeName(tensor.type), tensor.dims, elements);
}

/// A container is ("sequence", items), ("optional", items) or ("map", items, keys).
nb::object convertValueToPython(const RuntimeValue& value)
{
    if (value.isTensor())
        return convertTensorToPython(value.tensor);
    const std::vector<nb::object> items = mapToVector(value.items, convertValueToPython);
    if (value.kind == RuntimeValue::Kind::Map)
        return nb::make_tuple("map", items, convertTensorToPython(value.tensor));
    return nb::make_tuple(value.kind == RuntimeValue::Kind::Sequence ? "sequence" : "optional", items);
}

/// The inverse of convertValueToPython(), for elements as bytes.
RuntimeValue convertPythonToValue(const nb::tuple& encoded)
{
    const auto kind = nb::cast<std::string>(encoded[0]);
    if (kind != "tensor") {
        using enum RuntimeValue::Kind;
        return {kind == "map"        ? Map
                : kind == "sequence" ? Sequence
                                     : Optional,
                kind == "map" ? convertPythonToValue(nb::cast<nb::tuple>(encoded[2])).tensor : lapidary::Tensor(),
                mapToVector(nb::cast<std::vector<nb::tuple>>(encoded[1]), convertPythonToValue)};
    }
    Tensor tensor{.type = parseElementType(toQt(nb::cast<std::string>(encoded[1]))),
                  .dims = nb::cast<Dims>(encoded[2])};
    const auto copyBytes = [](const nb::bytes& bytes) { return std::string(bytes.c_str(), bytes.size()); };
    if (tensor.type == onnx::TensorProto::STRING)
        tensor.strings = std::make_shared<std::vector<std::string>>(
            mapToVector(nb::cast<std::vector<nb::bytes>>(encoded[3]), copyBytes));
    else
        tensor.bytes = makeOwnedBytes(copyBytes(nb::cast<nb::bytes>(encoded[3])));
    return RuntimeValue::fromTensor(tensor);
}

nb::dict runOnInputs(const Model& model, const std::map<std::string, nb::tuple>& encodedInputs,
                     const std::vector<std::string>& values, const std::string& provider, const RuntimeOptions& runtime)
{
    const Index& index = model.index();
    Inputs inputs;
    for (const auto& [name, encoded] : encodedInputs)
        inputs[name] = conformInput(convertPythonToValue(encoded), name,
                                    getDeclaredType(index, getInputByName(index, name)), "inputs");
    for (const ValueId id : index.getRequiredInputs()) {
        if (!inputs.contains(std::string(index.value(id).name)))
            throwError(index.nameLocation(
                {DiagnosticCode::InvalidInput,
                 Tr::tr("The input `%1` has no value. Add one under that name.").arg(index.value(id).name), noId, id}));
    }
    const RunResult result = computeInterruptibly(
        [&](const Context& context) {
            return getValueOrThrow(catchErrors([&] {
                                       return runModel(model, prepareInputs(model, {inputs}), {{provider}, values},
                                                       context);
                                   }).transform_error(std::bind_front(&Index::nameLocation, &index)));
        },
        runtime);
    nb::dict outputs;
    for (const auto& [name, value] : result.values)
        outputs[nb::cast(name)] = convertValueToPython(value);
    return outputs;
}

nb::object verifyAgainstReference(const Model& reference, const Model& candidate, const nb::dict& datasetFields,
                                  std::optional<double> absoluteTolerance, std::optional<double> relativeTolerance,
                                  const RuntimeOptions& runtime)
{
    const auto dataset = fieldsFromJson<DatasetOptions>(convertPythonToJson(datasetFields).toObject());
    VerifyOptions options;
    options.tolerance.absolute = absoluteTolerance;
    options.tolerance.relative = relativeTolerance;
    const VerificationReport report = computeInterruptibly(
        [&](const Context& context) {
            return verifyModels(reference, candidate, Dataset(dataset, {candidate, reference}), options, context);
        },
        runtime);
    QJsonObject json = convertVerificationToJson(report);
    json.insert("summary", (QStringList(report.formatSummary()) << report.notices).join(u' '));
    return convertJsonToPython(json);
}

} // namespace

void bindExecution(nb::module_& module)
{
    module.def("list_weights", [](const Model& model) {
        return mapToVector(findAllWeights(model.index()),
                           [&](ValueId id) { return makeValueReference(model.index(), id); });
    });
    module.def("read_weight", [](const Model& model, const std::string& reference) {
        return convertTensorToPython(readWeightTensor(model, findValue(model.index(), reference)));
    });
    module.def("run", runOnInputs);
    module.def("verify", verifyAgainstReference, nb::arg("reference"), nb::arg("candidate"), nb::arg("dataset"),
               nb::arg("atol").none(), nb::arg("rtol").none(), nb::arg("runtime"));
}

} // namespace lapidary::python
