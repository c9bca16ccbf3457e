#include "model/ir/tensor_source.h"

#include <atomic>

namespace lapidary {

std::string TensorSource::location() const
{
    const auto found = std::ranges::find(externalData, "location", &onnx::StringStringEntryProto::key);
    return found == externalData.end() ? std::string() : found->value();
}

void TensorSource::restore(onnx::TensorProto& proto) const
{
    proto.mutable_external_data()->Assign(externalData.begin(), externalData.end());
    if (dataLocation)
        proto.set_data_location(*dataLocation);
    else
        proto.clear_data_location();
}

void attachSource(onnx::TensorProto& proto, TensorSource source, SourceTable& table)
{
    static std::atomic<SourceId> lastId = 0;
    const SourceId id = ++lastId;
    if (proto.has_data_location())
        source.dataLocation = proto.data_location();
    source.externalData.assign(proto.external_data().begin(), proto.external_data().end());
    table.emplace_hint(table.end(), id, std::make_shared<TensorSource>(std::move(source)));

    proto.set_data_location(onnx::TensorProto::EXTERNAL);
    proto.clear_external_data();
    const auto add = [&](std::string_view key, std::string_view value) {
        onnx::StringStringEntryProto& entry = *proto.add_external_data();
        entry.set_key(key);
        entry.set_value(value);
    };
    add("location", "#");
    add(sourceMarkerKey, std::to_string(id));
}

std::optional<SourceId> findSourceId(const onnx::TensorProto& proto)
{
    if (proto.data_location() != onnx::TensorProto::EXTERNAL || proto.external_data_size() != 2 ||
        proto.external_data(0).value() != "#" || proto.external_data(1).key() != sourceMarkerKey)
        return std::nullopt;
    return QByteArrayView(proto.external_data(1).value()).toULongLong();
}

} // namespace lapidary
