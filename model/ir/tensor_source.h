#pragma once

#include "model/base/source_file.h"
#include "model/tensor/payload.h"

namespace lapidary {

/// Elements of this many bytes or more are kept out of the skeleton.
constexpr std::uint64_t largeTensorBytes = 1024;

/// The location and original storage format of tensor elements that are not in the skeleton.
struct TensorSource {
    Payload payload;
    SourceFilePtr file;       ///< Null for in-memory or computed bytes.
    std::uint64_t offset = 0; ///< Of the payload in `file`.
    /// The original data_location and external_data fields, which the skeleton's marker replaces.
    std::optional<onnx::TensorProto::DataLocation> dataLocation;
    std::vector<onnx::StringStringEntryProto> externalData;
    /// Why the external data cannot be read; reading the payload throws the same diagnostic.
    std::optional<Diagnostic> diagnostic;

    bool isExternal() const { return dataLocation == onnx::TensorProto::EXTERNAL; }
    /// The name of the data file as stored in the model.
    std::string location() const;
    /// Removes the marker from `proto` and restores its original fields.
    void restore(onnx::TensorProto& proto) const;
};

/// Unique in this process, so that the tables of two models can be merged. An id always refers to the same elements.
using SourceId = std::uint64_t;
using SourceTable = std::map<SourceId, std::shared_ptr<const TensorSource>>;

/// Occurs in the serialized bytes of any message that contains a marked tensor.
constexpr std::string_view sourceMarkerKey = "lapidary.source";

/// Adds `source` to `table` and marks `proto` with its id. libonnx treats a marked tensor as having in-memory external
/// data.
void attachSource(onnx::TensorProto& proto, TensorSource source, SourceTable& table);
std::optional<SourceId> findSourceId(const onnx::TensorProto& proto);

} // namespace lapidary
